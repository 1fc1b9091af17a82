// The shape of an input: its lines, repeats and lengths, with nothing yet about the values.
import type { Lines } from '../lines.js';

/** While a shape is matched, each slot holds the first token of its item, or the number of its round. */
export type Slots = number[];

/** A number that a length can depend on. */
export interface Variable {
  readonly of: Item | Round;
  /** `element` is the one whose position is the round's number. */
  readonly use: 'value' | 'length' | 'sum' | 'element' | 'round';
  /** The bits that it takes to choose this variable. */
  readonly cost: number;
  valueIn(lines: Lines, slots: Slots): number;
}

export interface Length {
  readonly variables: readonly Variable[];
  readonly cost: number;
  valueIn(lines: Lines, slots: Slots): number;
  print(nameOf: (variable: Variable) => string): string;
}

/** An array with no count stops `after` tokens before the end of its line, and the first of those is `word`. */
export interface ClosingWord {
  readonly word: string;
  readonly after: number;
}

/** A field of a line: one token, an array of a known `length`, or the rest of the line as an array or as text. */
export type Item =
  | { readonly type: 'single'; readonly slot: number }
  | { readonly type: 'array'; readonly slot: number; readonly length: Length }
  | { readonly type: 'rest'; readonly slot: number; readonly until?: ClosingWord }
  | { readonly type: 'text'; readonly slot: number };

export interface Round {
  readonly type: 'round';
  readonly slot: number;
}

export interface Row {
  readonly type: 'row';
  readonly items: readonly Item[];
}

/** A line whose first word says which row follows that word. */
export interface Kinds {
  readonly type: 'kinds';
  readonly rows: ReadonlyMap<string, Row>;
}

export interface Repeat {
  readonly type: 'repeat';
  /** Without a count, the rounds go on until the line `closing`, or else until the end. */
  readonly count?: Length;
  readonly closing?: string;
  readonly round?: Round;
  readonly body: Shape;
}

export type Statement = Row | Kinds | Repeat;

export type Shape = readonly Statement[];

/** A point in one input. */
export interface Cursor {
  readonly lines: Lines;
  line: number;
  readonly slots: Slots;
  /** The bits that it takes to give the lengths so far that the shape leaves open. */
  bits: number;
}

export const startOf = (lines: Lines): Cursor => ({ lines, line: 0, slots: [], bits: 0 });

export const copyOf = (cursor: Cursor): Cursor => ({ ...cursor, slots: [...cursor.slots] });

/** What the next statement may use. */
export interface Scope {
  readonly variables: readonly Variable[];
  /** The arrays that are alone on their lines. */
  readonly arrays: readonly Item[];
  readonly nextSlot: number;
}

export const EMPTY_SCOPE: Scope = { variables: [], arrays: [], nextSlot: 0 };

/** The first statements of a shape, and how far they lead in each input. */
export interface Prefix {
  readonly shape: Shape;
  /** The prefix without its last statement. */
  readonly parent: Prefix | undefined;
  readonly cursors: readonly Cursor[];
  readonly scope: Scope;
  /** The bits of the statements themselves. */
  readonly cost: number;
}

/** A piece of a shape, and the bits that it takes to describe. */
export interface Costed<Piece> {
  readonly piece: Piece;
  readonly cost: number;
}

export const cheapest = <Entry extends { cost: number }>(entries: readonly Entry[], count: number): Entry[] =>
  entries.toSorted((a, b) => a.cost - b.cost).slice(0, count);

export const rowsOf = (statement: Row | Kinds): Row[] =>
  statement.type === 'row' ? [statement] : [...statement.rows.values()];

/** Every statement of the shape, parents first. */
export const statementsOf = (shape: Shape): Statement[] =>
  shape.flatMap((statement) => [statement, ...(statement.type === 'repeat' ? statementsOf(statement.body) : [])]);

export const itemsOf = (shape: Shape): Item[] =>
  statementsOf(shape).flatMap((statement) =>
    statement.type === 'repeat' ? [] : rowsOf(statement).flatMap(({ items }) => items),
  );

/** Whether some line ends with text, or has an array with no count. */
export const hasOpenLines = (shape: Shape): boolean =>
  itemsOf(shape).some(({ type }) => type === 'rest' || type === 'text');

export const hasClosingWord = (shape: Shape): boolean =>
  itemsOf(shape).some((item) => item.type === 'rest' && item.until !== undefined);

export const lengthsOf = (shape: Shape): Length[] => [
  ...statementsOf(shape).flatMap((statement) => (statement.type === 'repeat' ? (statement.count ?? []) : [])),
  ...itemsOf(shape).flatMap((item) => (item.type === 'array' ? item.length : [])),
];

export const replaceStatement = (shape: Shape, old: Statement, replacement: Statement): Shape =>
  shape.map((statement) => {
    if (statement === old) {
      return replacement;
    }
    return statement.type === 'repeat'
      ? { ...statement, body: replaceStatement(statement.body, old, replacement) }
      : statement;
  });
