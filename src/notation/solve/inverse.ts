// Works backward from the range that a result must be in to the range of one operand.
import { add, divideDown, divideUp, greatest, type Int, least, multiply, type Range, subtract } from '../exact.js';
import type { Sign } from '../field.js';

const factorRange = (product: Range, factor: Range): Range | undefined => {
  const isNonZero = product.min > 0 || product.max < 0;
  const min = isNonZero && factor.min === 0 ? 1 : factor.min;
  const max = isNonZero && factor.max === 0 ? -1 : factor.max;
  if (min > max || (min <= 0 && max >= 0)) {
    return undefined;
  }
  // A quotient is farthest from zero where the factor is nearest to it.
  const [nearer, farther] = min > 0 ? [min, max] : [max, min];
  const [low, high] = min > 0 ? [product.min, product.max] : [product.max, product.min];
  return {
    min: divideUp(low, low < 0 === min > 0 ? nearer : farther),
    max: divideDown(high, high > 0 === min > 0 ? nearer : farther),
  };
};

const dividendRange = ({ min, max }: Range, divisor: Range): Range => ({
  min: min > 0 ? multiply(min, divisor.min) : add(multiply(subtract(min, 1), divisor.max), 1),
  max: max < 0 ? multiply(max, divisor.min) : subtract(multiply(add(max, 1), divisor.max), 1),
});

export interface Operand {
  readonly operator: string;
  readonly isLeft: boolean;
  /** The operand's range so far. */
  readonly own: Range;
  readonly other: Range;
}

/** Contains every value of an operand that can give a result in `result`. Undefined if the operator has no inverse. */
export const operandRange = (result: Range, { operator, isLeft, own, other }: Operand): Range | undefined => {
  switch (operator) {
    case '+':
      return { min: subtract(result.min, other.max), max: subtract(result.max, other.min) };
    case '-':
      return isLeft
        ? { min: add(result.min, other.min), max: add(result.max, other.max) }
        : { min: subtract(other.min, result.max), max: subtract(other.max, result.min) };
    case '*':
      return factorRange(result, other);
    case '/':
      return isLeft && other.min > 0 ? dividendRange(result, other) : undefined;
    case 'min':
      return { min: result.min, max: other.min > result.max ? result.max : greatest(own.max, result.min) };
    case 'max':
      return { min: other.max < result.min ? result.min : least(own.min, result.max), max: result.max };
    default:
      return undefined;
  }
};

/** Contains every value of `own` that can stand in the relation `sign` to a value of `other`. It may be empty. */
export const sideRange = (own: Range, sign: Sign, other: Range): Range => {
  switch (sign) {
    case '<':
    case '<=':
      return { min: own.min, max: subtract(other.max, Number(sign === '<')) };
    case '>':
    case '>=':
      return { min: add(other.min, Number(sign === '>')), max: own.max };
    case '==':
      return other;
    default: {
      const isExcluded = (value: Int): boolean => other.min === value && other.max === value;
      return { min: add(own.min, Number(isExcluded(own.min))), max: subtract(own.max, Number(isExcluded(own.max))) };
    }
  }
};
