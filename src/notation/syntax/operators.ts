import {
  absolute,
  add,
  divide,
  greatest,
  type Int,
  isHugePower,
  least,
  multiply,
  negate,
  power,
  type Range,
  remainder,
  subtract,
} from '../exact.js';
import { MAX_BITS } from '../limits.js';

export interface Operator {
  apply(a: Int, b: Int): Int;
  /** A range that holds every result, or else the reason why the operation is refused. */
  range(a: Range, b: Range): Range | string;
}

export const TOO_LARGE = `this can pass 2^${MAX_BITS}, the limit for a step of an expression.`;
const BY_ZERO = 'this divides by zero.';

const hull = (results: readonly Int[]): Range => ({ min: results.reduce(least), max: results.reduce(greatest) });

export const reach = ({ min, max }: Range): Int => greatest(absolute(min), absolute(max));

const cornered = (apply: Operator['apply']): Operator => ({
  apply,
  range: (a: Range, b: Range): Range =>
    hull([apply(a.min, b.min), apply(a.min, b.max), apply(a.max, b.min), apply(a.max, b.max)]),
});

const quotientRange = (a: Range, b: Range): Range | string => {
  const divisors = [b.min, b.max, -1, 1].filter((divisor) => divisor !== 0 && divisor >= b.min && divisor <= b.max);
  return divisors.length === 0 ? BY_ZERO : hull(divisors.flatMap((by) => [divide(a.min, by), divide(a.max, by)]));
};

const remainderRange = (a: Range, b: Range): Range | string => {
  const most = subtract(reach(b), 1);
  return most < 0 ? BY_ZERO : { min: least(0, greatest(a.min, negate(most))), max: greatest(0, least(a.max, most)) };
};

const powerRange = (a: Range, b: Range): Range | string => {
  if (b.max < 0) {
    return 'this power is negative, but only whole numbers can be used.';
  }
  if (isHugePower(reach(a), b.max)) {
    return TOO_LARGE;
  }
  const most = greatest(1, power(reach(a), b.max));
  return { min: a.min < 0 ? negate(most) : least(power(a.min, greatest(0, b.min)), power(a.min, b.max)), max: most };
};

export const OPERATORS: Readonly<Record<string, Operator>> = {
  '+': cornered(add),
  '-': cornered(subtract),
  '*': cornered(multiply),
  '/': { apply: divide, range: quotientRange },
  '%': { apply: remainder, range: remainderRange },
  '^': { apply: power, range: powerRange },
  min: cornered(least),
  max: cornered(greatest),
};

export const COMPARISONS: Readonly<Record<string, (a: Int, b: Int) => boolean>> = {
  '<': (a: Int, b: Int): boolean => a < b,
  '<=': (a: Int, b: Int): boolean => a <= b,
  '>': (a: Int, b: Int): boolean => a > b,
  '>=': (a: Int, b: Int): boolean => a >= b,
  '==': (a: Int, b: Int): boolean => a === b,
  '!=': (a: Int, b: Int): boolean => a !== b,
};
