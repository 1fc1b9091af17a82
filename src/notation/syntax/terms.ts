// Numbers, names and operators as the parser meets them.
import { bitLength, exact, maxAbsolute } from '../exact.js';
import { type Expression, type Field, isInteger } from '../field.js';
import { constant, operation } from '../formula/arithmetic.js';
import { operatorNamed, TOO_LARGE } from '../formula/operators.js';
import { createReference, lengthOf, numberAt } from '../formula/references.js';
import { MAX_BITS } from '../limits.js';
import type { Token, Tokens } from './tokens.js';

export { constant };

export const literal = (tokens: Tokens, token: Token): Expression => {
  const [, whole, fraction = '', exponent = '0'] =
    /^(\d+(?:_\d+)*)(?:\.(\d+))?(?:e(\d{1,3}))?$/i.exec(token.text) ?? [];
  const zeros = Number(exponent) - fraction.length;
  if (zeros < 0) {
    tokens.fail(
      'expected a whole number. Write 2*a < b for a < 0.5*b, and declare a decimal as x:real(0..1, 6).',
      token,
    );
  }
  if (whole === undefined) {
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
  const range = operatorNamed(operator.text).range(a.range, b.range);
  if (typeof range === 'string' || bitLength(maxAbsolute(range)) > MAX_BITS) {
    return tokens.fail(typeof range === 'string' ? range : TOO_LARGE, operator);
  }
  return operation(a, operator.text, b, tokens.since(first));
};
