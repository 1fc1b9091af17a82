import type { Column } from '../../notation/reduce/columns.js';
import type { Values } from '../../notation/values.js';

const MAX_BOUNDARIES = 6;

/**
 * The values of a parameter on either side of each point where the reference's answer changes, found by bisection.
 * Wrong solutions tend to fail at these boundaries, and every edit of the data moves them.
 */
export const findBoundaries = async (
  { range: [min, max] }: Column,
  valuesAt: (offset: bigint) => Values | undefined,
  answerOf: (values: Values) => Promise<string | undefined>,
): Promise<bigint[]> => {
  const boundaries: bigint[] = [];
  const answerAt = async (offset: bigint): Promise<string | undefined> => {
    const values = valuesAt(offset);
    return values && answerOf(values);
  };
  const search = async (
    low: bigint,
    lowAnswer: string | undefined,
    high: bigint,
    highAnswer: string | undefined,
  ): Promise<void> => {
    if (lowAnswer === highAnswer || boundaries.length >= 2 * MAX_BOUNDARIES) {
      return;
    }
    if (high - low <= 1n) {
      boundaries.push(low, high);
      return;
    }
    // Small inputs have their boundaries near zero, so a wide range is split near its geometric mean, not in half.
    const isWide = low >= 0n && high > 16n * (low + 1n);
    const middle = isWide ? (low + 1n) << (BigInt((high / (low + 1n)).toString(2).length) / 2n) : (low + high) / 2n;
    const answer = await answerAt(middle);
    await search(low, lowAnswer, middle, answer);
    await search(middle, answer, high, highAnswer);
  };
  const zeroAnswer = await answerAt(0n);
  await search(0n, zeroAnswer, max, await answerAt(max));
  await search(min, await answerAt(min), 0n, zeroAnswer);
  return boundaries;
};
