// The new tests that run code of the reference which no other test runs.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { readTestFile } from '../../formats/stored-tests.js';
import type { TestCase } from '../../model/test-plan.js';
import type { Branch, Tracer } from '../../programs/coverage/trace.js';
import { MAX_TRACED_BYTES, searchCoverage } from '../../search/guided/coverage.js';
import type { SolvedInput } from '../../search/probe.js';
import { eitherSignal } from '../../support/signals.js';
import { counted, formatSize } from '../../support/units.js';
import type { ChosenTest } from './choose-tests.js';
import type { HardenContext } from './find-killing-test.js';

/** A generous guess at the time for one draw. The budget becomes a number of draws, so that a second run goes just as far. */
const DRAW_MS = { quick: 30, slow: 120 };

const MAX_NEW_TESTS = 20;

export interface CoverOptions {
  tracer: Tracer;
  tests: readonly TestCase[];
  /** The tests that this run adds already. */
  chosen: readonly ChosenTest[];
  timeMs: number;
  onCoverage?: ((state: { done: number; total: number }) => void) | undefined;
}

const placesOf = (branches: readonly Branch[]): string[] => [
  ...new Set(
    branches
      .toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line)
      .map(({ file, line }) => `${file}:${line}`),
  ),
];

export const coverReference = async (
  { oracle, signal }: HardenContext,
  { tracer, tests, chosen, timeMs, onCoverage }: CoverOptions,
): Promise<{ tests: ChosenTest[]; note: string }> => {
  const small = [
    ...tests
      .filter(({ inputPath }) => statSync(inputPath).size <= MAX_TRACED_BYTES)
      .map(({ inputPath }) => readTestFile(inputPath)),
    ...chosen.map(({ counterexample }) => counterexample.input).filter(({ length }) => length <= MAX_TRACED_BYTES),
  ];
  const draws = Math.ceil(timeMs / DRAW_MS[oracle.startsSlowly ? 'slow' : 'quick']);
  const deadline = AbortSignal.timeout(timeMs);
  const { map, trials, isComplete } = await searchCoverage(oracle, tracer, {
    tests: small,
    draws,
    signal: eitherSignal(deadline, signal),
    onDraws: (done) => onCoverage?.({ done, total: draws }),
  });
  // After an abort, no solution can be asked.
  const isAgreed = async (solved: SolvedInput): Promise<boolean> =>
    oracle.findDissent === undefined ||
    (!signal?.aborted && (await oracle.findDissent({ ...solved, verdict: 'WA' }, undefined)) === undefined);
  const covering: ChosenTest[] = [];
  for await (const { solved, branches } of map.cover(isAgreed)) {
    if (covering.push({ counterexample: solved, caught: [], reaches: placesOf(branches) }) === MAX_NEW_TESTS) {
      break;
    }
  }
  const coverage = `The coverage of ${basename(oracle.problem.reference?.path ?? '')}`;
  if (isComplete && map.kept.length === 0) {
    return { tests: [], note: `${coverage} is unknown: while it was measured, no run came to a normal end in time.` };
  }
  const sentences = [
    `${coverage} was measured on ${counted(small.length, 'test')} and ${counted(trials, 'new input')} of up to ${formatSize(MAX_TRACED_BYTES)}.`,
    ...(covering.length === 0 && trials > 0 ? ['None reached code that the tests do not.'] : []),
    ...(!isComplete && deadline.aborted ? ['The time ran out before the search ended.'] : []),
  ];
  return { tests: covering, note: sentences.join(' ') };
};
