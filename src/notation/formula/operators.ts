// The operators of expressions and conditions, and interval arithmetic for the range of each result.
import { required } from '../../support/required.js';
import {
  add,
  divide,
  gcd,
  greatest,
  type Int,
  isHugePower,
  least,
  maxAbsolute,
  multiply,
  negate,
  power,
  type Range,
  remainder,
  subtract,
} from '../exact.js';
import type { Sign } from '../field.js';
import { MAX_BITS } from '../limits.js';

export interface Operator {
  apply(a: Int, b: Int): Int;
  /** A range that holds every result, or else the reason why the operation is refused. */
  range(a: Range, b: Range): Range | string;
}

export const TOO_LARGE = `this can pass 2^${MAX_BITS}, the limit for a step of an expression.`;
const BY_ZERO = 'this divides by zero.';

const rangeAround = (results: readonly Int[]): Range => ({ min: results.reduce(least), max: results.reduce(greatest) });

/** For an operation whose extremes are at the bounds of its operands. */
const rangeFromBounds = (apply: Operator['apply'], a: Range, b: Range): Range =>
  rangeAround([apply(a.min, b.min), apply(a.min, b.max), apply(a.max, b.min), apply(a.max, b.max)]);

const monotonic = (apply: Operator['apply']): Operator => ({ apply, range: (a, b) => rangeFromBounds(apply, a, b) });

export const productRange = (a: Range, b: Range): Range => rangeFromBounds(multiply, a, b);

const quotientRange = (a: Range, b: Range): Range | string => {
  const divisors = [b.min, b.max, -1, 1].filter((divisor) => divisor !== 0 && divisor >= b.min && divisor <= b.max);
  return divisors.length === 0
    ? BY_ZERO
    : rangeAround(divisors.flatMap((by) => [divide(a.min, by), divide(a.max, by)]));
};

const remainderRange = (a: Range, b: Range): Range | string => {
  const max = subtract(maxAbsolute(b), 1);
  return max < 0 ? BY_ZERO : { min: least(0, greatest(a.min, negate(max))), max: greatest(0, least(a.max, max)) };
};

const powerRange = (a: Range, b: Range): Range | string => {
  if (b.max < 0) {
    return 'this power is negative, but only whole numbers can be used.';
  }
  if (isHugePower(maxAbsolute(a), b.max)) {
    return TOO_LARGE;
  }
  const max = greatest(1, power(maxAbsolute(a), b.max));
  return { min: a.min < 0 ? negate(max) : least(power(a.min, greatest(0, b.min)), power(a.min, b.max)), max };
};

const OPERATORS: Readonly<Record<string, Operator>> = {
  '+': monotonic(add),
  '-': monotonic(subtract),
  '*': { apply: multiply, range: productRange },
  '/': { apply: divide, range: quotientRange },
  '%': { apply: remainder, range: remainderRange },
  '^': { apply: power, range: powerRange },
  min: monotonic(least),
  max: monotonic(greatest),
  gcd: { apply: gcd, range: (a, b) => ({ min: 0, max: greatest(maxAbsolute(a), maxAbsolute(b)) }) },
};

export const operatorNamed = (name: string): Operator => required(OPERATORS[name], name);

export const absoluteRange = (range: Range): Range => ({
  min: greatest(0, greatest(range.min, negate(range.max))),
  max: maxAbsolute(range),
});

export const COMPARISONS: Readonly<Record<Sign, <Item extends Int | string>(a: Item, b: Item) => boolean>> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
};

export const isSign = (text: string): text is Sign => Object.hasOwn(COMPARISONS, text);

/** The sign that holds exactly where a sign does not. */
export const NEGATED: Readonly<Record<Sign, Sign>> = {
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
  '==': '!=',
  '!=': '==',
};

/** The sign for the same comparison with its sides exchanged. */
export const MIRRORED: Readonly<Record<Sign, Sign>> = {
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
  '==': '==',
  '!=': '!=',
};
