// Distributions that give an array or a column a shape.
import { add, clamp, type Int } from '../../exact.js';
import { allEqual, ascending, between, type Distribution, maximum, minimum, uniform } from '../distributions.js';
import type { CaseDistribution } from './case-context.js';

/** Sorted numbers, put in the order that `rankAt` gives. */
export const ranked =
  (rankAt: (index: number, length: number) => number): Distribution =>
  (random) => {
    const source = ascending(random);
    return (low, high, index, length) => source(low, high, rankAt(index, length), length);
  };

const mountainRank = (index: number, length: number): number => Math.min(2 * index, 2 * (length - index) - 1);

export const mountain: Distribution = ranked(mountainRank);

export const valley: Distribution = ranked((index, length) => length - 1 - mountainRank(index, length));

/** Low and high in turn, closing in on the middle. */
export const zigzag: Distribution = ranked((index, length) => (index % 2 === 0 ? index / 2 : length - (index + 1) / 2));

export const alternating: Distribution = () => (low, high, index) => (index % 2 === 0 ? low : high);

/** Numbers from one of `usual`, and from `unusual` at one of the `rates`. */
const mostly =
  (usual: readonly Distribution[], unusual: Distribution, rates: readonly number[]): Distribution =>
  (random) => {
    const usualSource = random.pick(usual)(random);
    const unusualSource = unusual(random);
    const rate = random.pick(rates);
    return (low, high, index, length) => {
      const isUnusual = random.chance(Math.max(rate, 1 / (length + 3)));
      return (isUnusual ? unusualSource : usualSource)(low, high, index, length);
    };
  };

export const nearlySorted: Distribution = mostly([ascending], uniform, [0, 0.05]);

/** One value is much more common than the others, as a free cell is in a maze. */
export const biased: Distribution = mostly([minimum, maximum, allEqual], uniform, [0, 0.02, 0.1, 0.3, 0.6]);

/** Runs of equal numbers. */
export const runs: Distribution = (random) => {
  let value: Int = 0;
  let left = 0;
  return (low, high, _index, length) => {
    if (left-- === 0) {
      value = between(random, low, high);
      left = random.int(0, Math.ceil(2 * Math.sqrt(length)));
    }
    return clamp(value, low, high);
  };
};

/** Near the number before, of whichever field: a random walk in an array, and near ties in a row. */
export const nearPrevious: CaseDistribution = (random, context) => (low, high) => {
  const value = add(context.previous, random.int(-2, 2));
  return value >= low && value <= high ? value : between(random, low, high);
};
