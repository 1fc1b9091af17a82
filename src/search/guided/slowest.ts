// Searches for the input on which a program takes longest, by varying the slowest so far. CPU time steers it, so a
// seed does not decide its trials.
import { setImmediate } from 'node:timers/promises';
import type { Runtime } from '../../languages/runtime.js';
import { Random } from '../../notation/random.js';
import { hashOf } from '../../support/hash.js';
import { inOrder } from '../../support/in-order.js';
import { countTrial, type FindOptions, findFailure, type Tally, timeTrial } from '../find-failure.js';
import type { Oracle, Trial } from '../oracle.js';
import type { FailingInput } from '../probe.js';
import { confirmFailure, type Target } from '../target.js';
import { type Attempt, openSlowInputs, type SlowInputs } from './slow-inputs.js';

/** A variation this near the best time is built on, so that the search crosses level ground and outlasts noise. */
const NEAR_BEST = 0.9;

/** Of the trials after the first few: those that start afresh, and those that mutate the slowest input's text. */
const SHARES = { fresh: 0.3, mutated: 0.25 };
const FIRST_FRESH = 8;

/** So many draws in a row with nothing new end the search. */
const MAX_REPEATS = 200;
const MAX_EMPTY_DRAWS = 20;

interface Outcome {
  attempt: Attempt;
  trial?: Trial | undefined;
  failing?: FailingInput | undefined;
  cpuMs?: number;
}

/** Chooses each attempt from the times of those that have ended. */
class Climb {
  readonly #inputs: SlowInputs;
  readonly #random: Random;
  #freshCount = 0;
  #slowest: { input: Buffer; cpuMs: number } | undefined;
  #varied: { steps: readonly number[]; bestMs: number } | undefined;

  constructor(inputs: SlowInputs, random: Random) {
    this.#inputs = inputs;
    this.#random = random;
  }

  *attempts(): Generator<Attempt> {
    for (;;) {
      yield this.#variation() ?? this.#inputs.fresh(this.#freshCount++, this.#random);
    }
  }

  learn({ steps }: Attempt, input: Buffer, cpuMs: number): void {
    if (cpuMs >= (this.#slowest?.cpuMs ?? 0)) {
      this.#slowest = { input, cpuMs };
    }
    const bestMs = Math.max(cpuMs, this.#varied?.bestMs ?? 0);
    if (steps !== undefined && cpuMs >= NEAR_BEST * bestMs) {
      this.#varied = { steps, bestMs };
    }
  }

  #variation(): Attempt | undefined {
    const random = this.#random;
    if (this.#slowest === undefined || this.#freshCount < FIRST_FRESH || random.chance(SHARES.fresh)) {
      return undefined;
    }
    return this.#varied === undefined || random.chance(SHARES.mutated)
      ? this.#inputs.mutated(this.#slowest.input, random)
      : this.#inputs.varied(this.#varied.steps, random);
  }
}

/** As `findFailure`. Any failure ends it, and not only a timeout. */
export const findSlowest = async (
  runtime: Runtime,
  oracle: Oracle,
  target: Target,
  tally: Tally,
  options: FindOptions,
): Promise<FailingInput | undefined> => {
  const { timeMs, trials, margin, onTrial, isAgreed } = options;
  const { sandbox, signal } = runtime;
  const start = performance.now();
  const climb = new Climb(openSlowInputs(oracle), new Random(`${oracle.seed}/slowest`));
  const seen = new Set<string>();

  const run = async (attempt: Attempt, runSignal: AbortSignal): Promise<Outcome> => {
    const { family, make } = attempt;
    // Yields to the event loop, which a long run of repeats would otherwise block.
    await setImmediate();
    const made = await make(runSignal);
    const key = made && hashOf(made.input);
    if (made === undefined || key === undefined || seen.has(key)) {
      return { attempt };
    }
    seen.add(key);
    const solved = 'answer' in made ? made : await oracle.unlessUnusable(oracle.solve(made.input));
    const trial = solved && { ...solved, key, family, size: undefined };
    return { attempt, trial, ...(trial && (await timeTrial(oracle, target, trial, { margin, signal: runSignal }))) };
  };

  let repeats = 0;
  // No more at once than can run, since each attempt is chosen as it starts.
  for await (const outcome of inOrder(climb.attempts(), run, { width: Math.min(sandbox.jobs, 4), signal })) {
    const { attempt, trial, failing, cpuMs = 0 } = outcome;
    signal?.throwIfAborted();
    repeats = trial === undefined ? repeats + 1 : 0;
    if (trial !== undefined) {
      tally.next++;
      countTrial(tally, trial, cpuMs);
      climb.learn(attempt, trial.input, cpuMs);
      const confirmed = failing && (await confirmFailure(target, failing, { margin, signal }));
      if (confirmed !== undefined && (await isAgreed(confirmed))) {
        return confirmed;
      }
    }
    onTrial?.();
    tally.exhausted = repeats >= (tally.trials > 0 ? MAX_REPEATS : MAX_EMPTY_DRAWS);
    if (tally.exhausted || tally.trials >= trials || (performance.now() - start >= timeMs && tally.trials > 0)) {
      break;
    }
  }
  // With no large input, the usual search tries the small ones, or explains why there is none.
  return tally.trials > 0 ? undefined : findFailure(runtime, oracle, target, tally, options);
};
