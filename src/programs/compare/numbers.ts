import { itemAt } from '../../support/required.js';
import { isDigit } from './scan.js';

const PLUS = 0x2b;
export const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

/** A double holds every integer of this many digits. */
const EXACT_DIGITS = 15;

const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Longer than any double written out in full. */
const MAX_REAL_BYTES = 4096;

/** Whether the bytes are an integer in its one plain form: no plus sign, no leading zero, no `-0`. */
export const isPlainInteger = (bytes: Buffer, start: number, end: number): boolean => {
  const first = bytes[start] === MINUS ? start + 1 : start;
  if (first >= end || (bytes[first] === ZERO && end - start > 1)) {
    return false;
  }
  let at = first;
  while (at < end && isDigit(bytes[at])) {
    at++;
  }
  return at === end;
};

const NOT_INTEGER_REASONS: readonly (readonly [RegExp, string])[] = [
  [/^\+\d+$/, 'has a plus sign'],
  [/^-0$/, 'is zero with a minus sign'],
  [/^-?0\d+$/, 'has a leading zero'],
  [/^[+-]?0x[\da-f]+$/i, 'is hexadecimal'],
  [/^[+-]?[\d.]+e[+-]?\d+$/i, 'has an exponent'],
  [/^[+-]?\d*\.\d+$|^[+-]?\d+\.$/, 'has a decimal point'],
  [/^-?\d+\D/, 'has other characters after its digits'],
];

/** Why a token is not a plain integer, to follow "which". */
export const whyNotInteger = (bytes: Buffer, start: number, end: number): string => {
  const text = bytes.toString('latin1', start, Math.min(end, start + 200));
  return NOT_INTEGER_REASONS.find(([pattern]) => pattern.test(text))?.[1] ?? 'is not an integer';
};

/** The slow way, for a number with an exponent or many digits. */
const parseLongReal = (bytes: Buffer, start: number, end: number): number => {
  const text = end - start > MAX_REAL_BYTES ? '' : bytes.toString('latin1', start, end);
  const value = DECIMAL.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : Number.NaN;
};

/** The value of a finite decimal number, such as `-1.5` or `2e-3`. Anything else is NaN. */
export const parseReal = (bytes: Buffer, start: number, end: number): number => {
  const first = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
  let mantissa = 0;
  let point = -1;
  for (let at = first; at < end; at++) {
    const byte = bytes[at];
    if (isDigit(byte)) {
      mantissa = mantissa * 10 + (byte - ZERO);
    } else if (byte === POINT && point < 0) {
      point = at;
    } else {
      return parseLongReal(bytes, start, end);
    }
  }
  const digits = point < 0 ? end - first : end - first - 1;
  if (digits <= 0 || digits > EXACT_DIGITS) {
    return parseLongReal(bytes, start, end);
  }
  // Both operands are exact, so the quotient is the correctly rounded value, and no string was made.
  const value = point < 0 ? mantissa : mantissa / itemAt(POWERS_OF_TEN, end - point - 1);
  return bytes[start] === MINUS ? -value : value;
};
