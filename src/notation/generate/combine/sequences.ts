// Distributions that give an array or a column a shape.
import { itemAt } from '../../../support/required.js';
import { add, clamp, divide, greatest, type Int, multiply, remainder, subtract } from '../../exact.js';
import {
  allEqual,
  ascending,
  between,
  type Distribution,
  descending,
  maximum,
  minimum,
  uniform,
} from '../distributions.js';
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

/** An arithmetic progression that starts again when it leaves the range. */
export const progression: Distribution = (random) => {
  const isFalling = random.chance(0.3);
  const isDense = random.chance(0.5);
  return (low, high, index, length) => {
    const values = add(subtract(high, low), 1);
    const distance = remainder(multiply(index, isDense ? 1 : greatest(1, divide(values, length))), values);
    return isFalling ? subtract(high, distance) : add(low, distance);
  };
};

/** Each number is about the sum of the two before it, or of all before it, until that passes the bound. */
export const exponential: Distribution = (random) => {
  const isDoubling = random.chance(0.5);
  let before: Int = 1;
  let value: Int = 1;
  return (low, high, index) => {
    const next = add(value, isDoubling ? value : before);
    const start = clamp(1, low, high);
    [before, value] = index === 0 || next > high || next < 1 ? [start, start] : [value, next];
    return clamp(value, low, high);
  };
};

/** One distribution for a first part and another for the rest, as in a long prefix of zeros. */
export const twoParts: Distribution = (random) => {
  const parts = random.shuffle([minimum, maximum, uniform, uniform, ascending, descending, allEqual]);
  const [first, second] = [itemAt(parts, 0)(random), itemAt(parts, 1)(random)];
  const share = random.pick([0.5, random.fraction()]);
  return (low, high, index, length) => {
    const split = Math.ceil(share * length);
    return index < split ? first(low, high, index, split) : second(low, high, index - split, length - split);
  };
};

/**
 * For a field that names an earlier round. The first half of the rounds make one chain, and the rest jump between its
 * two ends.
 */
export const chainThenEnds: Distribution = () => (low, high, index, length) => {
  const pastChain = index - (length >> 1);
  return pastChain > 0 && index % 2 === 1 ? low : greatest(low, subtract(high, Math.max(0, pastChain)));
};
