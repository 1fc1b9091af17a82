// Compiles the pieces of an expression to closures, and works out the range of each.

import { itemAt, required } from '../../support/required.js';
import { InputError } from '../errors.js';
import {
  absolute,
  add,
  bitLength,
  exact,
  greatest,
  type Int,
  least,
  maxAbsolute,
  negate,
  type Range,
} from '../exact.js';
import { type Expression, type Field, fieldsUsedBy, getValue } from '../field.js';
import { MAX_BITS } from '../limits.js';
import type { Binding } from '../notation.js';
import type { Value, Values } from '../values.js';
import { OPERATORS, productRange, TOO_LARGE } from './operators.js';
import type { Token, Tokens } from './tokens.js';

export const constant = (value: Int, source: string): Expression => ({
  source,
  uses: [],
  range: { min: value, max: value },
  evaluate: (): Int => value,
});

export const literal = (tokens: Tokens, token: Token): Expression => {
  const [, whole, fraction = '', exponent = '0'] =
    /^(\d+(?:_\d+)*)(?:\.(\d+))?(?:e(\d{1,2}))?$/i.exec(token.text) ?? [];
  const zeros = Number(exponent) - fraction.length;
  if (whole === undefined || zeros < 0) {
    return tokens.fail('expected a whole number like 15, 2e5 or 1_000. Write a product with *, as in 2*n.', token);
  }
  const value = exact(BigInt(whole.replaceAll('_', '') + fraction + '0'.repeat(zeros)));
  return bitLength(value) > MAX_BITS ? tokens.fail(TOO_LARGE, token) : constant(value, tokens.since(token));
};

/** A string counts as its length. */
const numberOf = (value: Value): Int => (typeof value === 'string' ? value.length : exact(value as Int));

export const variable = (field: Field): Expression => ({
  source: field.name,
  uses: [field],
  range: field.range,
  evaluate: (values: Values): Int => numberOf(getValue(values, field)),
});

/** Applies a binary operator. `first` is the token where the left operand starts. */
export const combine = (tokens: Tokens, first: Token, operator: Token, a: Expression, b: Expression): Expression => {
  const { apply, range: rangeOf } = required(OPERATORS[operator.text], `the operator ${operator.text}`);
  const range = rangeOf(a.range, b.range);
  if (typeof range === 'string' || bitLength(maxAbsolute(range)) > MAX_BITS) {
    return tokens.fail(typeof range === 'string' ? range : TOO_LARGE, operator);
  }
  const source = tokens.since(first);
  const uses = fieldsUsedBy([a, b]);
  return uses.length === 0
    ? constant(apply(a.range.min, b.range.min), source)
    : { source, uses, range, evaluate: (values: Values): Int => apply(a.evaluate(values), b.evaluate(values)) };
};

export const absoluteOf = ({ uses, range, evaluate }: Expression, source: string): Expression => ({
  source,
  uses,
  range: { min: greatest(0, greatest(range.min, negate(range.max))), max: maxAbsolute(range) },
  evaluate: (values: Values): Int => absolute(evaluate(values)),
});

/** Like `reduce`, over nested arrays. */
const fold = (items: Value[], apply: (a: Int, b: Int) => Int, start: Int | undefined): Int | undefined => {
  let result = start;
  for (const item of items) {
    if (Array.isArray(item)) {
      result = fold(item, apply, result);
    } else {
      result = result === undefined ? numberOf(item) : apply(result, numberOf(item));
    }
  }
  return result;
};

const countRange = ({ range }: Expression): Range => ({ min: greatest(0, range.min), max: range.max });

/** The `len` of a name's outermost array. */
export const arrayLength = ({ lengths }: Binding, source: string): Expression => ({ ...itemAt(lengths, 0), source });

const AGGREGATES = { sum: add, min: least, max: greatest };

export type Aggregate = keyof typeof AGGREGATES;

export const isAggregate = (name: string): name is Aggregate => Object.hasOwn(AGGREGATES, name);

/** The `sum`, `min` or `max` of all the numbers under a name, or of the lengths of its strings. */
export const aggregate = (name: Aggregate, { field, lengths }: Binding, source: string): Expression => {
  const isSum = name === 'sum';
  const apply = AGGREGATES[name];
  const range = isSum ? lengths.map(countRange).reduce(productRange, field.range) : field.range;
  const evaluate = (values: Values): Int => {
    const result = fold([getValue(values, field)], apply, isSum ? 0 : undefined);
    if (result === undefined) {
      throw new InputError(`${source} has no value, because ${field.name} is empty`);
    }
    return result;
  };
  return { source, uses: [field], range, evaluate, sumOf: isSum ? field : undefined };
};
