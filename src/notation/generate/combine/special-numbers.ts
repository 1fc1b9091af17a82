// Distributions of numbers that arithmetic treats specially.
import { add, clamp, divide, exact, greatest, type Int, least, multiply, negate, subtract } from '../../exact.js';
import { MAX_TESTED, primeAtMost } from '../../kinds/prime/primality.js';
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

const rootOf = (limit: Int): Int => exact(BigInt(Math.floor(Math.sqrt(Number(limit)))));

const justBelow = (random: Random, limit: Int): Int => subtract(limit, between(random, 0, divide(limit, 100)));

/** A square, or one off. */
export const nearSquares: Distribution = special((random) => (limit) => {
  const root = justBelow(random, rootOf(limit));
  return add(multiply(root, root), random.int(-1, 1));
});

/** Primes are slow to find, so a long list repeats this many. */
const MAX_PRIMES = 50;

/** A prime, or a product of two primes near its root. Trial division takes longest on these. */
export const fewDivisors: Distribution = special((random) => {
  const primeBelow = (limit: Int): Int => primeAtMost(justBelow(random, least(limit, MAX_TESTED)));
  const found: Int[] = [];
  return (limit) => {
    if (found.length === MAX_PRIMES) {
      return random.pick(found);
    }
    const root = rootOf(limit);
    const number = random.chance(0.5) ? primeBelow(limit) : multiply(primeBelow(root), primeBelow(root));
    found.push(number);
    return number;
  };
});

/** Multiples of one number, which may be a modulus that problems often use. */
export const multiples: Distribution = (random) => {
  const wanted = random.pick([2, 6, 10, random.int(3, 1000), 998_244_353, 1_000_000_007]);
  return (low, high) => {
    const step = wanted <= subtract(high, low) ? wanted : 2;
    return clamp(multiply(divide(between(random, low, high), step), step), low, high);
  };
};
