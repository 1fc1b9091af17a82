// Tests numbers below 2^64 for being prime, exactly. Node's own test takes a hundred times as long.
import { add, type Int, subtract } from '../../exact.js';

const SMALL_PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];

/** No composite number below 2^32, or below 2^64, passes the Miller-Rabin test for all of these. */
const BASES_32 = [2, 7, 61];
const BASES_64 = [2n, 325n, 9375n, 28178n, 450775n, 9780504n, 1795265022n];

export const MAX_TESTED = 2n ** 64n - 1n;

/** Arithmetic modulo the number that is tested. */
interface Residues<Residue> {
  one: Residue;
  minusOne: Residue;
  multiply(a: Residue, b: Residue): Residue;
}

/** Below 2^30, the quotient is off by at most one, so the remainder fits in the 32 bits that `imul` keeps. */
const MAX_SMALL = 2 ** 30;

const smallResidues = (modulus: number): Residues<number> => ({
  one: 1,
  minusOne: modulus - 1,
  multiply(a, b) {
    const rest = (Math.imul(a, b) - Math.imul(Math.round((a * b) / modulus), modulus)) | 0;
    return rest < 0 ? rest + modulus : rest;
  },
});

const largeResidues = (modulus: bigint): Residues<bigint> => ({
  one: 1n,
  minusOne: modulus - 1n,
  multiply: (a, b) => (a * b) % modulus,
});

const passesMillerRabin = <Residue extends Int>(residues: Residues<Residue>, bases: readonly Residue[]): boolean => {
  const { one, minusOne, multiply } = residues;
  const bits = minusOne.toString(2);
  const lastOne = bits.lastIndexOf('1');
  return bases.every((base) => {
    let power = one;
    for (let bit = 0; bit <= lastOne; bit++) {
      power = multiply(power, power);
      power = bits[bit] === '1' ? multiply(power, base) : power;
    }
    if (power === one) {
      return true;
    }
    for (let bit = lastOne + 1; bit < bits.length - 1 && power !== minusOne; bit++) {
      power = multiply(power, power);
    }
    return power === minusOne;
  });
};

export const isPrime = (value: Int): boolean => {
  const divides = (prime: number): boolean =>
    typeof value === 'number' ? value % prime === 0 : value % BigInt(prime) === 0n;
  const factor = SMALL_PRIMES.find(divides);
  if (value < 2 || factor !== undefined) {
    return Number(value) === factor;
  }
  return value < MAX_SMALL
    ? passesMillerRabin(smallResidues(Number(value)), BASES_32)
    : passesMillerRabin(largeResidues(BigInt(value)), value < 2 ** 32 ? BASES_32.map(BigInt) : BASES_64);
};

export const primeAtLeast = (value: Int): Int => {
  let prime = value < 2 ? 2 : value;
  while (!isPrime(prime)) {
    prime = add(prime, 1);
  }
  return prime;
};

/** `value` itself if it is below 2. */
export const primeAtMost = (value: Int): Int => {
  let prime = value;
  while (prime > 2 && !isPrime(prime)) {
    prime = subtract(prime, 1);
  }
  return prime;
};
