// The one search for an input that a program fails on. stress, harden, hacking and verify all call it.
import type { Runtime } from '../languages/runtime.js';
import { AssizeError } from '../support/errors.js';
import { emptyTally, findFailure, type Tally } from './find-failure.js';
import type { Oracle } from './oracle.js';
import type { FailingInput, Margin, Probe, SolvedInput } from './probe.js';
import { shrink } from './shrink.js';
import { type Target, testWithMargin } from './target.js';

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
  /** No further step of shrinking applies. */
  minimal: boolean;
  /** An abort ended the search, and `failing` is the best there was by then. */
  interrupted: boolean;
}

const DEFAULT_SEARCH_MS = 10_000;
const DEFAULT_SHRINK_MS = 15_000;
const PROGRESS_MS = 50;

/** How many more of a generator's inputs are tried for a shorter failure, where the input cannot be shrunk. */
const FURTHER_TRIALS = 300;

/** Against `shrinkRuns`, each so many bytes of input count as one more run, and a timeout as this share of them all. */
const RUN_COST = { bytes: 50_000, timeoutShare: 1 / 20 };

class CounterexampleSearch {
  readonly #runtime: Runtime;
  readonly #oracle: Oracle;
  readonly #target: Target;
  readonly #options: SearchOptions;
  readonly #tally: Tally;
  #best: FailingInput | undefined;
  #minimal = false;
  #shrinkRunsLeft: number;

  constructor(runtime: Runtime, oracle: Oracle, target: Target, options: SearchOptions) {
    this.#runtime = runtime;
    this.#oracle = oracle;
    this.#target = target;
    this.#options = options;
    this.#tally = options.tally ?? emptyTally();
    this.#shrinkRunsLeft = options.shrinkRuns ?? Number.POSITIVE_INFINITY;
  }

  async run(): Promise<SearchResult> {
    const { signal } = this.#runtime;
    const { shrinkRuns, shrinkMs = shrinkRuns === undefined ? DEFAULT_SHRINK_MS : Number.POSITIVE_INFINITY } =
      this.#options;
    const { notation, validators } = this.#oracle.problem;
    try {
      this.#best = await this.#find();
      if (this.#best !== undefined && shrinkMs > 0) {
        this.#onBetter(this.#best);
        const canValidate = notation !== undefined || validators.length > 0;
        await (canValidate ? this.#shrink(this.#best, shrinkMs) : this.#findShorter(this.#best, shrinkMs));
      }
    } catch (error) {
      if (!signal?.aborted) {
        throw error;
      }
    }
    return { tally: this.#tally, failing: this.#best, minimal: this.#minimal, interrupted: signal?.aborted ?? false };
  }

  #onBetter(failing: FailingInput): void {
    this.#best = failing;
    this.#options.onProgress?.({ type: 'shrinking', verdict: failing.verdict, bytes: failing.input.length });
  }

  #find(): Promise<FailingInput | undefined> {
    const { margin, onProgress } = this.#options;
    const trials = this.#options.trials ?? Number.POSITIVE_INFINITY;
    const timeMs = this.#options.timeMs ?? (Number.isFinite(trials) ? Number.POSITIVE_INFINITY : DEFAULT_SEARCH_MS);
    const start = performance.now();
    let reportedAt = Number.NEGATIVE_INFINITY;
    const onTrial = (): void => {
      const now = performance.now();
      if (now - reportedAt >= PROGRESS_MS) {
        reportedAt = now;
        const fraction = Math.min(1, Math.max((now - start) / timeMs, this.#tally.trials / trials));
        onProgress?.({ type: 'searching', trials: this.#tally.trials, fraction });
      }
    };
    return findFailure(this.#runtime, this.#oracle, this.#target, this.#tally, { timeMs, trials, margin, onTrial });
  }

  /** With no way to tell a valid input, only the generator's own can be trusted, so more of them are tried. */
  async #findShorter(found: FailingInput, budgetMs: number): Promise<void> {
    const deadline = performance.now() + budgetMs;
    let best = found;
    const onShorterInputs: Target = {
      ...this.#target,
      test: async (solved, options) => {
        const failing = solved.input.length < best.input.length ? await this.#target.test(solved, options) : undefined;
        return failing?.verdict === found.verdict ? failing : undefined;
      },
    };
    // A copy, since the result tells only of the trials up to the first failure.
    const tally = structuredClone(this.#tally);
    const trials = tally.trials + FURTHER_TRIALS;
    while (tally.trials < trials && performance.now() < deadline) {
      const timeMs = deadline - performance.now();
      const shorter = await findFailure(this.#runtime, this.#oracle, onShorterInputs, tally, { timeMs, trials });
      if (shorter === undefined) {
        return;
      }
      best = shorter;
      this.#onBetter(best);
    }
  }

  async #shrink(found: FailingInput, budgetMs: number): Promise<void> {
    const { signal, sandbox } = this.#runtime;
    const { margin, shrinkRuns } = this.#options;
    const { failing, minimal } = await shrink(found, {
      probe: this.#probe(),
      notation: this.#oracle.notation,
      draw: this.#oracle.draw,
      light: this.#target.startsSlowly || this.#oracle.startsSlowly,
      budgetMs,
      isSpent: () => this.#shrinkRunsLeft <= 0,
      // Runs that started ahead of their turn would make their count depend on the number of jobs.
      width: shrinkRuns === undefined ? sandbox.jobs + 1 : 1,
      signal,
      onBetter: (better) => this.#onBetter(better),
    });
    const keepsMargin =
      margin === undefined ||
      failing === found ||
      (await testWithMargin(this.#target, failing, margin, signal)) !== undefined;
    this.#best = keepsMargin ? failing : found;
    this.#minimal = keepsMargin && minimal;
  }

  /** Shrinking may reach inputs that only a lax validator allows. A reference that fails there must not end the search. */
  async #solveIfAble(input: Buffer): Promise<SolvedInput | undefined> {
    this.#shrinkRunsLeft -= input.length / RUN_COST.bytes;
    try {
      return await this.#oracle.solve(input);
    } catch (error) {
      if (error instanceof AssizeError && error.fault === 'problem') {
        return undefined;
      }
      throw error;
    }
  }

  #probe(): Probe {
    const { signal } = this.#runtime;
    const timeoutCost = (this.#options.shrinkRuns ?? 0) * RUN_COST.timeoutShare;
    return {
      answer: async (input) => (await this.#solveIfAble(input))?.answer,
      test: async (input, margin) => {
        const solved = await this.#solveIfAble(input);
        const failing = solved && (await this.#target.test(solved, { margin, signal }));
        this.#shrinkRunsLeft -= failing?.verdict === 'TLE' ? 1 + timeoutCost : 1;
        return failing;
      },
    };
  }
}

/** Searches for an input that `target` fails on, then shrinks it. Many searches may share one oracle. */
export const searchCounterexample = (
  runtime: Runtime,
  oracle: Oracle,
  target: Target,
  options: SearchOptions,
): Promise<SearchResult> => new CounterexampleSearch(runtime, oracle, target, options).run();
