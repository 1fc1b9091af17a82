import { add, bitLength, clamp, divide, exact, type Int, least, multiply, negate, subtract } from '../exact.js';
import type { Random } from '../random.js';

/** Gives a field's number at `index` of `length`. The bounds may differ from call to call. */
export type Source = (low: Int, high: Int, index: number, length: number) => Int;

/** A pattern for the numbers of an input. It starts one source for each field. */
export type Shape = (random: Random) => Source;

export const between = (random: Random, low: Int, high: Int): Int =>
  typeof low === 'number' && typeof high === 'number'
    ? random.int(low, high)
    : exact(random.bigint(BigInt(low), BigInt(high)));

/** 2 to the power of each index. */
export const POWERS_OF_TWO: readonly Int[] = Array.from({ length: 65 }, (_, bits) => exact(1n << BigInt(bits)));

export const minimum: Shape = () => (low) => low;

export const maximum: Shape = () => (_low, high) => high;

export const uniform: Shape = (random) => (low, high) => between(random, low, high);

export const extremes: Shape = (random) => (low, high) => (random.chance(0.5) ? low : high);

const pooled =
  (count: number): Shape =>
  (random) => {
    const pool: Int[] = [];
    return (low, high) => {
      const slot = random.int(0, count - 1);
      pool[slot] ??= between(random, low, high);
      return clamp(pool[slot], low, high);
    };
  };

export const equal: Shape = pooled(1);

export const fewDistinct: Shape = (random) => pooled(random.int(2, 3))(random);

/** Each number comes from its own slice of the range, so no sort is needed. */
export const ascending: Shape = (random) => (low, high, index, length) => {
  const width = subtract(high, low);
  return add(low, divide(add(multiply(add(width, 1), index), between(random, 0, width)), length));
};

export const descending: Shape = (random) => {
  const source = ascending(random);
  return (low, high, index, length) => source(low, high, length - 1 - index, length);
};

/** Every order of magnitude is equally likely, on either side of the value nearest zero. */
export const magnitudes: Shape = (random) => {
  const widest = new Map<boolean, { room: Int; bits: number }>();
  return (low, high) => {
    const anchor = clamp(0, low, high);
    const isDown = anchor === high || (anchor > low && random.chance(0.5));
    const room = isDown ? subtract(anchor, low) : subtract(high, anchor);
    if (widest.get(isDown)?.room !== room) {
      widest.set(isDown, { room, bits: bitLength(room) });
    }
    const bits = random.int(0, widest.get(isDown)!.bits);
    const step = bits && between(random, POWERS_OF_TWO[bits - 1]!, least(room, subtract(POWERS_OF_TWO[bits]!, 1)));
    return add(anchor, isDown ? negate(step) : step);
  };
};

/** Ties and near ties, around the value nearest zero. */
export const smallValues: Shape = (random) => (low, high) => {
  const anchor = clamp(0, low, high);
  return between(random, clamp(subtract(anchor, 4), low, high), clamp(add(anchor, 4), low, high));
};

/** One number at one bound and the rest at the other. */
export const outlier: Shape = (random) => {
  const [place, isHigh] = [random.fraction(), random.chance(0.5)];
  return (low, high, index, length) => ((index === Math.floor(place * length)) === isHigh ? high : low);
};

/** Where 32-bit and 64-bit integers and doubles give out, and the square roots of those. */
const BRINKS: readonly Int[] = [46_341, 65_536, 2 ** 31, 2 ** 32, 94_906_266, 3_037_000_500, 2n ** 53n, 2n ** 62n];

export const overflowing: Shape = (random) => {
  const signed = BRINKS.flatMap((brink) => [brink, negate(brink)]);
  return (low, high) => {
    const brinks = signed.filter((brink) => brink >= low && brink <= high);
    return brinks.length === 0
      ? between(random, low, high)
      : clamp(add(random.pick(brinks), random.int(-1, 1)), low, high);
  };
};
