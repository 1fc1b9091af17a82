import { expect, test } from 'vitest';
import { Rejection, TokenReader } from '../../../src/programs/compare/token-reader.js';

const readerOf = (text) => new TokenReader(Buffer.from(text));

test('reads each kind of value after a BOM', () => {
  const reader = readerOf('\ufeff-12 0\r\n9007199254740993\t1.5e2 да \n');
  const values = [reader.integer('a'), reader.integer('b'), reader.bigint('c'), reader.real('d')];
  expect(values).toEqual([-12, 0, 9007199254740993n, 150]);
  expect([reader.atEnd(), reader.token('e'), reader.atEnd()]).toEqual([false, 'да', true]);
  reader.end();
});

test.each([
  ['2abc', 'other characters'],
  ['2.0', 'decimal point'],
  ['0x2', 'hexadecimal'],
  ['+2', 'plus sign'],
  ['02', 'leading zero'],
  ['-0', 'minus sign'],
  ['2e0', 'exponent'],
  ['-', 'not an integer'],
  [' \n', 'Expected the count, got nothing.'],
])('%j is not an integer', (text, reason) => {
  expect(() => readerOf(text).integer('the count')).toThrow(reason);
  expect(() => readerOf(text).bigint('the count')).toThrow(reason);
});

test('refuses values that it cannot hold', () => {
  expect(readerOf('9007199254740991').integer('n')).toBe(Number.MAX_SAFE_INTEGER);
  expect(() => readerOf('9007199254740992').integer('n')).toThrow('out of range');
  expect(() => readerOf('1'.repeat(1_000_001)).bigint('n')).toThrow('million digits');
  for (const text of ['nan', 'inf', '1e999', '1,5']) {
    expect(() => readerOf(text).real('x')).toThrow('not a finite decimal');
  }
});

test.each([
  [(reader) => reader.reject('No \x1b[2J'), 'No \\x1b[2J', { start: 3, end: 5 }],
  [(reader) => reader.end(), 'Expected nothing more, got "7".', { start: 6, end: 7 }],
  [(reader) => reader.token('b') + reader.token('c'), 'Expected c, got nothing.', { start: 7, end: 7 }],
])('a rejection names its reader and the last token read (%#)', (act, message, span) => {
  const reader = readerOf('\ufeff10 7\n');
  reader.integer('a');
  expect(() => act(reader)).toThrow(expect.objectContaining({ constructor: Rejection, reader, message, span }));
});
