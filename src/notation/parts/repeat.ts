// Lines that repeat. During a round each of their names holds that round's value, and afterwards an array of all.
import type { Int } from '../exact.js';
import { type Expression, type Field, getValue } from '../field.js';
import { evaluateLength } from '../length.js';
import type { Part } from '../notation.js';
import type { Reader } from '../reader.js';
import type { Value, Values } from '../values.js';
import { createOrderCheck } from './order.js';

/** One field's values, with an item for each round. */
interface Column {
  readonly field: Field;
  readonly items: Value[];
}

const emptyColumn = (field: Field): Column => ({ field, items: [] });

const saveRound = (columns: readonly Column[], values: Values): void => {
  for (const { field, items } of columns) {
    items.push(getValue(values, field));
  }
};

const loadRound = (columns: readonly Column[], values: Values, round: number): void => {
  for (const { field, items } of columns) {
    const item = items[round];
    if (item === undefined) {
      // A generator left a hole in its array, which the field reports as a missing value.
      delete values[field.name];
    } else {
      values[field.name] = item;
    }
  }
};

const loadAllRounds = (columns: readonly Column[], values: Values): void => {
  for (const { field, items } of columns) {
    values[field.name] = items;
  }
};

/** The checks to run after each round, for single numbers that are `distinct` or `sorted` across the rounds. */
const orderChecksOf = (reader: Reader, { layout }: Part, values: Values): (() => void)[] =>
  layout.flatMap((item) => {
    if (item.kind !== 'integer' || item.length !== undefined || !(item.distinct || item.sorted)) {
      return [];
    }
    const check = createOrderCheck(reader, item.field, item);
    return (): void => reader.onPreviousLine(() => check(getValue(values, item.field) as Int));
  });

/** The body may be any whole lines, another repeat included. */
export const repeat = (count: Expression, body: Part): Part => ({
  fields: body.fields,
  layout: [{ kind: 'repeat', count, fields: body.fields, body: body.layout }],
  lengths: [count, ...body.lengths],
  countItems: (lengthOf) => lengthOf(count) * body.countItems(lengthOf),
  read(reader, values) {
    const checks = orderChecksOf(reader, body, values);
    const columns = body.fields.map(emptyColumn);
    reader.forEachIndex(evaluateLength(count, values), () => {
      const { line } = reader;
      body.read(reader, values);
      reader.endRound(line);
      for (const check of checks) {
        check();
      }
      saveRound(columns, values);
    });
    loadAllRounds(columns, values);
  },
  write(writer, values) {
    const columns = body.fields.map((field): Column => ({ field, items: writer.checkedArray(field, count, values) }));
    writer.forEachIndex(evaluateLength(count, values), (round) => {
      loadRound(columns, values, round);
      body.write(writer, values);
    });
    loadAllRounds(columns, values);
  },
  draw(sampler, values) {
    const columns = body.fields.map(emptyColumn);
    sampler.repeat(evaluateLength(count, values), () => {
      body.draw(sampler, values);
      saveRound(columns, values);
    });
    loadAllRounds(columns, values);
  },
});
