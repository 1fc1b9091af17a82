// Exact integer arithmetic that stays with plain numbers for as long as they are exact.
import { InputError } from './errors.js';
import { MAX_BITS } from './limits.js';

/** Arithmetic here returns a `number` if the result is a safe integer, so results compare with `===`. */
export type Int = number | bigint;

export interface Range {
  min: Int;
  max: Int;
}

export const INT64: Range = { min: -(2n ** 63n), max: 2n ** 63n - 1n };

const { isSafeInteger } = Number;

/** `value` as a `number` if it is a safe integer, and else as a bigint. */
export const exact = (value: Int): Int => (isSafeInteger(Number(value)) ? Number(value) + 0 : BigInt(value));

/** `value` as a bigint if `original` is one, since a field holds all its numbers as one type. */
export const sameTypeAs = (original: unknown, value: Int): Int =>
  typeof original === 'bigint' ? BigInt(value) : exact(value);

export const compare = (a: Int, b: Int): number => {
  if (a < b) {
    return -1;
  }
  return a > b ? 1 : 0;
};

export const least = (a: Int, b: Int): Int => (b < a ? b : a);

export const greatest = (a: Int, b: Int): Int => (b > a ? b : a);

export const clamp = (value: Int, min: Int, max: Int): Int => least(greatest(value, min), max);

export const add = (a: Int, b: Int): Int =>
  typeof a === 'number' && typeof b === 'number' && isSafeInteger(a + b) ? a + b : exact(BigInt(a) + BigInt(b));

export const negate = (a: Int): Int => (a === 0 ? 0 : -a);

export const absolute = (a: Int): Int => (a < 0 ? -a : a);

export const subtract = (a: Int, b: Int): Int => add(a, negate(b));

// Adding zero turns -0 into 0.
export const multiply = (a: Int, b: Int): Int =>
  typeof a === 'number' && typeof b === 'number' && isSafeInteger(a * b) ? a * b + 0 : exact(BigInt(a) * BigInt(b));

/** The result has the sign of `a`, as in C. */
export const remainder = (a: Int, b: Int): Int => {
  if (b === 0) {
    throw new InputError('the notation divides by zero on this input');
  }
  return typeof a === 'number' && typeof b === 'number' ? (a % b) + 0 : exact(BigInt(a) % BigInt(b));
};

/** Rounds toward zero, as in C. */
export const divide = (a: Int, b: Int): Int => {
  const whole = subtract(a, remainder(a, b));
  return typeof whole === 'number' && typeof b === 'number' ? whole / b + 0 : exact(BigInt(whole) / BigInt(b));
};

export const divideDown = (a: Int, b: Int): Int =>
  subtract(divide(a, b), remainder(a, b) !== 0 && a < 0 !== b < 0 ? 1 : 0);

export const divideUp = (a: Int, b: Int): Int => negate(divideDown(negate(a), b));

export const gcd = (a: Int, b: Int): Int => (b === 0 ? absolute(a) : gcd(b, remainder(a, b)));

export const bitLength = (a: Int): number => (a === 0 ? 0 : absolute(a).toString(2).length);

export const only = (value: Int): Range => ({ min: value, max: value });

export const isEmpty = ({ min, max }: Range): boolean => min > max;

export const contains = ({ min, max }: Range, value: Int): boolean => min <= value && value <= max;

/** The result may be empty. */
export const intersect = (a: Range, b: Range): Range => ({ min: greatest(a.min, b.min), max: least(a.max, b.max) });

export const maxAbsolute = ({ min, max }: Range): Int => greatest(absolute(min), absolute(max));

const POWERS_OF_TWO = Array.from({ length: 65 }, (_, bits) => exact(1n << BigInt(bits)));

export const powerOfTwo = (bits: number): Int => POWERS_OF_TWO[bits] ?? 1n << BigInt(bits);

/** Whether the power is sure to have more than MAX_BITS bits, found without computing the power. */
export const isHugePower = (base: Int, exponent: Int): boolean =>
  absolute(base) > 1 && (bitLength(base) - 1) * Number(exponent) > MAX_BITS;

export const power = (base: Int, exponent: Int): Int => {
  if (exponent === 2 && typeof base === 'number') {
    return multiply(base, base);
  }
  if (exponent < 0 || isHugePower(base, exponent)) {
    throw new InputError(`the notation takes a ${exponent < 0 ? 'negative' : 'huge'} power on this input`);
  }
  // Only the parity of the exponent matters to -1, 0 and 1.
  const steps = absolute(base) <= 1 && exponent > 2 ? add(2, remainder(exponent, 2)) : exponent;
  return exact(BigInt(base) ** BigInt(steps));
};
