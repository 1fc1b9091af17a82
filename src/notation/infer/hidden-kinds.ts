// Kinds of line that are all as wide, as `1 i x` and `2 l r` are, show only in their values.
import { modelOf } from './fields/model.js';
import { Table } from './fields/table.js';
import type { Lines } from './lines.js';
import { COST } from './shape/costs.js';
import { type Kinds, type Row, replaceStatement, type Shape, statementsOf } from './shape/shape.js';

/** The bits that it takes to name a sort of value that a field has not had yet. */
const NEW_SORT_BITS = 4;
/** About this many lines of each input are compared. */
const MAX_LINES = 2000;
const MAX_KINDS = 10;
/** What each line has to save if its first word is to be a kind. */
const MIN_BITS_PER_LINE = 0.3;
const MIN_BITS_SAVED = 30;

/** A word, or a number's sign and size. */
const sortOf = (lines: Lines, token: number): number => {
  const value = lines.integer(token);
  if (Number.isNaN(value)) {
    return lines.isNumeric(token) ? 0.25 : 0.5;
  }
  return Math.sign(value) * Math.ceil(Math.log2(Math.abs(value) + 1));
};

/** The bits of some values' sorts, in a code that learns them as it goes. */
const bitsOfSorts = (sorts: Iterable<number>): number => {
  const counts = new Map<number, number>();
  let total = 0;
  let bits = 0;
  for (const sort of sorts) {
    const count = counts.get(sort) ?? 0;
    bits += Math.log2(++total / Math.max(1, count)) + (count === 0 ? NEW_SORT_BITS : 0);
    counts.set(sort, count + 1);
  }
  return bits;
};

/** The row as kinds of line, if its first field has few values, and they tell much about the other fields. */
const asKinds = (row: Row, tables: () => Table[]): Kinds | undefined => {
  const [first, ...rest] = row.items;
  if (first === undefined || rest.length === 0 || row.items.some(({ type }) => type !== 'single')) {
    return undefined;
  }
  const words = new Set<string>();
  let saved = 0;
  let lineCount = 0;
  for (const table of tables()) {
    const { lines } = table;
    const byWord = new Map<string, number[]>();
    const all = table.tokensOf(first);
    const step = Math.ceil(all.length / MAX_LINES) | 1;
    const compared = all.filter((_, index) => index % step === 0);
    for (const token of compared) {
      const word = lines.word(token);
      if (words.add(word).size > MAX_KINDS || !/^(\d|[^\d"']+)$/.test(word)) {
        return undefined;
      }
      byWord
        .set(word, byWord.get(word) ?? [])
        .get(word)
        ?.push(token);
    }
    for (let offset = 1; offset <= rest.length; offset++) {
      const isRising = (token: number): boolean => offset > 1 && lines.integer(token) >= lines.integer(token - 1);
      const bitsOf = (tokens: readonly number[]): number =>
        bitsOfSorts(tokens.map((token) => sortOf(lines, token + offset) + (isRising(token + offset) ? 1000 : 0)));
      const groups = [...byWord.values()];
      saved += groups.reduce((bits, group) => bits - bitsOf(group), bitsOf(groups.flat()));
    }
    lineCount += compared.length;
  }
  const copy = (): Row => ({ type: 'row', items: rest.map((item) => ({ ...item })) });
  return saved >= Math.max(MIN_BITS_SAVED + COST.kind * words.size, MIN_BITS_PER_LINE * lineCount)
    ? { type: 'kinds', rows: new Map([...words].map((word) => [word, copy()])) }
    : undefined;
};

/** `readInputs` is called only if some line might have kinds. */
export const withHiddenKinds = (shape: Shape, readInputs: () => Lines[]): Shape => {
  const model = modelOf(shape);
  let read: Table[] | undefined;
  const tables = (): Table[] => {
    read ??= readInputs().map((lines) => new Table(model, lines));
    return read.filter(({ fits }) => fits);
  };
  return statementsOf(shape).reduce((result, statement) => {
    const [row, more] = statement.type === 'repeat' ? statement.body : [];
    const kinds = row?.type === 'row' && more === undefined ? asKinds(row, tables) : undefined;
    return row === undefined || kinds === undefined ? result : replaceStatement(result, row, kinds);
  }, shape);
};
