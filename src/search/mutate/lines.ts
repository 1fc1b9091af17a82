// An input that has no notation, seen as lines of tokens.
import { itemAt } from '../../support/required.js';

export type Line = readonly string[];
export type Lines = readonly Line[];

export const splitLines = (input: Buffer): Lines =>
  input
    .toString('latin1')
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.split(' '));

export const joinLines = (lines: Lines): Buffer =>
  Buffer.from(lines.map((tokens) => `${tokens.join(' ')}\n`).join(''), 'latin1');

export const isInteger = (token: string): boolean => /^-?\d{1,19}$/.test(token);

export const withToken = (lines: Lines, row: number, column: number, token: string): Lines =>
  lines.with(row, itemAt(lines, row).with(column, token));

/** A line's tokens, or the characters of a line that is one token. */
export const itemsOf = (line: Line): Line => (line.length === 1 ? [...itemAt(line, 0)] : line);

/** The line with other `itemsOf`. */
export const withItems = (line: Line, items: Line): Line => (line.length === 1 ? [items.join('')] : items);

/** Lines of one shape have as many tokens, and both start with a number or both with a word. */
export const haveSameShape = (a: Line, b: Line): boolean =>
  a.length === b.length && /^-?\d/.test(a[0] ?? '') === /^-?\d/.test(b[0] ?? '');
