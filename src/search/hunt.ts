import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import { inOrder } from '../support/in-order.js';
import { confirm, examine, probeOf, type Suspect, startsQuickly } from './examine.js';
import type { Oracle } from './oracle.js';
import type { Failing } from './probe.js';
import type { StressEvent } from './result.js';
import { emptyTally, indexesFrom, search, type Tally } from './search.js';
import { shrink } from './shrink.js';

export interface Budget {
  /** For the search. By default 10 s, or no limit if `trials` is given. */
  timeMs?: number | undefined;
  trials?: number | undefined;
  /** For shrinking, after the search. By default 15 s; 0 leaves the failure as it was found. */
  shrinkMs?: number | undefined;
}

export interface Hunt {
  tally: Tally;
  failing: Failing | undefined;
  minimal: boolean;
  /** The runtime's signal ended it, and `failing` is the best there was by then. */
  interrupted: boolean;
}

const DEFAULT_MS = 10_000;
const DEFAULT_SHRINK_MS = 15_000;
const FURTHER_TRIALS = 300;
const PROGRESS_MS = 50;

/** With no way to tell a valid input, only the generator's own can be trusted: look among more of them. */
const searchSmaller = async (
  suspect: Suspect,
  found: Failing,
  first: number,
  budgetMs: number,
  onBetter: (failing: Failing) => void,
): Promise<Failing> => {
  const deadline = performance.now() + budgetMs;
  let best = found;
  const attempt = async (index: number): Promise<Failing | undefined> => {
    const trial = await suspect.oracle.trial(index);
    return trial && trial.input.length < best.input.length ? examine(suspect, trial) : undefined;
  };
  const indexes = indexesFrom(first, first + FURTHER_TRIALS);
  for await (const failing of inOrder(indexes, suspect.runtime.sandbox.jobs, attempt)) {
    const isBetter = failing?.verdict === best.verdict && failing.input.length < best.input.length;
    const confirmed = isBetter ? await confirm(suspect, failing) : undefined;
    if (confirmed?.verdict === best.verdict) {
      best = confirmed;
      onBetter(best);
    }
    if (performance.now() > deadline) {
      break;
    }
  }
  return best;
};

/** Searches for an input that `program` fails on, then shrinks it. Many hunts may share one oracle. */
export const hunt = async (
  runtime: Runtime,
  oracle: Oracle,
  program: Program,
  budget: Budget = {},
  onProgress: (event: StressEvent) => void = (): void => undefined,
): Promise<Hunt> => {
  const { trials = Number.POSITIVE_INFINITY, shrinkMs = DEFAULT_SHRINK_MS } = budget;
  const timeMs = budget.timeMs ?? (budget.trials === undefined ? DEFAULT_MS : Number.POSITIVE_INFINITY);
  const suspect = { runtime, oracle, program };
  const { notation, validators } = oracle.problem;
  const state: Hunt = { tally: emptyTally(), failing: undefined, minimal: false, interrupted: false };
  const start = performance.now();
  let reported = Number.NEGATIVE_INFINITY;

  const onTrial = (): void => {
    const now = performance.now();
    if (now - reported >= PROGRESS_MS) {
      reported = now;
      const fraction = Math.min(1, Math.max((now - start) / timeMs, state.tally.trials / trials));
      onProgress({ type: 'searching', trials: state.tally.trials, fraction });
    }
  };
  const onBetter = (failing: Failing): void => {
    state.failing = failing;
    onProgress({ type: 'shrinking', verdict: failing.verdict, bytes: failing.input.length });
  };
  const reduce = async (found: Failing): Promise<Pick<Hunt, 'minimal'> & { failing: Failing }> => {
    if (notation === undefined && validators.length === 0) {
      return { failing: await searchSmaller(suspect, found, state.tally.next, shrinkMs, onBetter), minimal: false };
    }
    const { signal, sandbox } = runtime;
    const means = { probe: probeOf(suspect), notation, draw: oracle.draw, light: !startsQuickly(suspect) };
    return shrink(found, { ...means, budgetMs: shrinkMs, width: sandbox.jobs + 1, signal, onBetter });
  };

  try {
    const found = await search(suspect, { timeMs, trials }, state.tally, onTrial);
    state.failing = found;
    if (found !== undefined && shrinkMs > 0) {
      onBetter(found);
      const { failing, minimal } = await reduce(found);
      Object.assign(state, { failing, minimal });
    }
  } catch (error) {
    if (!runtime.signal?.aborted) {
      throw error;
    }
  }
  return { ...state, interrupted: runtime.signal?.aborted ?? false };
};
