// Numbers, names and operators as the parser meets them.
import { bitLength, exact, maxAbsolute } from '../exact.js';
import { type Expression, type Field, isInteger } from '../field.js';
import { constant, isConstant, operation } from '../formula/arithmetic.js';
import { operatorNamed, TOO_LARGE } from '../formula/operators.js';
import { createReference, lengthOf, numberAt } from '../formula/references.js';
import { MAX_BITS } from '../limits.js';
import type { Token, Tokens } from './tokens.js';

export { constant };

/** Takes a number. One like `1e-6` is three tokens. */
export const takeNumber = (tokens: Tokens): string => {
  const { text } = tokens.next();
  return /e$/i.test(text) && tokens.accept('-') ? `${text}-${tokens.next().text}` : text;
};

/** `1.5e3` is an integer, and `1.5` and `2.0` are reals. */
export const parseLiteral = (tokens: Tokens): Expression => {
  const token = tokens.peek();
  const [, whole, fraction = '', exponent = '0'] =
    /^(\d+(?:_\d+)*)(?:\.(\d+))?(?:e(-?\d{1,3}))?$/i.exec(takeNumber(tokens)) ?? [];
  if (whole === undefined) {
    return tokens.fail('expected a whole number like 15, 2e5 or 1_000. Write a product with *, as in 2*n.', token);
  }
  const zeros = Number(exponent) - fraction.length;
  const value = exact(BigInt(whole.replaceAll('_', '') + fraction + '0'.repeat(Math.max(0, zeros))));
  return bitLength(value) > MAX_BITS
    ? tokens.fail(TOO_LARGE, token)
    : { ...constant(value, tokens.since(token)), places: zeros < 0 ? -zeros : undefined };
};

/** A single integer, or the length of a single string. */
export const variable = (field: Field): Expression => {
  const reference = createReference({ field, lengths: [] }, [], field.name);
  return isInteger(field) ? numberAt(reference) : { ...lengthOf(reference, field.name), range: field.range };
};

const checkedOperation = (
  tokens: Tokens,
  place: Token,
  [a, operator, b]: readonly [Expression, string, Expression],
  source: string,
): Expression => {
  const range = operatorNamed(operator).range(a.range, b.range);
  if (typeof range === 'string' || bitLength(maxAbsolute(range)) > MAX_BITS) {
    return tokens.fail(typeof range === 'string' ? range : TOO_LARGE, place);
  }
  return operation(a, operator, b, source);
};

const isReal = ({ places }: Expression): boolean => places !== undefined;

/** Beside a real, `n / 2` would look like exact division. */
const refuseDivision = (tokens: Tokens, place: Token, operands: readonly Expression[]): void => {
  if (operands.some((operand) => !isReal(operand) && operand.source.includes('/'))) {
    tokens.fail('"/" drops the remainder, so it cannot go with reals. Multiply both sides by the divisor.', place);
  }
};

/** If either is a real, both as counts of the same decimal place. */
export const inSameUnits = (tokens: Tokens, place: Token, a: Expression, b: Expression): [Expression, Expression] => {
  if (!isReal(a) && !isReal(b)) {
    return [a, b];
  }
  refuseDivision(tokens, place, [a, b]);
  const places = Math.max(a.places ?? 0, b.places ?? 0);
  const scale = (one: Expression): Expression => {
    const zeros = places - (one.places ?? 0);
    if (zeros === 0) {
      return one;
    }
    const factor = checkedOperation(tokens, place, [constant(10), '^', constant(zeros)], `1e${zeros}`);
    return { ...checkedOperation(tokens, place, [one, '*', factor], one.source), places };
  };
  return [scale(a), scale(b)];
};

const combineReals = (tokens: Tokens, operator: Token, a: Expression, b: Expression, source: string): Expression => {
  const apply = (left: Expression, right: Expression, places = 0): Expression =>
    places > MAX_BITS
      ? tokens.fail(TOO_LARGE, operator)
      : { ...checkedOperation(tokens, operator, [left, operator.text, right], source), places };
  switch (operator.text) {
    case '*':
      refuseDivision(tokens, operator, [a, b]);
      return apply(a, b, (a.places ?? 0) + (b.places ?? 0));
    case '^':
      return isReal(b) || !isConstant(b)
        ? tokens.fail('with reals, a power must be a constant whole number, as in x^2.', operator)
        : apply(a, b, (a.places ?? 0) * Number(b.range.max));
    case '/':
      return tokens.fail('"/" is for integers. Multiply both sides by the divisor.', operator);
    case '%':
    case 'gcd':
      return tokens.fail(`"${operator.text}" is for integers, but this has a real.`, operator);
    default: {
      const [left, right] = inSameUnits(tokens, operator, a, b);
      return apply(left, right, left.places);
    }
  }
};

/** Applies a binary operator. `first` is the token where the left operand starts. */
export const combine = (tokens: Tokens, first: Token, operator: Token, a: Expression, b: Expression): Expression =>
  isReal(a) || isReal(b)
    ? combineReals(tokens, operator, a, b, tokens.since(first))
    : checkedOperation(tokens, operator, [a, operator.text, b], tokens.since(first));
