/** How much work an input may be, read off its bytes. */
export interface Measure {
  /** One for each number, and one for each character of anything else. */
  weight: number;
  /** The most digits that a number has before its point. */
  digits: number;
}

const MAX_DIGITS = 19;
const [SPACE, MINUS, POINT, ZERO, NINE] = [0x20, 0x2d, 0x2e, 0x30, 0x39];

export const measure = (input: Buffer): Measure => {
  let [weight, digits] = [0, 0];
  for (let at = 0; at < input.length; at++) {
    const start = at;
    const first = input[at] === MINUS ? ++at : at;
    while (input[at]! >= ZERO && input[at]! <= NINE) {
      at++;
    }
    const run = at - first;
    const isNumber = run > 0 && run <= MAX_DIGITS && (!(input[at]! > SPACE) || input[at] === POINT);
    while (input[at]! > SPACE) {
      at++;
    }
    weight += isNumber ? 1 : at - start;
    digits = isNumber ? Math.max(digits, run) : digits;
  }
  return { weight, digits };
};
