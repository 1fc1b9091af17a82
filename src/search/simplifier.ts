// What a search does once it has a failure: it looks for a shorter one, and shrinks that.
import type { Runtime } from '../languages/runtime.js';
import { unlessInvalid } from '../notation/errors.js';
import type { Notation } from '../notation/notation.js';
import { readInput } from '../notation/read.js';
import { cleanData } from '../support/decode.js';
import { unlessProblemFault } from '../support/errors.js';
import { KIB } from '../support/units.js';
import type { Agreement } from './agreement.js';
import { findFailure, type Tally } from './find-failure.js';
import { trimLines } from './generator-inputs.js';
import type { Oracle } from './oracle.js';
import type { FailingInput, Margin, Probe, SolvedInput } from './probe.js';
import { shrink } from './shrink.js';
import { type Target, testWithMargin } from './target.js';

export interface SimplifierOptions {
  budgetMs: number;
  /** A budget of about this many runs. */
  runs: number | undefined;
  margin: Margin | undefined;
  /** The search so far. */
  tally: Tally;
  agreement: Agreement;
  /** `isAgreed` is false while the accepted solutions have yet to be asked. */
  onBetter(failing: FailingInput, isAgreed: boolean): void;
}

export interface Simplified {
  failing: FailingInput;
  /** No further step of shrinking applies. */
  minimal: boolean;
}

/** How many more inputs are tried for a shorter failure, where the input cannot be shrunk or is large. */
const FURTHER_TRIALS = 300;
const LARGE_BYTES = 2 * KIB;

/** Against a budget of runs, each so many bytes of input count as one more run, and a timeout as this share of them all. */
const RUN_COST = { bytes: 50_000, timeoutShare: 1 / 20 };

/** The share of what is left of the budget that each part may take. The rest is for those after it. */
const SHARES = { shorter: 0.25, unagreed: 0.8, notation: 0.5, tokens: 0.7 };

/** The time and the number of runs at which a part of the work ends. */
interface Limit {
  time: number;
  runs: number;
}

export class Simplifier {
  readonly #runtime: Runtime;
  readonly #oracle: Oracle;
  readonly #target: Target;
  readonly #options: SimplifierOptions;
  #runs = 0;

  constructor(runtime: Runtime, oracle: Oracle, target: Target, options: SimplifierOptions) {
    this.#runtime = runtime;
    this.#oracle = oracle;
    this.#target = target;
    this.#options = options;
  }

  async simplify(found: FailingInput): Promise<Simplified> {
    const { budgetMs, runs = Number.POSITIVE_INFINITY, agreement, margin } = this.#options;
    const { source, isGuessed } = this.#oracle;
    const limit = { time: performance.now() + budgetMs, runs };
    if (source.checkedBy === 'nothing') {
      return { failing: found, minimal: false };
    }
    // With no way to tell a valid input, only the generator's own can be trusted.
    if (source.checkedBy === 'generator') {
      return { failing: await this.#findShorter(found, limit), minimal: false };
    }
    const isLarge = isGuessed && found.input.length > LARGE_BYTES && found.verdict !== 'TLE';
    const start = isLarge ? await this.#findShorter(found, this.#shareOf(limit, SHARES.shorter)) : found;
    // Asking every accepted solution at each step is slow, and they seldom disagree.
    let shrunk = await this.#shrink(start, this.#shareOf(limit, agreement.isNeeded ? SHARES.unagreed : 1), false);
    if (shrunk.failing !== start && !(await agreement.holdsFor(shrunk.failing))) {
      shrunk = await this.#shrink(start, limit, true);
    }
    const keepsMargin =
      margin === undefined ||
      shrunk.failing === start ||
      (await testWithMargin(this.#target, shrunk.failing, margin, this.#runtime.signal)) !== undefined;
    return keepsMargin ? shrunk : { failing: start, minimal: false };
  }

  #shareOf({ time, runs }: Limit, share: number): Limit {
    const now = performance.now();
    return { time: now + (time - now) * share, runs: this.#runs + (runs - this.#runs) * share };
  }

  /** Goes on with the search's trials. */
  async #findShorter(found: FailingInput, limit: Limit): Promise<FailingInput> {
    const { margin, agreement, onBetter } = this.#options;
    const { isGuessed } = this.#oracle;
    let best = found;
    const onShorterInputs: Target = {
      ...this.#target,
      test: async (solved, options) => {
        const failing = solved.input.length < best.input.length ? await this.#target.test(solved, options) : undefined;
        return failing?.verdict === found.verdict ? failing : undefined;
      },
    };
    // A copy, since the result tells only of the trials up to the first failure.
    const tally = structuredClone(this.#options.tally);
    const trials = tally.trials + FURTHER_TRIALS;
    while (tally.trials < trials && performance.now() < limit.time && (!isGuessed || best.input.length > LARGE_BYTES)) {
      const shorter = await findFailure(this.#runtime, this.#oracle, onShorterInputs, tally, {
        timeMs: limit.time - performance.now(),
        trials,
        margin,
        skipsLarge: isGuessed,
        isAgreed: (failing) => agreement.holdsFor(failing),
      });
      if (shorter === undefined) {
        break;
      }
      best = shorter;
      onBetter(best, true);
    }
    return best;
  }

  /** An inferred notation knows the input's structure, but the validators may allow less than its bounds. So both get turns. */
  async #shrink(start: FailingInput, limit: Limit, needsAgreement: boolean): Promise<Simplified> {
    const { notation, isGuessed } = this.#oracle;
    const probe = this.#probe(needsAgreement);
    const run = (failing: FailingInput, by: Notation | undefined, share: number): Promise<Simplified> =>
      this.#shrinkBy(by, failing, this.#shareOf(limit, share), probe, needsAgreement);
    if (!isGuessed || notation === undefined) {
      return run(start, notation, 1);
    }
    const runByNotation = async (failing: FailingInput, share: number): Promise<Simplified | undefined> => {
      const readable = await this.#asReadable(notation, failing, probe);
      return readable && run(readable, notation, share);
    };
    const first = await runByNotation(start, SHARES.notation);
    const second = await run(first?.failing ?? start, undefined, first?.minimal ? 1 : SHARES.tokens);
    if (first?.minimal) {
      return second;
    }
    const third = await runByNotation(second.failing, 1);
    return third === undefined && !second.minimal ? run(second.failing, undefined, 1) : (third ?? second);
  }

  /** Undefined if the notation does not describe the input, even without its trailing spaces. */
  async #asReadable(notation: Notation, failing: FailingInput, probe: Probe): Promise<FailingInput | undefined> {
    const tidy = trimLines(cleanData(failing.input));
    if (unlessInvalid(() => readInput(notation, tidy)) === undefined) {
      return undefined;
    }
    const readable = tidy.equals(failing.input) ? failing : await probe.test(tidy);
    return readable?.verdict === failing.verdict ? readable : undefined;
  }

  #shrinkBy(
    notation: Notation | undefined,
    failing: FailingInput,
    limit: Limit,
    probe: Probe,
    isAgreed: boolean,
  ): Promise<Simplified> {
    const { signal, sandbox } = this.#runtime;
    const { runs, agreement, onBetter } = this.#options;
    return shrink(failing, {
      probe,
      notation,
      draw: this.#oracle.draw,
      light: this.#target.startsSlowly || this.#oracle.startsSlowly || isAgreed,
      budgetMs: limit.time - performance.now(),
      isSpent: () => this.#runs >= limit.runs,
      // Runs that started ahead of their turn would make their count depend on the number of jobs.
      width: runs === undefined ? sandbox.jobs + 1 : 1,
      signal,
      onBetter: (better) => onBetter(better, isAgreed || !agreement.isNeeded),
    });
  }

  /** Shrinking may reach inputs that only a lax validator allows. A reference that fails there must not end the search. */
  #solveIfAble(input: Buffer): Promise<SolvedInput | undefined> {
    this.#runs += input.length / RUN_COST.bytes;
    return unlessProblemFault(this.#oracle.solve(input));
  }

  #probe(needsAgreement: boolean): Probe {
    const { signal } = this.#runtime;
    const { runs = 0, agreement } = this.#options;
    return {
      answer: async (input) => (await this.#solveIfAble(input))?.answer,
      test: async (input, margin) => {
        const solved = await this.#solveIfAble(input);
        const failing = solved && (await this.#oracle.unlessUnusable(this.#target.test(solved, { margin, signal })));
        this.#runs += failing?.verdict === 'TLE' ? 1 + runs * RUN_COST.timeoutShare : 1;
        return failing && needsAgreement && !(await agreement.holdsFor(failing)) ? undefined : failing;
      },
    };
  }
}
