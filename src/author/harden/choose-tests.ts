import type { FailingInput } from '../../search/probe.js';
import type { Candidate } from './candidates.js';
import { failsReliably, type Outcome } from './find-killing-test.js';

export interface Chosen {
  find: FailingInput;
  /** The candidates that no earlier choice catches, with their verdicts. */
  caught: [Candidate, FailingInput['verdict']][];
}

/** Trying a counterexample on other candidates only saves tests, so a large one, which is slow, is not worth it. */
const MAX_SHARED_BYTES = 100_000;

const catchesOf = async (find: FailingInput, outcomes: ReadonlyMap<Candidate, Outcome>): Promise<Chosen> => {
  const chosen: Chosen = { find, caught: [] };
  for (const [candidate, { caught }] of outcomes) {
    if (caught !== undefined && (caught.counterexample === find || find.input.length < MAX_SHARED_BYTES)) {
      // With no signal, since what was found before an abort is still to be saved.
      const failing = await failsReliably(caught.target, find, undefined);
      if (failing !== undefined) {
        chosen.caught.push([candidate, failing.verdict]);
      }
    }
  }
  return chosen;
};

/** A greedy set cover: the counterexample that catches the most candidates, the shortest of equals, and so on. */
export const chooseTests = async (
  counterexamples: readonly FailingInput[],
  outcomes: ReadonlyMap<Candidate, Outcome>,
): Promise<Chosen[]> => {
  let options = await Promise.all(counterexamples.map((find) => catchesOf(find, outcomes)));
  const chosen: Chosen[] = [];
  for (;;) {
    const [best] = options.sort(
      (a, b) => b.caught.length - a.caught.length || a.find.input.length - b.find.input.length,
    );
    if (best === undefined || best.caught.length === 0) {
      return chosen;
    }
    chosen.push(best);
    const done = new Set(best.caught.map(([suspect]) => suspect));
    options = options.map(({ find, caught }) => ({ find, caught: caught.filter(([suspect]) => !done.has(suspect)) }));
  }
};
