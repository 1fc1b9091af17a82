// The report's script is bundled with this file, so it must import nothing of Node's.
import type { TestVerdict } from '../model/result.js';

export const VERDICT_NAMES: Readonly<Record<TestVerdict, string>> = {
  AC: 'Accepted',
  WA: 'Wrong answer',
  TLE: 'Time limit exceeded',
  MLE: 'Memory limit exceeded',
  OLE: 'Output limit exceeded',
  RTE: 'Run-time error',
  CE: 'Compilation error',
  JE: 'Judge error',
  SKIPPED: 'Skipped',
};

/** One character for each verdict, so that none is told by colour alone. */
export const VERDICT_LETTERS: Readonly<Record<TestVerdict, string>> = {
  AC: '✓',
  WA: 'W',
  TLE: 'T',
  MLE: 'M',
  OLE: 'O',
  RTE: 'R',
  CE: 'C',
  JE: '?',
  SKIPPED: '·',
};

export const ALL_VERDICTS = Object.keys(VERDICT_NAMES) as readonly TestVerdict[];
