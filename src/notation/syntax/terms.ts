// Compiles the pieces of an expression to closures, and works out the range of each.
import { required } from '../../support/required.js';
import { absolute, bitLength, exact, type Int, maxAbsolute } from '../exact.js';
import { type Expression, type Field, fieldsUsedBy, isInteger } from '../field.js';
import { absoluteRange, OPERATORS, TOO_LARGE } from '../formula/operators.js';
import { createReference, lengthOf, numberAt } from '../formula/references.js';
import { MAX_BITS } from '../limits.js';
import type { Values } from '../values.js';
import type { Token, Tokens } from './tokens.js';

export const constant = (value: Int, source: string): Expression => ({
  source,
  uses: [],
  range: { min: value, max: value },
  evaluate: (): Int => value,
});

export const isConstant = ({ uses }: Expression): boolean => uses.length === 0;

export const literal = (tokens: Tokens, token: Token): Expression => {
  const [, whole, fraction = '', exponent = '0'] =
    /^(\d+(?:_\d+)*)(?:\.(\d+))?(?:e(\d{1,3}))?$/i.exec(token.text) ?? [];
  const zeros = Number(exponent) - fraction.length;
  if (whole === undefined || zeros < 0) {
    return tokens.fail('expected a whole number like 15, 2e5 or 1_000. Write a product with *, as in 2*n.', token);
  }
  const value = exact(BigInt(whole.replaceAll('_', '') + fraction + '0'.repeat(zeros)));
  return bitLength(value) > MAX_BITS ? tokens.fail(TOO_LARGE, token) : constant(value, tokens.since(token));
};

/** A single integer, or the length of a single string. */
export const variable = (field: Field): Expression => {
  const reference = createReference({ field, lengths: [] }, [], field.name);
  return isInteger(field) ? numberAt(reference) : { ...lengthOf(reference, field.name), range: field.range };
};

/** Applies a binary operator. `first` is the token where the left operand starts. */
export const combine = (tokens: Tokens, first: Token, operator: Token, a: Expression, b: Expression): Expression => {
  const { apply, range: rangeOf } = required(OPERATORS[operator.text], `the operator ${operator.text}`);
  const range = rangeOf(a.range, b.range);
  if (typeof range === 'string' || bitLength(maxAbsolute(range)) > MAX_BITS) {
    return tokens.fail(typeof range === 'string' ? range : TOO_LARGE, operator);
  }
  const source = tokens.since(first);
  if (isConstant(a) && isConstant(b)) {
    return constant(apply(a.range.min, b.range.min), source);
  }
  return {
    source,
    uses: fieldsUsedBy([a, b]),
    range,
    form: { kind: 'operation', operator: operator.text, left: a, right: b },
    evaluate: (values: Values): Int => apply(a.evaluate(values), b.evaluate(values)),
  };
};

export const absoluteOf = (inner: Expression, source: string): Expression => ({
  source,
  uses: inner.uses,
  range: absoluteRange(inner.range),
  form: { kind: 'absolute', inner },
  evaluate: (values: Values): Int => absolute(inner.evaluate(values)),
});
