// Distributions of numbers that arithmetic treats specially.
import { add, clamp, divide, greatest, type Int, multiply, negate, subtract } from '../../exact.js';
import type { Random } from '../../random.js';
import { between, type Distribution, magnitudes } from '../distributions.js';

/** `below` gives a special number from 1 up to `limit`. Half of the time, the limit is the bound itself. */
const special =
  (create: (random: Random) => (limit: Int) => Int): Distribution =>
  (random) => {
    const below = create(random);
    const anyMagnitude = magnitudes(random);
    return (low, high, index, length) => {
      const isNegative = low < 0 && (high <= 0 || random.chance(0.5));
      const bound = greatest(1, isNegative ? negate(low) : high);
      const number = below(random.chance(0.5) ? bound : anyMagnitude(1, bound, index, length));
      const value = isNegative ? negate(number) : number;
      return value < low ? between(random, low, high) : clamp(value, low, high);
    };
  };

/** Multiplies by the next factor for as long as the product stays within `limit`. */
const productUpTo = (limit: Int, nextFactor: () => number): Int => {
  let product: Int = 1;
  for (let next: Int = nextFactor(); next <= limit; next = multiply(next, nextFactor())) {
    product = next;
  }
  return product;
};

/** A power of 2 or of 10, or one off. */
export const nearPowers: Distribution = special((random) => {
  const base = random.pick([2, 2, 10]);
  return (limit) =>
    add(
      productUpTo(limit, () => base),
      random.int(-1, 1),
    );
});

const SMALL_FACTORS = [2, 2, 2, 2, 3, 3, 3, 5, 5, 7, 11, 13, 17, 19];

export const manyDivisors: Distribution = special(
  (random) => (limit) => productUpTo(limit, () => random.pick(SMALL_FACTORS)),
);

/** A square, or one off. */
export const nearSquares: Distribution = special((random) => (limit) => {
  const root = BigInt(Math.floor(Math.sqrt(Number(limit))));
  const nearRoot = subtract(root, between(random, 0, divide(root, 100)));
  return add(multiply(nearRoot, nearRoot), random.int(-1, 1));
});

/** Multiples of one number, which may be a modulus that problems often use. */
export const multiples: Distribution = (random) => {
  const wanted = random.pick([2, 6, 10, random.int(3, 1000), 998_244_353, 1_000_000_007]);
  return (low, high) => {
    const step = wanted <= subtract(high, low) ? wanted : 2;
    return clamp(multiply(divide(between(random, low, high), step), step), low, high);
  };
};
