import type { Notation } from '../notation/notation.js';
import { type FailingInput, type Margin, type Probe, SAFE_MARGIN } from './probe.js';
import { type NotationShrinkOptions, shrinkByNotation } from './shrink/by-notation.js';
import { shrinkByTokens } from './shrink/by-tokens.js';

export interface ShrinkOptions {
  probe: Probe;
  /** Without it, lines and tokens are deleted and numbers lowered, and the validator alone keeps the input valid. */
  notation: Notation | undefined;
  /** A fresh random input of about `size` (undefined if none is found), the same for the same arguments. */
  draw: ((size: number, index: number) => Promise<Buffer | undefined>) | undefined;
  budgetMs: number;
  /** Whether a budget other than time, such as a number of runs, is used up. */
  isSpent?(): boolean;
  /** How many probes may be under way at once. It never changes the result. */
  width: number;
  /** Make few random tries, since each probe starts an interpreter. */
  light?: boolean;
  /** An abort ends the shrinking, which then returns the best so far. */
  signal: AbortSignal | undefined;
  onBetter(failing: FailingInput): void;
}

export interface Shrunk {
  failing: FailingInput;
  /** Whether every step was tried, and none made the input simpler. */
  minimal: boolean;
  probes: number;
}

/** On an input this short, a timeout is an endless loop, and a fraction of the limit is enough to see it. */
const SHORT_BYTES = 400;
const ENDLESS_LOOP_MARGIN: Margin = { time: 0.15, memory: 1 };

/** How far past a limit a smaller input must still be. Undefined for a failure that is not by time or memory. */
const marginFor = ({ verdict, input }: FailingInput): Margin | undefined => {
  if (verdict === 'TLE' && input.length <= SHORT_BYTES) {
    return ENDLESS_LOOP_MARGIN;
  }
  return verdict === 'TLE' || verdict === 'MLE' ? SAFE_MARGIN : undefined;
};

/** Finds a simpler valid input with the same verdict: fewest elements, then smallest values. */
export const shrink = async (original: FailingInput, options: ShrinkOptions): Promise<Shrunk> => {
  const { probe, notation, signal } = options;
  const { verdict } = original;
  const deadline = performance.now() + options.budgetMs;
  const margin = marginFor(original);
  const isEndsOnly = margin !== undefined && original.input.length > 10 * SHORT_BYTES;
  const reproduce = async (input: Buffer, limitFactors: Margin | undefined): Promise<FailingInput | undefined> => {
    const failing = await probe.test(input, limitFactors);
    return failing?.verdict === verdict ? failing : undefined;
  };
  const settings: NotationShrinkOptions = {
    ...options,
    reproduce: (input) => reproduce(input, margin),
    batch: margin === undefined && !options.light ? 24 : 1,
    answer: (input) => probe.answer(input),
    shouldStop: () => signal?.aborted === true || options.isSpent?.() === true || performance.now() > deadline,
    effort: isEndsOnly ? 'ends' : options.light ? 'light' : 'full',
  };
  const { minimizer, done } =
    notation === undefined ? shrinkByTokens(original, settings) : shrinkByNotation(notation, original, settings);
  const unconfirmed = { failing: original, minimal: false };
  try {
    await done;
    const minimal = !minimizer.shouldStop && !isEndsOnly;
    const { failing, probes } = minimizer;
    // Run once more under the real limits, so that what is reported is what a replay shows.
    const confirmed =
      margin === undefined || failing === original ? failing : await reproduce(failing.input, undefined);
    return { ...(confirmed === undefined ? unconfirmed : { failing: confirmed, minimal }), probes };
  } catch (error) {
    if (!signal?.aborted) {
      throw error;
    }
    return {
      ...unconfirmed,
      failing: margin === ENDLESS_LOOP_MARGIN ? original : minimizer.failing,
      probes: minimizer.probes,
    };
  }
};
