import { excerpt, excerptPair } from '../judge/excerpt.js';
import type { Excerpt, Hint } from '../model/result.js';
import type { Isolation } from '../sandbox/run.js';
import { counted, KIB } from '../support/units.js';
import type { SearchEvent, SearchResult } from './counterexample-search.js';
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
  interrupted: boolean;
  isolation: Isolation;
  /** What limited the search. */
  notes: string[];
  warnings: string[];
}

export type StressEvent = { type: 'compiling'; language: string } | SearchEvent;

export const describeCounterexample = (
  { input, answer, verdict, run }: FailingInput,
  { minimal, tally }: SearchResult,
): Omit<Counterexample, 'saved' | 'hints'> => ({
  input: input.toString(),
  expected: answer?.toString() ?? null,
  actual: run.output.subarray(0, verdict === 'WA' ? undefined : 64 * KIB).toString(),
  verdict,
  minimal,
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

export const notesOn = (
  { tally, failing }: SearchResult,
  { referenceLimits, invalid, smallTrials, generator, problem }: Oracle,
): string[] => {
  const { unanswered, sizes, exhausted } = tally;
  const notes: string[] = [];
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
  if (failing === undefined && invalid.count > tally.trials) {
    notes.push(`The validator refused most inputs, so they were skipped. Check it. It said: ${invalid.reason}.`);
  }
  if (failing === undefined && !exhausted && generator === undefined && tally.next <= smallTrials) {
    notes.push('The search ended among the smallest inputs, so it shows little. Raise --for or --trials.');
  }
  if (exhausted) {
    const cure = generator === undefined ? '' : ' Check that the generator uses its argument as the seed.';
    notes.push(`The search ended early, since no new input came.${cure}`);
  }
  if (failing !== undefined && problem.notation === undefined && problem.validators.length === 0) {
    notes.push('This is the smallest failure that the generator made. To shrink it, add --input or --validator.');
  }
  return notes;
};
