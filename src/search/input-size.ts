import { isDigit } from '../programs/compare/scan.js';

/** How much work an input may be for a brute force, read off its bytes. */
export interface InputSize {
  /** One for each number, and one for each character of anything else. */
  weight: number;
  /** The most digits that a number has before its point. */
  digits: number;
}

const MAX_DIGITS = 19;
const SPACE = 0x20;
const MINUS = 0x2d;
const POINT = 0x2e;

export const sizeOfInput = (input: Buffer): InputSize => {
  const byteAt = (at: number): number => input[at] ?? SPACE;
  let weight = 0;
  let digits = 0;
  for (let at = 0; at < input.length; at++) {
    const tokenStart = at;
    const digitsStart = byteAt(at) === MINUS ? ++at : at;
    while (isDigit(byteAt(at))) {
      at++;
    }
    const count = at - digitsStart;
    const isNumber = count > 0 && count <= MAX_DIGITS && (byteAt(at) <= SPACE || byteAt(at) === POINT);
    while (byteAt(at) > SPACE) {
      at++;
    }
    weight += isNumber ? 1 : at - tokenStart;
    digits = isNumber ? Math.max(digits, count) : digits;
  }
  return { weight, digits };
};
