// `distinct` and `sorted` across the rounds of a repeat: of single fields, and of whole rounds.
import { itemAt } from '../../support/required.js';
import { printableLine, shorten } from '../../support/text.js';
import { InputError } from '../errors.js';
import { add, compare, type Int, multiply, type Range, subtract } from '../exact.js';
import { type Expression, type Field, type Formula, fieldsUsedBy, getArray, getValue } from '../field.js';
import { isPresent, type Layout } from '../layout.js';
import type { Part } from '../notation.js';
import type { Reader } from '../reader.js';
import type { Value, Values } from '../values.js';
import { createOrderCheck } from './order.js';

/** The order of whole rounds. */
export interface RoundOrder {
  /** The fields in which no two rounds may all agree. */
  readonly distinct: readonly Field[] | undefined;
  /** The fields by which the rounds do not decrease, the most significant first. */
  readonly sorted: readonly Field[] | undefined;
  /** The head of the repeat as written, safe to quote in a message. */
  readonly source: string;
}

/** Numbers by size, strings by their characters' codes, and arrays by their first difference. */
const compareValues = (a: Value, b: Value): number => {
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

/** A 30-bit number, which a Map holds with no allocation. */
const hashOf = (numbers: readonly number[]): number => {
  let hash = 0;
  for (const number of numbers) {
    hash = Math.imul(hash ^ number, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 15) ^ (number / 2 ** 32), 0xc2b2ae35);
  }
  return hash >>> 2;
};

/** Finds a round that is equal to an earlier one. */
export class RoundTable {
  readonly #fields: readonly Field[];
  /** Text is slow to build, so the first round of plain numbers with each hash is kept as numbers, and its label. */
  readonly #numbers: number[] = [];
  readonly #startsByHash = new Map<number, number>();
  readonly #labelsByKey = new Map<string, number>();

  constructor(fields: readonly Field[]) {
    this.#fields = fields;
  }

  /** Notes the current round under `label`. If an equal one came before, returns the label of that instead. */
  add(values: Values, label: number): number | undefined {
    const round = this.#fields.map((field) => getValue(values, field));
    if (round.every((value) => typeof value === 'number')) {
      const hash = hashOf(round);
      const start = this.#startsByHash.get(hash);
      if (start === undefined) {
        this.#startsByHash.set(hash, this.#numbers.length);
        this.#numbers.push(...round, label);
        return undefined;
      }
      if (round.every((value, index) => value === this.#numbers[start + index])) {
        return this.#numbers[start + round.length];
      }
    }
    const key = keyOf(round);
    const earlier = this.#labelsByKey.get(key);
    this.#labelsByKey.set(key, earlier ?? label);
    return earlier;
  }
}

/** What stands for a value in `compareValues`. */
const sortable = (field: Field, value: Value): Value => {
  if (field.sortKey === undefined) {
    return value;
  }
  return Array.isArray(value) ? value.map((item) => sortable(field, item)) : (field.sortKey(value as string) ?? value);
};

/** Sorts the rounds of a repeat that has ended, and has these `fields`. */
export const sortRounds = (fields: readonly Field[], by: readonly Field[], values: Values): void => {
  const columns = by.map((field) => getArray(values, field).map((value) => sortable(field, value)));
  const rounds = (columns[0] ?? []).map((_, round) => ({ round, key: columns.map((column) => itemAt(column, round)) }));
  rounds.sort((a, b) => compareValues(a.key, b.key));
  for (const field of fields) {
    const column = getArray(values, field);
    values[field.name] = rounds.map(({ round }) => itemAt(column, round));
  }
};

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

export const roundOrderCheck = (values: Values, { distinct, sorted, source }: RoundOrder): RoundCheck => {
  const lines = new RoundTable(distinct ?? []);
  let previous: { round: Value[]; line: number } | undefined;
  const fail = (fields: readonly Field[], fault: string, rule: string, line: number): never => {
    const shown = printableLine(shorten(fields.map(({ name }) => `${name} = ${values[name]}`).join(', '), 100));
    throw new InputError(`${shown} ${fault}, but the rounds must be ${rule} (${source})`, line);
  };
  return (line) => {
    if (sorted !== undefined) {
      const round = sorted.map((field) => sortable(field, getValue(values, field)));
      if (previous !== undefined && compareValues(previous.round, round) > 0) {
        fail(sorted, `is less than line ${previous.line}`, 'sorted', line);
      }
      previous = { round, line };
    }
    if (distinct !== undefined) {
      const earlier = lines.add(values, line);
      if (earlier !== undefined) {
        fail(distinct, `repeats line ${earlier}`, 'distinct', line);
      }
    }
  };
};

/** How many different rounds there can be, or more. */
export interface Room extends Formula<Int> {
  readonly most: Int;
}

/** Undefined unless `fields` are single numbers and words. `isOuter` tells the fields that come before the repeat. */
export const roomForRounds = (
  { layout }: Part,
  fields: readonly Field[],
  isOuter: (field: Field) => boolean,
): Room | undefined => {
  const isSingle = (field: Field): boolean =>
    layout.some(
      (item) =>
        (item.kind === 'integer' || item.kind === 'encoded') &&
        item.field === field &&
        item.length === undefined &&
        item.onlyIn === undefined,
    );
  if (!fields.every(isSingle)) {
    return undefined;
  }
  const isKnown = ({ uses }: Expression): boolean => uses.length > 0 && uses.every(isOuter);
  const product = (rangeOf: (field: Field) => Range): Int =>
    fields.map(rangeOf).reduce<Int>((room, { min, max }) => multiply(room, add(subtract(max, min), 1)), 1);
  return {
    most: product(({ range }) => range),
    uses: fieldsUsedBy(fields.flatMap(({ low, high }) => [low, high]).filter(isKnown)),
    evaluate: (values) =>
      product(({ low, high, range }) => ({
        min: isKnown(low) ? low.evaluate(values) : range.min,
        max: isKnown(high) ? high.evaluate(values) : range.max,
      })),
  };
};
