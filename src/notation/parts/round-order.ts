// `distinct` and `sorted` across the rounds of a repeat: of single fields, and of whole rounds.
import { printableLine, shorten } from '../../support/text.js';
import { InputError } from '../errors.js';
import { compare, type Int } from '../exact.js';
import { type Field, getValue } from '../field.js';
import { isPresent, type Layout } from '../layout.js';
import type { Order, Part } from '../notation.js';
import type { Reader } from '../reader.js';
import type { Value, Values } from '../values.js';
import { createOrderCheck } from './order.js';

/** The order of whole rounds. */
export interface RoundOrder extends Order {
  /** The head of the repeat as written, safe to quote in a message. */
  readonly source: string;
}

/** Numbers by size, strings by their characters' codes, and arrays by their first difference. */
export const compareValues = (a: Value, b: Value): number => {
  if (!Array.isArray(a) || !Array.isArray(b)) {
    return compare(a as Int, b as Int);
  }
  for (const [index, item] of a.entries()) {
    const other = b[index];
    const difference = other === undefined ? 1 : compareValues(item, other);
    if (difference !== 0) {
      return difference;
    }
  }
  return a.length - b.length;
};

/** The same for equal values only, since no value holds a line feed. */
export const keyOf = (value: Value): string =>
  Array.isArray(value) ? `[${value.map(keyOf).join('\n')}\n]` : `${value}`;

export const roundOf = (fields: readonly Field[], values: Values): Value[] =>
  fields.map((field) => getValue(values, field));

/** Takes the line on which the round began. */
type RoundCheck = (firstLine: number) => void;

const checkOf = (reader: Reader, layout: Layout, values: Values): (() => void) | undefined => {
  if (layout.kind !== 'integer' || layout.length !== undefined || !(layout.distinct || layout.sorted)) {
    return layout.checkRounds?.(reader, values);
  }
  const checkOrder = createOrderCheck(reader, layout.field, layout);
  return () => checkOrder(getValue(values, layout.field) as Int);
};

/** For rules on single fields, such as `distinct`. The rounds of an array end on the line where they began. */
export const fieldChecks = (reader: Reader, { layout }: Part, values: Values): RoundCheck[] =>
  layout.flatMap((item) => {
    const check = checkOf(reader, item, values);
    if (check === undefined) {
      return [];
    }
    return (firstLine: number): void => {
      if (reader.line === firstLine) {
        check();
      } else if (isPresent(item, values)) {
        reader.onPreviousLine(check);
      }
    };
  });

export const roundOrderCheck = (fields: readonly Field[], values: Values, order: RoundOrder): RoundCheck => {
  const linesByKey = new Map<string, number>();
  let previous: { round: Value[]; line: number } | undefined;
  return (line) => {
    const round = roundOf(fields, values);
    const fail = (fault: string, rule: string): never => {
      const shown = printableLine(shorten(fields.map(({ name }) => `${name} = ${values[name]}`).join(', '), 100));
      throw new InputError(`${shown} ${fault}, but the rounds must be ${rule} (${order.source})`, line);
    };
    if (order.sorted && previous !== undefined && compareValues(previous.round, round) > 0) {
      fail(`is less than line ${previous.line}`, 'sorted');
    }
    previous = { round, line };
    if (order.distinct) {
      const key = keyOf(round);
      if (linesByKey.has(key)) {
        fail(`repeats line ${linesByKey.get(key)}`, 'distinct');
      }
      linesByKey.set(key, line);
    }
  };
};
