// Scores of many shapes, with x on a value where the answer changes, or one either side of it.
import type { Family, Generator, Random } from 'assize';
import type { Olympiad } from '../../problems/olympiad/input.js';
import { listOf } from '../shared/lists.js';
import { type Count, type Days, defineFamily, findThreshold, MAX_N, MAX_SCORE } from './helpers.js';

type Shape = (random: Random, n: number) => Days;

const uniform: Shape = (random, n) => ({ a: random.ints(n, 0, MAX_SCORE), b: random.ints(n, 0, MAX_SCORE) });

/** About as many values as contestants: ties and near misses everywhere. */
const dense: Shape = (random, n) => ({ a: random.ints(n, 0, n), b: random.ints(n, 0, n) });

const fewValues: Shape = (random, n) => {
  const drawDay = (): number[] => {
    const values = random.ints(random.int(2, 5), 0, MAX_SCORE);
    return listOf(n, () => random.pick(values));
  };
  return { a: drawDay(), b: drawDay() };
};

/** One day is skewed towards 0 and the other towards the top. */
const skewed: Shape = (random, n) => {
  const low = listOf(n, () => random.magnitude(0, MAX_SCORE));
  const high = listOf(n, () => MAX_SCORE - random.magnitude(0, MAX_SCORE));
  return random.chance(0.5) ? { a: low, b: high } : { a: high, b: low };
};

const nearTop: Shape = (random, n) => {
  const least = MAX_SCORE - Math.ceil(n / 4);
  return { a: random.ints(n, least, MAX_SCORE), b: random.ints(n, least, MAX_SCORE) };
};

const everyone: Count = (_, n) => n;
const few: Count = (random, n) => random.int(1, Math.ceil(Math.sqrt(n)));
/** At full size this lies between 2^15 and 2^16. */
const aboutHalf: Count = (random, n) => random.int(Math.ceil((7 * n) / 20), Math.ceil((13 * n) / 20));
/** At full size this lies above 2^16. */
const most: Count = (random, n) => random.int(Math.ceil((7 * n) / 10), Math.ceil((19 * n) / 20));

type Sizes = Record<'below' | 'at' | 'above', number[]>;

const OFFSETS = [
  ['below', -1],
  ['at', 0],
  ['above', 1],
] as const;

const defineAround = (name: string, shape: Shape, target: Count, sizes: Sizes): Family<Olympiad>[] =>
  OFFSETS.map(([side, offset]) =>
    defineFamily(`${name}-x-${side}-threshold`, sizes[side], (random, n) => {
      const days = shape(random, n);
      return { ...days, x: findThreshold(days, target(random, n)) + offset };
    }),
  );

export const thresholdFamilies: Generator<Olympiad> = [
  ...defineAround('uniform-everyone', uniform, everyone, { below: [1], at: [5, MAX_N], above: [2, 100] }),
  ...defineAround('uniform-half', uniform, aboutHalf, { below: [MAX_N - 1], at: [13, 10_001], above: [30] }),
  ...defineAround('uniform-few', uniform, few, { below: [20], at: [700], above: [MAX_N] }),
  ...defineAround('dense', dense, most, { below: [15], at: [3, 6, 60], above: [4, 8, 200, MAX_N] }),
  ...defineAround('few-values', fewValues, most, { below: [9], at: [25, MAX_N], above: [1000] }),
  ...defineAround('skewed', skewed, most, { below: [50], at: [18, MAX_N - 1], above: [5001] }),
  ...defineAround('near-top', nearTop, most, { below: [7], at: [400], above: [33] }),
];
