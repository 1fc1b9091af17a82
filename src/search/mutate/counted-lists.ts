// Guesses which numbers of an input are counts, and of what, so that an edit can keep them true. A validator has to
// reject the wrong guesses.
import { itemAt } from '../../support/required.js';
import { haveSameShape, isInteger, itemsOf, type Line, type Lines, withItems, withToken } from './lines.js';

/** Deletes, repeats or moves items. It may be applied to several lists that share a count. */
export type ListEdit = <Item>(items: readonly Item[]) => readonly Item[];

export interface CountedList {
  length: number;
  /** The input with the list edited, and its count changed to match. `renumbers` closes the gaps left among its numbers. */
  edit(edit: ListEdit, renumbers: boolean): Lines;
}

/** Something that a count may stand for. */
interface Sequence {
  length: number;
  edit(lines: Lines, edit: ListEdit, renumbers: boolean): Lines;
}

/** A line with more tokens is taken for data, and not for a header with counts. */
const MAX_HEADER_TOKENS = 6;
/** Counts are looked for in this many lines. */
const MAX_HEADERS = 40;
/** The most lines of a case that its own count does not count. */
const MAX_FIXED_LINES = 5;
/** An edge's vertices are its first numbers. */
const VERTEX_COLUMNS = 2;

const countIn = (token: string | undefined): number => (/^\d{1,7}$/.test(token ?? '') ? Number(token) : 0);

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Replaces the numbers in the first `columns` by their ranks, as a permutation or a tree needs after a deletion. */
const renumber = (lines: Lines, columns: number): Lines => {
  const numbers = new Set(lines.flatMap((line) => line.slice(0, columns).filter(isInteger)));
  const first = numbers.has('0') ? 0 : 1;
  const sorted = [...numbers].sort((a, b) => Number(a) - Number(b));
  const ranks = new Map(sorted.map((token, rank) => [token, String(first + rank)]));
  return lines.map((line) => line.map((token, column) => (column < columns ? (ranks.get(token) ?? token) : token)));
};

/** The tokens or characters of each of these rows. */
const itemsIn = (rows: readonly number[], length: number): Sequence => ({
  length,
  edit(lines, edit, renumbers) {
    const edited = [...lines];
    for (const row of rows) {
      const line = itemAt(lines, row);
      const changed = withItems(line, edit(itemsOf(line)));
      edited[row] = renumbers ? itemAt(renumber([changed], changed.length), 0) : changed;
    }
    return edited;
  },
});

/** The tokens that follow a count on its own line. */
const restOfLine = (row: number, column: number, length: number): Sequence => ({
  length,
  edit(lines, edit) {
    const line = itemAt(lines, row);
    return lines.with(row, [...line.slice(0, column + 1), ...edit(line.slice(column + 1))]);
  },
});

/** Blocks of lines, each from one of `bounds` to the next. */
const blocks = (bounds: readonly number[]): Sequence => ({
  length: bounds.length - 1,
  edit(lines, edit, renumbers) {
    const edited = edit(upTo(bounds.length - 1)).flatMap((index) => lines.slice(bounds[index], bounds[index + 1]));
    const middle = renumbers ? renumber(edited, VERTEX_COLUMNS) : edited;
    return [...lines.slice(0, bounds[0]), ...middle, ...lines.slice(bounds.at(-1))];
  },
});

/** The rows below `header` that have `length` items: the first few that are adjacent, and for the first line, all. */
const findItems = (lines: Lines, header: number, length: number): Sequence[] => {
  const end = header === 0 ? lines.length : Math.min(lines.length, header + length + MAX_FIXED_LINES);
  const hasLength = (line: Line): boolean => (line.length === 1 ? itemAt(line, 0) : line).length === length;
  const rows = upTo(end).filter((row) => row > header && hasLength(itemAt(lines, row)));
  const adjacent = rows.filter((row, index) => row === itemAt(rows, 0) + index);
  const choices = header === 0 && adjacent.length < rows.length ? [rows, adjacent] : [adjacent];
  return length > 1 && rows.length > 0 ? choices.map((chosen) => itemsIn(chosen, length)) : [];
};

/** Runs of `length` lines below `header` that start and end where a list well might. */
const findRuns = (lines: Lines, header: number, length: number): Sequence[] => {
  const offsets = [0, ...itemAt(lines, header).map(countIn)];
  const starts = offsets.map((offset) => header + 1 + offset);
  const changesShape = (row: number): boolean =>
    row === lines.length || !haveSameShape(itemAt(lines, row - 1), itemAt(lines, row));
  const isBound = (row: number): boolean => row <= lines.length && (starts.includes(row) || changesShape(row));
  return [...new Set([...starts, header + 2, header + 3, lines.length - length])]
    .filter((start) => length > 0 && start > header && isBound(start) && isBound(start + length))
    .map((start) => blocks(upTo(length + 1).map((index) => start + index)));
};

/** The rest of the input as `count` cases. Each has some fixed lines, and as many more as its first line says. */
const findCases = (lines: Lines, count: number): Sequence[] => {
  for (const columns of [[], [0], [1], [0, 1]]) {
    for (let fixed = 0; fixed <= MAX_FIXED_LINES; fixed++) {
      const bounds = [1];
      for (let row = 1; row < lines.length && bounds.length <= count; ) {
        const first = itemAt(lines, row);
        const counted = columns.reduce((sum, column) => sum + countIn(first[column]), 0);
        row += Math.max(1, fixed + counted);
        bounds.push(row);
      }
      if (bounds.length === count + 1 && bounds.at(-1) === lines.length && lines.length > count + 1) {
        return [blocks(bounds)];
      }
    }
  }
  return [];
};

/** What the count at this place may stand for. One count may stand for several things, as in a square grid. */
const guessSequences = (lines: Lines, row: number, column: number): Sequence[][] => {
  const line = itemAt(lines, row);
  const count = countIn(line[column]);
  const inline = count > 0 && line.length - column - 1 === count ? [[restOfLine(row, column, count)]] : [];
  if (count === 0 || line.length > MAX_HEADER_TOKENS) {
    return inline;
  }
  const items = [count, count - 1].flatMap((length) => findItems(lines, row, length));
  const runs = count > lines.length ? [] : [count, count - 1].flatMap((length) => findRuns(lines, row, length));
  const cases = row === 0 ? findCases(lines, count) : [];
  // Items are edited first, since an edit of lines moves the rows.
  const both = items.slice(0, 1).flatMap((sequence) => runs.map((run) => [sequence, run]));
  return [...[...cases, ...items, ...runs].map((sequence) => [sequence]), ...both, ...inline];
};

const countedList = (lines: Lines, row: number, column: number, sequences: readonly Sequence[]): CountedList => {
  const length = Math.min(...sequences.map((sequence) => sequence.length));
  return {
    length,
    edit(edit, renumbers) {
      const count = countIn(lines[row]?.[column]) + edit(upTo(length)).length - length;
      const counted = withToken(lines, row, column, String(count));
      return sequences.reduce((edited, sequence) => sequence.edit(edited, edit, renumbers), counted);
    },
  };
};

/** A line amid others of its shape is data, unless it starts with its own length. */
const mayBeHeader = (lines: Lines, row: number): boolean => {
  const line = itemAt(lines, row);
  const isAmidOthers = row > 1 && [row - 1, row + 1].every((other) => haveSameShape(line, lines[other] ?? line));
  return countIn(line[0]) === line.length - 1 || (line.length <= MAX_HEADER_TOKENS && !isAmidOthers);
};

/** The likeliest come first. The last is for an input with no count, which is read to its end. */
export const findCountedLists = (lines: Lines): CountedList[] => [
  ...upTo(lines.length)
    .filter((row) => mayBeHeader(lines, row))
    .slice(0, MAX_HEADERS)
    .flatMap((row) =>
      upTo(Math.min(itemAt(lines, row).length, MAX_HEADER_TOKENS)).flatMap((column) =>
        guessSequences(lines, row, column).map((sequences) => countedList(lines, row, column, sequences)),
      ),
    ),
  { length: lines.length, edit: (edit) => edit(lines) },
];
