// Turns a field's values into integer offsets from its simplest value, so that one set of steps lowers all kinds.
import { itemAt, required } from '../../support/required.js';
import { clamp, type Int, sameTypeAs } from '../exact.js';
import { type Field, getValue } from '../field.js';
import { isRepeat, type Layout, type StringLayout } from '../layout.js';
import { ABSENT, type Value, type Values } from '../values.js';

/** All the values of one field, in reading order. */
export interface Column {
  name: string;
  /** Zero stands for the simplest value: the number nearest zero, or the first letter of the alphabet. */
  offsets: readonly bigint[];
  /** The number or code that an offset of zero stands for. */
  simplest: bigint;
  /** The least and the greatest offset that the field's bounds can allow. */
  range: readonly [bigint, bigint];
  /** The field's value with the given offsets in place of its own. Other kinds of line keep what `current` has. */
  build(offsets: readonly bigint[], current: Value): Value;
}

const addLeaves = (value: Value, leaves: Value[]): Value[] => {
  if (Array.isArray(value)) {
    for (const item of value) {
      addLeaves(item, leaves);
    }
  } else {
    leaves.push(value);
  }
  return leaves;
};

/** The numbers or strings in a value, however deep its arrays nest. */
export const leavesOf = (value: Value): Value[] => addLeaves(value, []);

/** Changes the leaves in reading order. */
const mapLeaves = (value: Value, change: (leaf: Value) => Value): Value =>
  Array.isArray(value) ? value.map((item) => mapLeaves(item, change)) : change(value);

const numberColumn = (
  { name, range }: Field,
  value: Value,
  encode: (leaf: Value) => Int,
  decode: (code: Int, leaf: Value) => Value,
): Column => {
  const simplest = BigInt(clamp(0, range.min, range.max));
  return {
    name,
    offsets: leavesOf(value).map((leaf) => BigInt(encode(leaf)) - simplest),
    simplest,
    range: [BigInt(range.min) - simplest, BigInt(range.max) - simplest],
    build: (offsets) => {
      let next = 0;
      return mapLeaves(value, (leaf) => decode(itemAt(offsets, next++) + simplest, leaf));
    },
  };
};

const stringColumn = (layout: StringLayout, value: Value): Column => {
  const { field } = layout;
  // A line of text may hold letters that its alphabet, from which tests are drawn, does not list.
  const alphabet = [...new Set([...layout.alphabet, ...new Set(leavesOf(value).join(''))])];
  const offsetsByLetter = new Map(alphabet.map((letter, index) => [letter, BigInt(index)]));
  const offsetOf = (letter: string): bigint => required(offsetsByLetter.get(letter), 'a letter of the alphabet');
  return {
    name: field.name,
    offsets: leavesOf(value).flatMap((text) => Array.from(text as string, offsetOf)),
    simplest: 0n,
    range: [0n, BigInt(alphabet.length - 1)],
    build: (offsets) => {
      let next = 0;
      const nextLetter = (): string => itemAt(alphabet, Number(clamp(itemAt(offsets, next++), 0, alphabet.length - 1)));
      return mapLeaves(value, (text) => Array.from(text as string, nextLetter).join(''));
    },
  };
};

const columnOfValue = (layout: Layout, value: Value): Column | undefined => {
  switch (layout.kind) {
    case 'integer':
      return numberColumn(
        layout.field,
        value,
        (leaf) => leaf as Int,
        (code, leaf) => sameTypeAs(leaf, code),
      );
    case 'encoded':
      return numberColumn(layout.field, value, layout.encode, layout.decode);
    case 'string':
      return stringColumn(layout, value);
    default:
      return undefined;
  }
};

/** `chosen` in the rounds where `kinds` holds `word`, and `other` in the rest. All three nest alike. */
const byKind = (kinds: Value, word: string, chosen: Value, other: Value | undefined): Value => {
  if (!Array.isArray(kinds) || kinds.length === 0) {
    return kinds === word ? chosen : (other ?? ABSENT);
  }
  return kinds.map((kind, round) =>
    byKind(kind, word, itemAt(chosen as Value[], round), (other as Value[] | undefined)?.[round]),
  );
};

/** Undefined for a layout whose values cannot be lowered one by one. */
export const columnOf = (layout: Layout, values: Values): Column | undefined => {
  if (isRepeat(layout)) {
    return undefined;
  }
  const value = getValue(values, layout.field);
  if (layout.onlyIn === undefined) {
    return columnOfValue(layout, value);
  }
  const { field, word } = layout.onlyIn;
  const kinds = getValue(values, field);
  const column = columnOfValue(layout, byKind(kinds, word, value, undefined));
  return (
    column && { ...column, build: (offsets, current) => byKind(kinds, word, column.build(offsets, current), current) }
  );
};

export const magnitude = (offset: bigint): bigint => (offset < 0n ? -offset : offset);

export const total = (offsets: readonly bigint[]): bigint => offsets.reduce((sum, offset) => sum + offset, 0n);
