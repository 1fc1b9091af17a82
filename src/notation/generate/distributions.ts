// The distributions from which derived families draw their numbers.
import {
  add,
  bitLength,
  clamp,
  divide,
  exact,
  type Int,
  least,
  multiply,
  negate,
  powerOfTwo,
  subtract,
} from '../exact.js';
import type { Random } from '../random.js';

/** Gives a field's number at `index` of `length`. The bounds may differ from call to call. */
export type NumberSource = (low: Int, high: Int, index: number, length: number) => Int;

/** Called once for each field of an input, so that a source can keep state, such as a pool of values. */
export type Distribution = (random: Random) => NumberSource;

/** Uniform from `low` to `high`, both included. */
export const between = (random: Random, low: Int, high: Int): Int =>
  typeof low === 'number' && typeof high === 'number'
    ? random.int(low, high)
    : exact(random.bigint(BigInt(low), BigInt(high)));

/** Uniform within `radius` of the value nearest zero. */
const nearZero = (random: Random, low: Int, high: Int, radius: Int): Int => {
  const centre = clamp(0, low, high);
  return between(random, clamp(subtract(centre, radius), low, high), clamp(add(centre, radius), low, high));
};

export const minimum: Distribution = () => (low) => low;

export const maximum: Distribution = () => (_low, high) => high;

export const uniform: Distribution = (random) => (low, high) => between(random, low, high);

export const extremes: Distribution = (random) => (low, high) => (random.chance(0.5) ? low : high);

const fromPool = (random: Random, poolSize: number): NumberSource => {
  const pool: Int[] = [];
  return (low, high) => {
    const slot = random.int(0, poolSize - 1);
    pool[slot] ??= between(random, low, high);
    return clamp(pool[slot], low, high);
  };
};

export const allEqual: Distribution = (random) => fromPool(random, 1);

export const fewDistinct: Distribution = (random) => fromPool(random, random.int(2, 3));

/** Each number comes from its own slice of the range, so no sort is needed. */
export const ascending: Distribution = (random) => (low, high, index, length) => {
  const width = subtract(high, low);
  return add(low, divide(add(multiply(add(width, 1), index), between(random, 0, width)), length));
};

export const descending: Distribution = (random) => {
  const source = ascending(random);
  return (low, high, index, length) => source(low, high, length - 1 - index, length);
};

/** Every order of magnitude is equally likely, on either side of the value nearest zero. */
export const magnitudes: Distribution = (random) => {
  // `bitLength` is slow, and the bounds seldom change between calls.
  const below = { width: 0 as Int, bits: 0 };
  const above = { width: 0 as Int, bits: 0 };
  return (low, high) => {
    const centre = clamp(0, low, high);
    const isBelow = centre === high || (centre > low && random.chance(0.5));
    const width = isBelow ? subtract(centre, low) : subtract(high, centre);
    const cached = isBelow ? below : above;
    if (cached.width !== width) {
      cached.width = width;
      cached.bits = bitLength(width);
    }
    const bits = random.int(0, cached.bits);
    const distance =
      bits === 0 ? 0 : between(random, powerOfTwo(bits - 1), least(width, subtract(powerOfTwo(bits), 1)));
    return add(centre, isBelow ? negate(distance) : distance);
  };
};

export const within =
  (radius: number): Distribution =>
  (random) =>
  (low, high) =>
    nearZero(random, low, high, radius);

/** Gives ties and near ties. */
export const smallValues: Distribution = within(4);

/** One number at one bound and the rest at the other. */
export const outlier: Distribution = (random) => {
  const position = random.fraction();
  const isOutlierHigh = random.chance(0.5);
  return (low, high, index, length) => {
    const isOutlier = index === Math.floor(position * length);
    return isOutlier === isOutlierHigh ? high : low;
  };
};

/** Where 32-bit and 64-bit integers overflow and doubles lose precision, and the square roots of those. */
const TYPE_LIMITS = [46_341, 65_536, 2 ** 31, 2 ** 32, 94_906_266, 3_037_000_500, 2n ** 53n, 2n ** 62n];

const SIGNED_TYPE_LIMITS = TYPE_LIMITS.flatMap((limit) => [limit, negate(limit)]);

export const nearOverflow: Distribution = (random) => (low, high) => {
  const limits = SIGNED_TYPE_LIMITS.filter((limit) => limit >= low && limit <= high);
  return limits.length === 0
    ? between(random, low, high)
    : clamp(add(random.pick(limits), random.int(-1, 1)), low, high);
};

/** Within a tenth of the range from one bound, so that sums are as large as they get but not round numbers. */
export const nearBound: Distribution = (random) => {
  const isHigh = random.chance(0.5);
  return (low, high) => {
    const distance = between(random, 0, divide(subtract(high, low), 10));
    return isHigh ? subtract(high, distance) : add(low, distance);
  };
};

/** Each field gets a scale of its own, since a problem's guarantee often lets one be large only if another is small. */
export const randomScale: Distribution = (random) => {
  const radius = powerOfTwo(random.pick([64, 64, random.int(1, 10), random.int(1, 20)]));
  return (low, high) => nearZero(random, low, high, radius);
};
