// Follows a shape through an input.
import type { Lines } from '../lines.js';
import { bitsOfLength, COST } from './costs.js';
import { type Cursor, type Item, type Kinds, type Repeat, type Row, type Shape, startOf } from './shape.js';

/** Hears where each piece of a shape lies in an input. */
export interface Listener {
  /** The item has the tokens from `first` up to `end`. */
  onItem(item: Item, first: number, end: number, line: number): void;
  onKind(kinds: Kinds, row: Row): void;
  onRoundEnd(repeat: Repeat): void;
  /** Stands for the calls of `rounds` rounds, each a line of the single values `items`, from the token `first` on. */
  onPlainRounds(repeat: Repeat, items: readonly Item[], first: number, rounds: number): void;
  onRepeatEnd(repeat: Repeat): void;
}

/** An empty array on the last line leaves a blank line, which may have been trimmed. */
const MAX_MISSING_LINES = 64;

/** The longest word that starts a kind of line or closes a repeat. */
export const MAX_WORD_LENGTH = 24;

export const isClosing = (lines: Lines, line: number, closing: string): boolean => {
  const first = lines.firstToken(line);
  return (
    lines.bytes[lines.start(first)] === closing.charCodeAt(0) &&
    lines.width(line) <= closing.length &&
    lines.line(line) === closing
  );
};

/** Each method moves the cursor on, and stops it on the line that does not fit. */
export class Matcher {
  /** How many lines have been tried. */
  steps = 0;
  /** The last line or kinds of line that did not fit. */
  failed: Row | Kinds | Repeat | undefined;
  readonly #listener: Listener | undefined;

  constructor(listener?: Listener) {
    this.#listener = listener;
  }

  /** Returns where it stopped, and whether the shape is that of the whole input. */
  whole(shape: Shape, lines: Lines): { cursor: Cursor; fits: boolean } {
    const cursor = startOf(lines);
    this.failed = undefined;
    return { cursor, fits: this.shape(shape, cursor) && cursor.line >= lines.count };
  }

  shape(shape: Shape, cursor: Cursor): boolean {
    for (const statement of shape) {
      if (!(statement.type === 'repeat' ? this.#repeat(statement, cursor) : this.#line(statement, cursor))) {
        return false;
      }
    }
    return true;
  }

  #line(statement: Row | Kinds, cursor: Cursor): boolean {
    const { lines, line } = cursor;
    const first = lines.firstToken(line);
    this.steps++;
    let fits: boolean;
    if (statement.type === 'row') {
      fits = line < lines.count + MAX_MISSING_LINES && this.#row(statement, cursor, first);
    } else {
      const row = lines.width(line) > 0 ? statement.rows.get(lines.word(first)) : undefined;
      fits = row !== undefined && this.#row(row, cursor, first + 1);
      if (row !== undefined) {
        this.#listener?.onKind(statement, row);
      }
    }
    if (fits) {
      cursor.line++;
    } else {
      this.failed = statement;
    }
    return fits;
  }

  #row({ items }: Row, cursor: Cursor, first: number): boolean {
    const { lines, line, slots } = cursor;
    const end = lines.firstToken(line + 1);
    let token = first;
    for (const item of items) {
      let length = 1;
      if (item.type === 'array') {
        length = item.length.valueIn(lines, slots);
      } else if (item.type !== 'single') {
        const until = item.type === 'rest' ? item.until : undefined;
        length = end - token - (until?.after ?? 0);
        if (until !== undefined && lines.word(token + length) !== until.word) {
          return false;
        }
        cursor.bits += bitsOfLength(length);
      }
      if (!(length >= 0 && token + length <= end) || (item.type !== 'array' && line >= lines.count)) {
        return false;
      }
      this.#listener?.onItem(item, token, token + length, line);
      slots[item.slot] = token;
      token += length;
      slots[item.slot + 1] = token;
    }
    return token === end;
  }

  /** Most of a large input is lines of single values, which need only their width checked. Returns how many it passed. */
  #passPlainRounds(repeat: Repeat, cursor: Cursor, most: number): number {
    const [row, more] = repeat.body;
    if (row?.type !== 'row' || more !== undefined || row.items.some(({ type }) => type !== 'single')) {
      return 0;
    }
    const { lines, line: start } = cursor;
    const end = Math.min(start + most, lines.count);
    let line = start;
    while (line < end && lines.width(line) === row.items.length) {
      line++;
    }
    this.#listener?.onPlainRounds(repeat, row.items, lines.firstToken(start), line - start);
    this.steps += line - start;
    cursor.line = line;
    return line - start;
  }

  #repeat(repeat: Repeat, cursor: Cursor): boolean {
    const { count, closing, round, body } = repeat;
    const { lines, slots } = cursor;
    const rounds = count?.valueIn(lines, slots) ?? Number.POSITIVE_INFINITY;
    if (!(rounds >= 0)) {
      this.failed = repeat;
      return false;
    }
    const isOver = (): boolean =>
      cursor.line >= lines.count || (closing !== undefined && isClosing(lines, cursor.line, closing));
    // The last round is matched in full, since it fills the slots.
    let done = count === undefined ? 0 : this.#passPlainRounds(repeat, cursor, rounds - 1);
    for (; count === undefined ? !isOver() : done < rounds; done++) {
      const { line } = cursor;
      if (round !== undefined) {
        slots[round.slot] = done + 1;
      }
      if (!this.shape(body, cursor) || cursor.line === line) {
        return false;
      }
      this.#listener?.onRoundEnd(repeat);
    }
    this.#listener?.onRepeatEnd(repeat);
    if (count === undefined) {
      cursor.bits += COST.openCount;
    }
    this.failed = repeat;
    return closing === undefined || cursor.line++ < lines.count;
  }
}
