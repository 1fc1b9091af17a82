// What a run with a language's checks has shown.
import type { Debugging } from '../../languages/debug/debugging.js';
import type { Program } from '../../languages/program.js';
import type { Verdict } from '../../model/result.js';
import type { CompileFailure } from '../compile-submission.js';
import type { TestRun } from '../tasks/task-type.js';
import { type Finding, findingOf } from './read-finding.js';

export interface Diagnosis {
  /** `unavailable`: the checks could not be run. `inconclusive`: they were stopped by a limit before the program's end. */
  status: 'found' | 'nothing' | 'inconclusive' | 'unavailable';
  /** What was done, and what came of it. */
  message: string;
  finding?: Finding;
}

export interface CheckedRun {
  debugging: Debugging;
  program: Program;
  run: TestRun;
  /** As the sandbox kept it. */
  stderr: string;
  /** What the submission got without the checks. */
  judgedVerdict: Verdict;
}

const missingLibraryIn = (output: string, { missingLibrary }: Debugging): Diagnosis | undefined =>
  missingLibrary?.pattern.test(output)
    ? {
        status: 'unavailable',
        message: `The sanitizers' libraries are not installed. Install them: ${missingLibrary.install}.`,
      }
    : undefined;

export const diagnoseBuild = ({ compileOutput, message }: CompileFailure, debugging: Debugging): Diagnosis => {
  const reason = /^.*\berror\b.*$/im.exec(compileOutput)?.[0] ?? message;
  return (
    missingLibraryIn(compileOutput, debugging) ?? {
      status: 'unavailable',
      message: `The program does not compile with ${debugging.checks}: ${reason}`,
    }
  );
};

const found = (finding: Finding, { checks }: Debugging): Diagnosis => ({
  status: 'found',
  message: `It ran again with ${checks}.`,
  finding,
});

const stoppedEarly = (reason: string, { checks }: Debugging): Diagnosis => ({
  status: 'inconclusive',
  message: `It ran again with ${checks}, and nothing was found before it was stopped. ${reason}`,
});

const adviceWithoutFinding = ({ run, judgedVerdict, debugging: { unchecked } }: CheckedRun): string[] => {
  if (run.verdict === 'RTE') {
    return [run.message];
  }
  if (run.verdict === 'AC' && judgedVerdict !== 'AC') {
    return [
      'This time it passed, so the failure may depend on a variable that is never set, on chance, or on a limit that this run raised.',
    ];
  }
  return [
    ...(unchecked === undefined ? [] : [`The checks do not catch ${unchecked}.`]),
    ...(run.verdict === 'WA'
      ? [`${unchecked === undefined ? 'The' : 'Otherwise the'} mistake is probably in the logic.`]
      : []),
  ];
};

const withoutReport = (checked: CheckedRun): Diagnosis => {
  const { debugging, program, run } = checked;
  if (run.verdict === 'TLE' || run.verdict === 'MLE' || run.verdict === 'OLE') {
    return stoppedEarly(run.message, debugging);
  }
  const warning = debugging.readWarning?.(program.compileOutput);
  const finding = warning && findingOf(warning, debugging, program);
  if (finding !== undefined && finding.places.length > 0) {
    return found(finding, debugging);
  }
  const sentences = [`It ran again with ${debugging.checks}, and nothing was found.`, ...adviceWithoutFinding(checked)];
  return { status: 'nothing', message: sentences.join(' ') };
};

export const diagnoseRun = (checked: CheckedRun): Diagnosis => {
  const { debugging, program, run, stderr, judgedVerdict } = checked;
  // A program that goes on to give an answer may have printed an error that it had caught.
  const hasCrashed = run.verdict === 'RTE' || run.verdict === 'MLE' || run.ending?.exitCode !== 0;
  const report = hasCrashed ? debugging.readError(stderr) : undefined;
  if (report === undefined) {
    return missingLibraryIn(stderr, debugging) ?? withoutReport(checked);
  }
  const finding = findingOf(report, debugging, program);
  const hadEnoughStack = judgedVerdict === 'WA' || judgedVerdict === 'AC';
  return finding.cause === 'stack-overflow' && hadEnoughStack
    ? stoppedEarly('The checks make each call larger, and the stack ran out.', debugging)
    : found(finding, debugging);
};
