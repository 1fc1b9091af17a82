// `n:1..9` and `a[n]:1..9`.

import { shorten } from '../../support/text.js';
import { clamp, greatest, INT64, type Int, least, type Range } from '../exact.js';
import type { Expression, Field } from '../field.js';
import { evaluateLength } from '../length.js';
import type { Chooser, Order, Part } from '../notation.js';
import type { Reader } from '../reader.js';
import { parseExpression } from '../syntax/expression.js';
import { reach } from '../syntax/operators.js';
import { declare, type Head, type Scope } from '../syntax/scope.js';
import { constant } from '../syntax/terms.js';
import type { Values } from '../values.js';
import type { Writer } from '../writer.js';
import { parseOrder, watchOrder } from './order.js';

const ANY_ORDER: Order = { distinct: false, sorted: false };

interface IntegerField extends Field {
  /** Whether its numbers are held as bigints. */
  readonly wide: boolean;
  rangeIn(values: Values): Range;
}

const parseBound = (scope: Scope): Expression => {
  const first = scope.tokens.peek();
  const bound = parseExpression(scope);
  return bound.range.min > INT64.max || bound.range.max < INT64.min
    ? scope.tokens.fail('expected a bound from -2^63 to 2^63-1.', first)
    : bound;
};

const parseField = (scope: Scope, { name }: Head): IntegerField => {
  const { tokens } = scope;
  const first = tokens.peek();
  const low = parseBound(scope);
  tokens.expect('..', '".." and an upper bound');
  const high = parseBound(scope);
  const range = { min: greatest(low.range.min, INT64.min), max: least(high.range.max, INT64.max) };
  if (range.min > range.max) {
    tokens.fail('this range is empty: expected the lower bound first.', first);
  }
  const isFixed = low.uses.length + high.uses.length === 0;
  const rangeIn = (values: Values): Range =>
    isFixed ? range : { min: greatest(low.evaluate(values), range.min), max: least(high.evaluate(values), range.max) };
  const wide = reach(range) > Number.MAX_SAFE_INTEGER;
  return { name: name.text, source: tokens.since(name), type: 'integer', range, low, high, wide, rangeIn };
};

/** Numbers from 1 to `count`, as vertices are. */
export const indexField = (name: string, source: string, count: Expression): IntegerField => ({
  name,
  source,
  type: 'integer',
  range: { min: 1, max: clamp(count.range.max, 1, Number.MAX_SAFE_INTEGER) },
  low: constant(1, '1'),
  high: count,
  wide: false,
  rangeIn: (values: Values): Range => ({ min: 1, max: count.evaluate(values) }),
});

const readWithin = (reader: Reader, field: IntegerField, { min, max }: Range): Int => {
  const value = reader.integer(field);
  if (value < min || value > max) {
    const [side, bound] = value < min ? ['below', min] : ['above', max];
    reader.fail(`${reader.label(field)} = ${value} is ${side} its bound ${shorten(`${bound}`, 30)} (${field.source})`);
  }
  return field.wide ? BigInt(value) : value;
};

/** The repeat around it checks its order. */
export const scalar = (field: IntegerField, order = ANY_ORDER): Part => ({
  fields: [field],
  layout: [{ kind: 'integer', field, length: undefined, ...order }],
  lengths: [],
  weigh: (): number => 1,
  read(reader: Reader, values: Values): void {
    values[field.name] = readWithin(reader, field, field.rangeIn(values));
  },
  write(writer: Writer, values: Values): void {
    writer.integer(field, values[field.name]);
  },
  draw(chooser: Chooser, values: Values): void {
    const { min, max } = field.rangeIn(values);
    const value =
      order.distinct || order.sorted ? chooser.ordered(field, min, max, order) : chooser.integer(field, min, max);
    values[field.name] = field.wide ? BigInt(value) : value;
  },
});

export const array = (field: IntegerField, length: Expression, order: Order): Part => ({
  fields: [field],
  layout: [{ kind: 'integer', field, length, ...order }],
  lengths: [length],
  weigh: (lengthOf: (length: Expression) => number): number => lengthOf(length),
  read(reader: Reader, values: Values): void {
    const count = evaluateLength(length, values);
    // An empty array has no use for its bounds, which may then have no value, as in `a[n]:0..100/n`.
    const range = count === 0 ? field.range : field.rangeIn(values);
    const items: Int[] = [];
    const check = watchOrder(reader, field, order);
    reader.each(count, (index) => {
      items.push(readWithin(reader, field, range));
      check(items[index]!);
    });
    values[field.name] = items;
  },
  write(writer: Writer, values: Values): void {
    const items = writer.itemsOf(field, length, values);
    writer.each(items.length, (index) => writer.integer(field, items[index]));
  },
  draw(chooser: Chooser, values: Values): void {
    const count = evaluateLength(length, values);
    const { min, max } = count === 0 ? field.range : field.rangeIn(values);
    const items = chooser.integers(field, count, min, max, order);
    values[field.name] = field.wide ? items.map(BigInt) : items;
  },
});

export const parseInteger = (scope: Scope, head: Head): Part => {
  const field = parseField(scope, head);
  const order = parseOrder(scope, head, field);
  declare(scope, head, field);
  return head.length === undefined ? scalar(field, order) : array(field, head.length, order);
};
