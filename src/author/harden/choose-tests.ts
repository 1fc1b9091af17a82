import type { FailingInput, SolvedInput } from '../../search/probe.js';
import type { Candidate } from './candidates.js';
import { failsReliably, type KillResult } from './find-killing-test.js';

export interface ChosenTest {
  counterexample: SolvedInput;
  /** The candidates that it catches and no earlier choice does. */
  caught: { candidate: Candidate; verdict: FailingInput['verdict'] }[];
  /** Set for a test that is added for the reference's coverage: the lines where it runs code that no other test runs. */
  reaches?: string[];
}

/** A larger counterexample is not tried on other candidates: that is slow, and could only save a test. */
const MAX_SHARED_BYTES = 100_000;

const tryOnCandidates = async (
  counterexample: FailingInput,
  outcomes: ReadonlyMap<Candidate, KillResult>,
): Promise<ChosenTest> => {
  const isSmall = counterexample.input.length < MAX_SHARED_BYTES;
  const test: ChosenTest = { counterexample, caught: [] };
  for (const [candidate, { caught }] of outcomes) {
    if (caught !== undefined && (isSmall || caught.counterexample === counterexample)) {
      // No abort signal is passed, since what was found before an abort must still be saved.
      const failing = await failsReliably(caught.target, counterexample, undefined);
      if (failing !== undefined) {
        test.caught.push({ candidate, verdict: failing.verdict });
      }
    }
  }
  return test;
};

const byMostCaughtThenShortest = (a: ChosenTest, b: ChosenTest): number =>
  b.caught.length - a.caught.length || a.counterexample.input.length - b.counterexample.input.length;

/** A greedy set cover: repeatedly takes the counterexample that catches the most remaining candidates. */
export const chooseTests = async (
  counterexamples: readonly FailingInput[],
  outcomes: ReadonlyMap<Candidate, KillResult>,
): Promise<ChosenTest[]> => {
  let remaining = await Promise.all(counterexamples.map((counterexample) => tryOnCandidates(counterexample, outcomes)));
  const chosen: ChosenTest[] = [];
  for (;;) {
    const [best] = remaining.sort(byMostCaughtThenShortest);
    if (best === undefined || best.caught.length === 0) {
      return chosen;
    }
    chosen.push(best);
    const covered = new Set(best.caught.map(({ candidate }) => candidate));
    remaining = remaining.map(({ counterexample, caught }) => ({
      counterexample,
      caught: caught.filter(({ candidate }) => !covered.has(candidate)),
    }));
  }
};
