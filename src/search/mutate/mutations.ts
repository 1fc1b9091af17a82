// Random edits of a test that know nothing of its format. Many break it, and a validator has to sort them out.
import type { Random } from '../../notation/random.js';
import { itemAt } from '../../support/required.js';
import { type CountedList, findCountedLists } from './counted-lists.js';
import { haveSameShape, itemsOf, type Line, type Lines, withItems, withToken } from './lines.js';
import { changeToken, redrawTokens } from './tokens.js';

/** `other` is another test, to take parts from. */
type Mutation = (lines: Lines, random: Random, other: Lines) => Lines;

/** The most items that are kept when a list is cut short. */
const SHORT_LIST = 12;

const anyIndex = ({ length }: { length: number }, random: Random): number => random.int(0, length - 1);

/** The first line is mostly counts, which break when they change alone. */
const anyRow = (lines: Lines, random: Random): number =>
  random.int(lines.length > 1 && random.chance(0.7) ? 1 : 0, lines.length - 1);

/** The rows that likely obey the same rules as this one. */
const rowsLike = (lines: Lines, row: number): number[] =>
  [...lines.keys()].filter(
    (other) => (other === 0) === (row === 0) && haveSameShape(itemAt(lines, other), itemAt(lines, row)),
  );

const columnOf = (lines: Lines, rows: readonly number[], column: number): string[] =>
  rows.map((row) => itemAt(itemAt(lines, row), column));

const swap = <Item>(items: readonly Item[], a: number, b: number): readonly Item[] =>
  items.with(a, itemAt(items, b)).with(b, itemAt(items, a));

const changeOne: Mutation = (lines, random) => {
  const row = anyRow(lines, random);
  const line = itemAt(lines, row);
  const column = anyIndex(line, random);
  const neighbours = random.chance(0.5) ? line : columnOf(lines, rowsLike(lines, row), column);
  return withToken(lines, row, column, changeToken(itemAt(line, column), neighbours, random));
};

const redrawColumn: Mutation = (lines, random) => {
  const row = anyRow(lines, random);
  const rows = rowsLike(lines, row);
  const column = anyIndex(itemAt(lines, row), random);
  const tokens = redrawTokens(columnOf(lines, rows, column), random);
  const byRow = new Map(rows.map((each, index) => [each, itemAt(tokens, index)]));
  return lines.map((line, each) => (byRow.has(each) ? line.with(column, byRow.get(each) ?? '') : line));
};

/** A mutation of the tokens or characters of one line. */
const withinLine =
  (change: (items: Line, random: Random) => Line): Mutation =>
  (lines, random) => {
    const row = anyRow(lines, random);
    const line = itemAt(lines, row);
    const items = itemsOf(line);
    return items.length === 0 ? lines : lines.with(row, withItems(line, change(items, random)));
  };

const redrawItems = withinLine(redrawTokens);

const swapItems = withinLine((items, random) => swap(items, anyIndex(items, random), anyIndex(items, random)));

/** For a line that has no count. */
const resizeLine = withinLine((items, random) => {
  const start = anyIndex(items, random);
  const end = random.int(start + 1, items.length);
  return [...items.slice(0, random.pick([start, end])), ...items.slice(random.pick([start, end]))];
});

const swapLines: Mutation = (lines, random) => {
  const row = anyRow(lines, random);
  return swap(lines, row, random.pick(rowsLike(lines, row)));
};

/** Replaces a line by one like it, from this test or from the other. */
const spliceLine: Mutation = (lines, random, other) => {
  const row = anyRow(lines, random);
  const source = random.pick([lines, other]);
  const candidates = row === 0 ? other.slice(0, 1) : source.slice(1);
  const similar = candidates.filter((line) => haveSameShape(line, itemAt(lines, row)));
  return similar.length === 0 ? lines : lines.with(row, random.pick(similar));
};

/** Takes tokens from the same line of the other test. */
const spliceTokens: Mutation = (lines, random, other) => {
  const row = anyRow(lines, random);
  const source = other[row] ?? [];
  const line = itemAt(lines, row).map((token, column) => (random.chance(0.5) ? (source[column] ?? token) : token));
  return lines.with(row, line);
};

/** The earlier of two draws, since the likeliest lists come first. */
const anyList = (lines: Lines, random: Random): CountedList => {
  const lists = findCountedLists(lines);
  return itemAt(lists, Math.min(anyIndex(lists, random), anyIndex(lists, random)));
};

const deleteItems: Mutation = (lines, random) => {
  const list = anyList(lines, random);
  const size = random.magnitude(1, Math.max(1, list.length - 1));
  const start = random.int(0, list.length - size);
  return list.edit((items) => items.toSpliced(start, size), random.chance(0.25));
};

const repeatItems: Mutation = (lines, random) => {
  const list = anyList(lines, random);
  const size = random.magnitude(1, list.length);
  const start = random.int(0, list.length - size);
  const at = random.pick([start, list.length]);
  return list.edit((items) => [...items.slice(0, at), ...items.slice(start, start + size), ...items.slice(at)], false);
};

/** Keeps a few items of a long list, which makes a small input of a large test. */
export const cutShort = (lines: Lines, random: Random): Lines => {
  const long = findCountedLists(lines).filter(({ length }) => length > SHORT_LIST);
  if (long.length === 0) {
    return lines;
  }
  const list = itemAt(long, Math.min(anyIndex(long, random), anyIndex(long, random)));
  const size = list.length - random.int(1, SHORT_LIST);
  const start = random.pick([0, list.length - size]);
  return list.edit((items) => items.toSpliced(start, size), random.chance(0.25));
};

/** The more often one is listed, the more often it is used. */
const MUTATIONS: readonly Mutation[] = [
  ...Array<Mutation>(5).fill(changeOne),
  ...[redrawItems, redrawColumn, deleteItems, repeatItems].flatMap((mutation) => [mutation, mutation]),
  swapItems,
  swapLines,
  resizeLine,
  spliceLine,
  spliceTokens,
  cutShort,
];

/** Many mutations do not apply to a given input, and leave it as it is. */
export const mutate: Mutation = (lines, random, other) => random.pick(MUTATIONS)(lines, random, other);
