// The large inputs that the search for the slowest one starts from, and their variations.
import { CHEAP_SIZE } from '../../notation/generate/families/derived-family.js';
import { Random } from '../../notation/random.js';
import { joinLines, splitLines } from '../mutate/lines.js';
import { mutate } from '../mutate/mutations.js';
import type { Oracle } from '../oracle.js';
import type { SolvedInput } from '../probe.js';

export interface Attempt {
  /** What the result counts the trial under. */
  family: string;
  /** Set for an input that can be `varied`. */
  steps?: readonly number[];
  /** An input that comes without an answer has not been validated. */
  make(signal: AbortSignal): Promise<SolvedInput | { input: Buffer } | undefined>;
}

export interface SlowInputs {
  /** The large ones among the oracle's trials, in turn with random recipes. */
  fresh(number: number, random: Random): Attempt;
  /** The input of `steps`, with one choice of its recipe or its lengths changed. */
  varied(steps: readonly number[], random: Random): Attempt;
  /** Undefined where nothing could say that the result is valid. */
  mutated(input: Buffer, random: Random): Attempt | undefined;
}

/** How far to look for the next large trial. Where the input is a few numbers, there is none. */
const MAX_SKIPPED = 150;

export const openSlowInputs = (oracle: Oracle): SlowInputs => {
  const { vary } = oracle;
  let next = 0;
  const nextLargeTrial = (): Attempt => {
    const indexes = Array.from({ length: MAX_SKIPPED }, (_, offset) => next + offset);
    const isLarge = (index: number): boolean => {
      const trialInput = oracle.inputAt(index);
      return trialInput.isLarge && (trialInput.size ?? Number.POSITIVE_INFINITY) > CHEAP_SIZE;
    };
    const index = indexes.find(isLarge) ?? next;
    const trialInput = oracle.inputAt(index);
    next = index + 1;
    return { family: trialInput.family, make: (signal) => oracle.trial(index, trialInput, signal) };
  };

  const varied = (before: readonly number[], random: Random): Attempt => {
    const steps = [...before, random.int(0, 2 ** 31 - 1)];
    return {
      family: 'varied',
      steps,
      async make(signal) {
        const input = await vary?.(steps, signal);
        return input && { input };
      },
    };
  };

  return {
    fresh: (number, random) => (vary !== undefined && number % 2 === 1 ? varied([], random) : nextLargeTrial()),
    varied,
    mutated(input, random) {
      const own = new Random(`${random.fraction()}`);
      const make = async (): Promise<{ input: Buffer }> => {
        const lines = splitLines(input);
        return { input: joinLines(mutate(lines, own, lines)) };
      };
      return oracle.checksAnyInput ? { family: 'mutated', make } : undefined;
    },
  };
};
