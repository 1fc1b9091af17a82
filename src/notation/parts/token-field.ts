// Makes the part for a field from functions that handle one token, so that a kind need not deal with arrays.
import { type Expression, type Field, getArray, getValue } from '../field.js';
import type { EncodedLayout, IntegerLayout, ShrinkRules, StringLayout } from '../layout.js';
import { evaluateLength } from '../length.js';
import type { Part, Sampler } from '../notation.js';
import type { Reader } from '../reader.js';
import type { Value, Values } from '../values.js';
import type { Writer } from '../writer.js';
import { createOrderCheck } from './order.js';
import { drawInOrder, sortValues, type TokenOrder } from './ordered-values.js';

type TokenLayout = EncodedLayout | IntegerLayout | StringLayout;

export interface TokenField {
  readonly layout: TokenLayout;
  /** The length of one token, if its characters count toward the size of an input. */
  readonly characters?: Expression;
  /** Set if the values are distinct or sorted. */
  readonly order?: TokenOrder;
  read(reader: Reader, values: Values): Value;
  /** `value` may come from a problem's generator, so its type must be checked. */
  write(writer: Writer, value: unknown): void;
  draw(sampler: Sampler, values: Values): Value;
}

/** Rules that run `restore` on each of the field's values after an edit. */
export const restoringEach = <Item extends Value>(
  field: Field,
  restore: (item: Item, scope: Values) => Item,
): ShrinkRules => ({
  restore(scope) {
    const value = getValue(scope, field);
    scope[field.name] = Array.isArray(value)
      ? value.map((item) => restore(item as Item, scope))
      : restore(value as Item, scope);
  },
});

/** Has the enclosing repeat check the order across its rounds, or has the shrinker keep an array sorted. */
const withOrder = (layout: TokenLayout, order: TokenOrder): TokenLayout => {
  const { field, length, shrink } = layout;
  const restore = (scope: Values): void => {
    shrink?.restore?.(scope);
    if (order.sorted && length !== undefined) {
      scope[field.name] = sortValues(order, getArray(scope, field));
    }
  };
  const checkRounds = (reader: Reader, values: Values): (() => void) => {
    const check = createOrderCheck(reader, field, order);
    return () => check(getValue(values, field));
  };
  return { ...layout, shrink: { ...shrink, restore }, checkRounds: length === undefined ? checkRounds : undefined };
};

/** One token, or an array of them if the layout has a length. */
export const tokenField = (token: TokenField): Part => {
  const { layout, characters, order, read, write } = token;
  const { field, length } = layout;
  const draw = order === undefined ? token.draw : drawInOrder(field, order, token.draw);
  const single: Part = {
    fields: [field],
    layout: [order === undefined ? layout : withOrder(layout, order)],
    lengths: characters === undefined ? [] : [characters],
    countItems: (lengthOf) => (characters === undefined ? 1 : lengthOf(characters) + 1),
    read(reader, values) {
      values[field.name] = read(reader, values);
    },
    write(writer, values) {
      write(writer, values[field.name]);
    },
    draw(sampler, values) {
      values[field.name] = draw(sampler, values);
    },
  };
  if (length === undefined) {
    return single;
  }
  return {
    ...single,
    lengths: [length, ...single.lengths],
    // The sampler draws the array as a repeat, and counts one more item for each round.
    countItems: (lengthOf) => lengthOf(length) * (single.countItems(lengthOf) + 1),
    read(reader, values) {
      const items: Value[] = [];
      const checkOrder = order && createOrderCheck(reader, field, order);
      reader.forEachIndex(evaluateLength(length, values), () => {
        const item = read(reader, values);
        checkOrder?.(item);
        items.push(item);
      });
      values[field.name] = items;
    },
    write(writer, values) {
      const items = writer.checkedArray(field, length, values);
      writer.forEachIndex(items.length, (index) => write(writer, items[index]));
    },
    draw(sampler, values) {
      const items: Value[] = [];
      sampler.repeat(evaluateLength(length, values), () => items.push(draw(sampler, values)));
      values[field.name] = items;
    },
  };
};
