import { excerpt, excerptPair } from '../judge/excerpt.js';
import type { Excerpt, Hint } from '../model/result.js';
import type { Isolation } from '../sandbox/run.js';
import { counted, KIB } from '../support/units.js';
import type { Disagreement } from './agreement.js';
import type { SearchEvent, SearchResult } from './counterexample-search.js';
import { isNearTimeLimit, type SlowestInput } from './guided/slowest-result.js';
import { type InputSource, notesOnBounds, notesOnSource } from './input-source.js';
import type { Oracle } from './oracle.js';
import type { FailingInput } from './probe.js';

export interface Counterexample {
  input: string;
  /** Null if the input is too much for the reference. The verdict is then never WA. */
  expected: string | null;
  /** Whole for a WA. Otherwise, its first 64 KiB. */
  actual: string;
  verdict: 'WA' | 'TLE' | 'MLE' | 'OLE' | 'RTE';
  /** No further step of shrinking applies. */
  minimal: boolean;
  /** What says that the input is valid. `test`: it is one of the problem's own. */
  checkedBy: InputSource['checkedBy'] | 'test';
  /** The problem's test that the input is, or that failed before the input was found. */
  test: string | null;
  message: string;
  stderr: string;
  cpuMs: number;
  memoryKiB: number;
  /** Short printable views, with the first difference marked. */
  excerpts: { input: Excerpt; expected: Excerpt | null; actual: Excerpt };
  /** With the same seed, a budget of this many trials finds it again. */
  withinTrials: number;
  /** The files that `save` wrote. */
  saved: string[];
  /** Likely causes of the failure. */
  hints: Hint[];
}

export interface StressResult {
  schema: 1;
  /** Null if there was only a reference. */
  problem: string | null;
  language: string;
  seed: string;
  /** How many different inputs the search ran. */
  trials: number;
  /** How many of them had no answer, so that only a crash or a broken limit could show. */
  unanswered: number;
  /** Of the trials; `mostAnswered` is the largest that had an answer. Null if there were none. */
  sizes: { least: number; most: number; mostAnswered: number } | null;
  families: { name: string; trials: number }[];
  counterexample: Counterexample | null;
  /** Only with the option `slowest`, and if there is no counterexample. */
  slowest?: SlowestInput;
  /** The solution fails on this input, but so does an accepted one, so it is no counterexample. */
  disagreement: Disagreement | null;
  inputs: InputSource;
  interrupted: boolean;
  isolation: Isolation;
  /** What limited the search. */
  notes: string[];
  warnings: string[];
}

export type StressEvent = { type: 'compiling'; language: string } | SearchEvent;

export const describeCounterexample = (
  { input, answer, verdict, run, isTest }: FailingInput,
  { minimal, tally, failedTest }: SearchResult,
  { source }: Oracle,
): Omit<Counterexample, 'saved' | 'hints'> => ({
  input: input.toString(),
  expected: answer?.toString() ?? null,
  actual: run.output.subarray(0, verdict === 'WA' ? undefined : 64 * KIB).toString(),
  verdict,
  minimal,
  checkedBy: isTest ? 'test' : source.checkedBy,
  test: failedTest ?? null,
  message: run.message,
  stderr: run.stderr,
  cpuMs: run.cpuMs,
  memoryKiB: run.memoryKiB,
  excerpts: {
    input: excerpt(input),
    ...(answer ? excerptPair(run.output, answer, run) : { expected: null, actual: excerpt(run.output) }),
  },
  withinTrials: tally.next,
});

/** Why a search that made its inputs from the problem's tests may have missed a failure. */
const notesOnGuessing = ({ tally }: SearchResult, { invalid, unusable, testsEnd }: Oracle): string[] => {
  const newTrials = tally.trials - (tally.families.get('stored') ?? 0);
  const notes: string[] = [];
  if (tally.next < testsEnd) {
    notes.push("The search ended before all of the problem's tests were tried. Raise --for or --trials.");
  }
  if (invalid.count > newTrials) {
    notes.push(
      `Most inputs from the inferred notation were invalid, and were skipped. One was refused with: ${invalid.reason}. A truer notation, given with --input, would search better.`,
    );
  }
  if (unusable.count > 0) {
    notes.push(
      `${counted(unusable.count, 'new input')} had to be skipped, perhaps for breaking a rule of the statement. ${unusable.reason}.`,
    );
  }
  return notes;
};

export const notesOn = (result: SearchResult, oracle: Oracle): string[] => {
  const { tally, failing, interrupted } = result;
  const { referenceLimits, invalid, smallTrials, generator, source, isGuessed, testsEnd } = oracle;
  const { unanswered, sizes } = tally;
  const exhausted = tally.exhausted && source.checkedBy !== 'nothing';
  const notes = notesOnSource(source);
  if (isGuessed && failing === undefined && !interrupted) {
    notes.push(...notesOnBounds(source), ...notesOnGuessing(result, oracle));
  }
  if (unanswered > 0 && referenceLimits !== undefined) {
    const { maxDigits, limit } = referenceLimits;
    const bounds = [
      ...(sizes.mostAnswered < sizes.most ? [`size ${sizes.mostAnswered}`] : []),
      ...(Number.isFinite(maxDigits) ? [`numbers of ${counted(maxDigits, 'digit')}`] : []),
    ];
    const why = limit === undefined || limit === 'time' ? 'is too slow' : `runs out of ${limit}`;
    const what = bounds.length > 0 ? `only up to ${bounds.join(' and ')}` : 'only on some of them';
    notes.push(
      `The reference ${why} on large inputs, so answers were compared ${what}. In ${counted(unanswered, 'trial')} the solution ran alone, for crashes, time and memory.`,
    );
  }
  if (failing === undefined && !isGuessed && invalid.count > tally.trials) {
    notes.push(`The validator refused most inputs, so they were skipped. Check it. It said: ${invalid.reason}.`);
  }
  if (
    failing === undefined &&
    !tally.exhausted &&
    generator === undefined &&
    tally.next <= smallTrials &&
    tally.next >= testsEnd
  ) {
    notes.push('The search ended among the smallest inputs, so it shows little. Raise --for or --trials.');
  }
  // While a problem has only a rule for its time limit, the limit in use is the least that the rule can give.
  if (failing === undefined && oracle.problem.timeRule === undefined && isNearTimeLimit(tally, oracle)) {
    notes.push('One run took a large part of the time limit. To search for a slower input, add --slowest.');
  }
  if (exhausted) {
    const cure = generator === undefined ? '' : ' Check that the generator uses its argument as the seed.';
    notes.push(`The search ended early, since no new input came.${cure}`);
  }
  if (failing !== undefined && source.checkedBy === 'generator') {
    notes.push('This is the smallest failure that the generator made. To shrink it, add --input or --validator.');
  }
  return notes;
};
