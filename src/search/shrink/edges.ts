import type { Column } from '../../notation/reduce/columns.js';
import type { Values } from '../../notation/values.js';

const MAX_EDGES = 6;

/**
 * The values of a free field on either side of each place where the answer changes, found by bisection with the
 * reference. Bugs live at those edges, and a step that changes the data moves them in ways that no formula foresees.
 */
export const findEdges = async (
  { range: [min, max] }: Column,
  at: (offset: bigint) => Values | undefined,
  answerOf: (values: Values) => Promise<string | undefined>,
): Promise<bigint[]> => {
  const edges: bigint[] = [];
  const answerAt = async (offset: bigint): Promise<string | undefined> => {
    const values = at(offset);
    return values && answerOf(values);
  };
  const search = async (
    low: bigint,
    lowAnswer: string | undefined,
    high: bigint,
    highAnswer: string | undefined,
  ): Promise<void> => {
    if (lowAnswer === highAnswer || edges.length >= 2 * MAX_EDGES) {
      return;
    }
    if (high - low <= 1n) {
      edges.push(low, high);
      return;
    }
    // Small inputs have their edges near zero, so a wide range is split by digits before it is split in halves.
    const isWide = low >= 0n && high > 16n * (low + 1n);
    const middle = isWide ? (low + 1n) << (BigInt((high / (low + 1n)).toString(2).length) / 2n) : (low + high) / 2n;
    const answer = await answerAt(middle);
    await search(low, lowAnswer, middle, answer);
    await search(middle, answer, high, highAnswer);
  };
  const zero = await answerAt(0n);
  await search(0n, zero, max, await answerAt(max));
  await search(min, await answerAt(min), 0n, zero);
  return edges;
};
