// Every value of an input as a distance from the simplest that it could be, so that one set of steps lowers all kinds.
import { clamp, type Int } from '../exact.js';
import type { IntegerLayout, Layout, RealLayout, StringLayout } from '../layout.js';
import type { Value, Values } from '../values.js';
import { like } from './walk.js';

/** All that one name holds, in reading order. */
export interface Column {
  name: string;
  /** Zero is simplest: the integer nearest zero, the first letter, the real nearest zero. */
  offsets: readonly bigint[];
  /** The least and the greatest offset that its bounds can allow. */
  range: readonly [bigint, bigint];
  /** The name's value with other offsets. */
  build(offsets: readonly bigint[]): Value;
}

export const leavesOf = (value: Value): Value[] =>
  (Array.isArray(value) ? (value as unknown[]).flat(64) : [value]) as Value[];

/** Changes the leaves in reading order. */
export const mapLeaves = (value: Value, change: (leaf: Value) => Value): Value =>
  Array.isArray(value) ? value.map((item) => mapLeaves(item, change)) : change(value);

const numberColumn = (
  name: string,
  value: Value,
  [min, max]: readonly [Int, Int],
  encode: (leaf: Value) => bigint,
  decode: (units: bigint, leaf: Value) => Value,
): Column => {
  const zero = BigInt(clamp(0, min, max));
  return {
    name,
    offsets: leavesOf(value).map((leaf) => encode(leaf) - zero),
    range: [BigInt(min) - zero, BigInt(max) - zero],
    build: (offsets) => {
      let next = 0;
      return mapLeaves(value, (leaf) => decode(offsets[next++]! + zero, leaf));
    },
  };
};

const integerColumn = ({ field }: IntegerLayout, value: Value): Column =>
  numberColumn(
    field.name,
    value,
    [field.range.min, field.range.max],
    (leaf) => BigInt(leaf as Int),
    (units, leaf) => like(leaf, units),
  );

const realColumn = ({ field, places, min, max }: RealLayout, value: Value): Column => {
  const encode = (leaf: Value): bigint => BigInt(Math.round(Number(`${(leaf as number).toFixed(places)}e${places}`)));
  return numberColumn(field.name, value, [encode(min), encode(max)], encode, (units) => Number(`${units}e-${places}`));
};

const stringColumn = ({ field, alphabet }: StringLayout, value: Value): Column => {
  const offsetOf = new Map(alphabet.map((letter, index) => [letter, BigInt(index)]));
  return {
    name: field.name,
    offsets: leavesOf(value).flatMap((text) => Array.from(text as string, (letter) => offsetOf.get(letter)!)),
    range: [0n, BigInt(alphabet.length - 1)],
    build: (offsets) => {
      let next = 0;
      const letter = (): string => alphabet[Number(clamp(offsets[next++]!, 0, alphabet.length - 1))]!;
      return mapLeaves(value, (text) => Array.from(text as string, letter).join(''));
    },
  };
};

/** Undefined for a layout whose values cannot be lowered one by one. */
export const columnOf = (layout: Layout, values: Values): Column | undefined => {
  switch (layout.kind) {
    case 'integer':
      return integerColumn(layout, values[layout.field.name]!);
    case 'real':
      return realColumn(layout, values[layout.field.name]!);
    case 'string':
      return stringColumn(layout, values[layout.field.name]!);
    default:
      return undefined;
  }
};

export const magnitude = (offset: bigint): bigint => (offset < 0n ? -offset : offset);

export const total = (offsets: readonly bigint[]): bigint => offsets.reduce((sum, offset) => sum + offset, 0n);
