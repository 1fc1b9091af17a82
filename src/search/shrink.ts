import type { Notation } from '../notation/notation.js';
import type { FailingInput, Probe } from './probe.js';
import { type DescribedOptions, shrinkDescribed } from './shrink/described.js';
import { shrinkUndescribed } from './shrink/undescribed.js';

export interface ShrinkOptions {
  probe: Probe;
  /** Without it, lines and tokens are deleted and numbers lowered, and the validator alone keeps the input valid. */
  notation: Notation | undefined;
  /** A fresh random input of about `size` (undefined for a miss); the same bytes for the same arguments. */
  draw: ((size: number, index: number) => Promise<Buffer | undefined>) | undefined;
  budgetMs: number;
  /** For a budget other than time. */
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
  /** No further step applies. */
  minimal: boolean;
  probes: number;
}

/** A slow or hungry run must stay this far past its limit, so that it fails on another day and machine too. */
const SLACK: Partial<Record<FailingInput['verdict'], number>> = { TLE: 2, MLE: 1.25 };

/** On an input this short, a timeout is an endless loop, and a fraction of the limit is enough to see it. */
const SHORT_BYTES = 400;
const HANG_SLACK = 0.15;

/** Finds a simpler valid input with the same verdict: fewest elements, then smallest values. */
export const shrink = async (original: FailingInput, options: ShrinkOptions): Promise<Shrunk> => {
  const { probe, notation, signal } = options;
  const { verdict } = original;
  const deadline = performance.now() + options.budgetMs;
  const isShort = original.input.length <= SHORT_BYTES;
  const slack = verdict === 'TLE' && isShort ? HANG_SLACK : SLACK[verdict];
  const isEndsOnly = slack !== undefined && original.input.length > 10 * SHORT_BYTES;
  const reproduce = async (input: Buffer, times: number | undefined): Promise<FailingInput | undefined> => {
    const failing = await probe.attempt(input, times);
    return failing?.verdict === verdict ? failing : undefined;
  };
  const settings: DescribedOptions = {
    ...options,
    reproduce: (input) => reproduce(input, slack),
    batch: slack === undefined && !options.light ? 24 : 1,
    answer: (input) => probe.answer(input),
    isOver: () => signal?.aborted === true || options.isSpent?.() === true || performance.now() > deadline,
    effort: isEndsOnly ? 'ends' : options.light ? 'light' : 'full',
  };
  const [descent, work] =
    notation === undefined ? shrinkUndescribed(original, settings) : shrinkDescribed(notation, original, settings);
  const unconfirmed = { failing: original, minimal: false };
  try {
    await work;
    const minimal = !descent.isOver && !isEndsOnly;
    const { failing, probes } = descent;
    // Run once more under the true limits, so that what is reported is what a replay shows.
    const confirmed = slack === undefined || failing === original ? failing : await reproduce(failing.input, undefined);
    return { ...(confirmed === undefined ? unconfirmed : { failing: confirmed, minimal }), probes };
  } catch (error) {
    if (!signal?.aborted) {
      throw error;
    }
    return { ...unconfirmed, failing: slack === HANG_SLACK ? original : descent.failing, probes: descent.probes };
  }
};
