// `n:1..9` and `a[n]:1..9`.

import { shorten } from '../../support/text.js';
import { clamp, greatest, INT64, type Int, least, maxAbsolute, type Range } from '../exact.js';
import type { Expression, Field } from '../field.js';
import { evaluateLength } from '../length.js';
import type { Order, Part } from '../notation.js';
import { descending } from '../parts/descending.js';
import { createOrderCheck, parseOrder } from '../parts/order.js';
import type { Reader } from '../reader.js';
import { parseExpression } from '../syntax/expression.js';
import { declare, type FieldHead, type ParseState } from '../syntax/parse-state.js';
import { constant } from '../syntax/terms.js';
import type { Values } from '../values.js';
import { acceptTrailingWord } from './options.js';

export const ANY_ORDER: Order = { distinct: false, sorted: false };

export interface IntegerField extends Field {
  /** Whether the field's numbers are held as bigints. */
  readonly isBigint: boolean;
  /** The bounds, given the earlier fields. */
  rangeIn(values: Values): Range;
}

export type Bounds = Pick<Field, 'low' | 'high' | 'range'>;

const parseBound = (state: ParseState): Expression => {
  const { offset } = state.tokens.peek();
  return { ...parseExpression(state), offset };
};

const isPast64Bits = ({ min, max }: Range): boolean => min < INT64.min || max > INT64.max;

/** A bound like `n * n` that only may pass 64 bits stops there. One that must, or that reads such a field, does not. */
const isWide = ({ range, uses }: Expression): boolean =>
  range.min > INT64.max || range.max < INT64.min || uses.some((field) => isPast64Bits(field.range));

/** `low..high`. */
export const parseBounds = (state: ParseState): Bounds => {
  const { tokens } = state;
  const first = tokens.peek();
  if (first.text === '[') {
    tokens.fail('write a range as 1..100, with no brackets.');
  }
  const low = parseBound(state);
  tokens.expect('..', '".." and an upper bound, as in 1..100');
  if (['.', '=', '<'].includes(tokens.peek().text)) {
    tokens.fail('write a range with two dots, as in 1..n. Both bounds are included.');
  }
  const high = parseBound(state);
  const range =
    isWide(low) || isWide(high)
      ? { min: low.range.min, max: high.range.max }
      : { min: greatest(low.range.min, INT64.min), max: least(high.range.max, INT64.max) };
  if (range.min > range.max) {
    tokens.fail('this range is empty: expected the lower bound first.', first);
  }
  return { low, high, range };
};

export const integerField = (name: string, source: string, { low, high, range }: Bounds): IntegerField => {
  const isFixed = low.uses.length + high.uses.length === 0;
  const rangeIn = (values: Values): Range =>
    isFixed ? range : { min: greatest(low.evaluate(values), range.min), max: least(high.evaluate(values), range.max) };
  const isBigint = maxAbsolute(range) > Number.MAX_SAFE_INTEGER;
  return { name, source, type: 'integer', range, low, high, isBigint, rangeIn };
};

/** Numbers from 1 to `count`, as vertices are. */
export const indexField = (name: string, source: string, count: Expression): IntegerField => ({
  name,
  source,
  type: 'integer',
  range: { min: 1, max: clamp(count.range.max, 1, Number.MAX_SAFE_INTEGER) },
  low: constant(1, '1'),
  high: count,
  isBigint: false,
  rangeIn: (values: Values): Range => ({ min: 1, max: count.evaluate(values) }),
});

const readWithin = (reader: Reader, field: IntegerField, { min, max }: Range): Int => {
  const value = reader.integer(field);
  if (value < min || value > max) {
    const [side, bound] = value < min ? ['below', min] : ['above', max];
    reader.fail(
      `${reader.label(field)} = ${shorten(`${value}`, 50)} is ${side} its bound ${shorten(`${bound}`, 50)} (${field.source})`,
    );
  }
  return field.isBigint ? BigInt(value) : value;
};

/** An `order` holds across the rounds of the enclosing repeat, which is what checks it. */
export const singleInteger = (field: IntegerField, order = ANY_ORDER): Part => ({
  fields: [field],
  layout: [{ kind: 'integer', field, length: undefined, ...order }],
  lengths: [],
  countItems: () => 1,
  read(reader, values) {
    values[field.name] = readWithin(reader, field, field.rangeIn(values));
  },
  write(writer, values) {
    writer.integer(field, values[field.name]);
  },
  draw(sampler, values) {
    const { min, max } = field.rangeIn(values);
    const value =
      order.distinct || order.sorted
        ? sampler.orderedInteger(field, min, max, order)
        : sampler.integer(field, min, max);
    values[field.name] = field.isBigint ? BigInt(value) : value;
  },
});

export const integerArray = (field: IntegerField, length: Expression, order: Order): Part => ({
  fields: [field],
  layout: [{ kind: 'integer', field, length, ...order }],
  lengths: [length],
  countItems: (lengthOf) => lengthOf(length),
  read(reader, values) {
    const count = evaluateLength(length, values);
    // An empty array has no use for its bounds, which may then have no value, as in `a[n]:0..100/n`.
    const range = count === 0 ? field.range : field.rangeIn(values);
    const items: Int[] = [];
    const checkOrder = createOrderCheck(reader, field, order);
    reader.forEachIndex(count, () => {
      const item = readWithin(reader, field, range);
      items.push(item);
      checkOrder(item);
    });
    values[field.name] = items;
  },
  write(writer, values) {
    const items = writer.checkedArray(field, length, values);
    writer.forEachIndex(items.length, (index) => writer.integer(field, items[index]));
  },
  draw(sampler, values) {
    const count = evaluateLength(length, values);
    const { min, max } = count === 0 ? field.range : field.rangeIn(values);
    const items = sampler.integers(field, count, min, max, order);
    values[field.name] = field.isBigint ? items.map(BigInt) : items;
  },
});

export const parseInteger = (state: ParseState, head: FieldHead): Part => {
  const bounds = parseBounds(state);
  const field = integerField(head.name.text, state.tokens.since(head.name), bounds);
  const order = parseOrder(state, head, field);
  declare(state, head, field);
  if (head.length === undefined) {
    return singleInteger(field, order);
  }
  if (!acceptTrailingWord(state.tokens, 'descending')) {
    return integerArray(field, head.length, order);
  }
  // `sorted descending` and `descending distinct` read as well as `distinct descending`.
  const distinct = parseOrder(state, head, field).distinct || order.distinct;
  return descending(state, head, field, integerArray(field, head.length, { distinct, sorted: false }));
};
