// The one search for an input that a program fails on. stress, harden, hacking and verify all call it.
import type { Runtime } from '../languages/runtime.js';
import { Agreement, type Disagreement } from './agreement.js';
import { emptyTally, findFailure, type Tally } from './find-failure.js';
import { findSlowest } from './guided/slowest.js';
import type { Oracle } from './oracle.js';
import type { FailingInput, Margin } from './probe.js';
import { Simplifier } from './simplifier.js';
import type { Target } from './target.js';

export interface Budget {
  /** For the search. By default 10 s, or no limit if `trials` is given. */
  timeMs?: number | undefined;
  trials?: number | undefined;
  /** For shrinking, after the search. By default 15 s; 0 leaves the failure as it was found. */
  shrinkMs?: number | undefined;
}

export interface SearchOptions extends Budget {
  /** Limits shrinking to about this many runs, in place of `shrinkMs`, so that the machine's speed has no effect. */
  shrinkRuns?: number | undefined;
  /** Vary the inputs that the program takes longest on, in place of trying the oracle's trials in order. */
  slowest?: boolean | undefined;
  /** Go on past `timeMs` until all of a package's tests have been tried. */
  finishesTests?: boolean | undefined;
  /** A failure counts only if it comes with the limits raised by this much. */
  margin?: Margin | undefined;
  /** Kept up to date, for a caller that wants it even if the search throws. */
  tally?: Tally | undefined;
  onProgress?: ((event: SearchEvent) => void) | undefined;
}

export type SearchEvent =
  /** `fraction` is how much of the budget is spent, from 0 to 1. */
  | { type: 'searching'; trials: number; fraction: number }
  /** A failure was found, or a smaller one. */
  | { type: 'shrinking'; verdict: FailingInput['verdict']; bytes: number };

export interface SearchResult {
  tally: Tally;
  failing: FailingInput | undefined;
  /** The name of the problem's test on which the first failure came, if it came on one. */
  failedTest: string | undefined;
  disagreement: Disagreement | undefined;
  /** No further step of shrinking applies. */
  minimal: boolean;
  /** An abort ended the search, and `failing` is the best there was by then. */
  interrupted: boolean;
}

const DEFAULT_SEARCH_MS = 10_000;
const DEFAULT_SLOWEST_MS = 60_000;
const DEFAULT_SHRINK_MS = 15_000;
const PROGRESS_MS = 50;

export const searchTimeOf = ({ timeMs, trials, slowest }: SearchOptions): number => {
  const defaultMs = slowest ? DEFAULT_SLOWEST_MS : DEFAULT_SEARCH_MS;
  return timeMs ?? (Number.isFinite(trials) ? Number.POSITIVE_INFINITY : defaultMs);
};

class CounterexampleSearch {
  readonly #runtime: Runtime;
  readonly #oracle: Oracle;
  readonly #target: Target;
  readonly #options: SearchOptions;
  readonly #tally: Tally;
  readonly #agreement: Agreement;
  constructor(runtime: Runtime, oracle: Oracle, target: Target, options: SearchOptions) {
    this.#runtime = runtime;
    this.#oracle = oracle;
    this.#target = target;
    this.#options = options;
    this.#tally = options.tally ?? emptyTally();
    this.#agreement = new Agreement(oracle.findDissent, runtime.signal);
  }

  async run(): Promise<SearchResult> {
    const { signal } = this.#runtime;
    const { shrinkRuns, margin, onProgress } = this.#options;
    const { shrinkMs = shrinkRuns === undefined ? DEFAULT_SHRINK_MS : Number.POSITIVE_INFINITY } = this.#options;
    let found: FailingInput | undefined;
    let best: Pick<SearchResult, 'failing' | 'minimal'> = { failing: undefined, minimal: false };
    const onBetter = (failing: FailingInput, isAgreed: boolean): void => {
      best = isAgreed ? { failing, minimal: false } : best;
      onProgress?.({ type: 'shrinking', verdict: failing.verdict, bytes: failing.input.length });
    };
    try {
      found = await this.#find();
      best = { failing: found, minimal: false };
      if (found !== undefined && shrinkMs > 0) {
        onBetter(found, true);
        const options = {
          budgetMs: shrinkMs,
          runs: shrinkRuns,
          margin,
          tally: this.#tally,
          agreement: this.#agreement,
          onBetter,
        };
        best = await new Simplifier(this.#runtime, this.#oracle, this.#target, options).simplify(found);
      }
    } catch (error) {
      if (!signal?.aborted) {
        throw error;
      }
    }
    return {
      ...best,
      tally: this.#tally,
      failedTest: found?.isTest ? found.like?.name : undefined,
      disagreement: this.#agreement.disagreement,
      interrupted: signal?.aborted ?? false,
    };
  }

  #find(): Promise<FailingInput | undefined> {
    const { margin, slowest, onProgress } = this.#options;
    const trials = this.#options.trials ?? Number.POSITIVE_INFINITY;
    const timeMs = searchTimeOf(this.#options);
    const start = performance.now();
    const leastNext = this.#options.finishesTests ? this.#oracle.testsEnd : 0;
    let reportedAt = Number.NEGATIVE_INFINITY;
    const onTrial = (): void => {
      const now = performance.now();
      if (now - reportedAt >= PROGRESS_MS) {
        reportedAt = now;
        const most = this.#tally.next < leastNext ? this.#tally.next / leastNext : 1;
        const fraction = Math.min(most, Math.max((now - start) / timeMs, this.#tally.trials / trials));
        onProgress?.({ type: 'searching', trials: this.#tally.trials, fraction });
      }
    };
    const isAgreed = (failing: FailingInput): Promise<boolean> => this.#agreement.holdsFor(failing);
    const options = { timeMs, trials, leastNext, margin, onTrial, isAgreed };
    const find = slowest ? findSlowest : findFailure;
    return find(this.#runtime, this.#oracle, this.#target, this.#tally, options);
  }
}

/** Searches for an input that `target` fails on, then shrinks it. Many searches may share one oracle. */
export const searchCounterexample = (
  runtime: Runtime,
  oracle: Oracle,
  target: Target,
  options: SearchOptions,
): Promise<SearchResult> => new CounterexampleSearch(runtime, oracle, target, options).run();
