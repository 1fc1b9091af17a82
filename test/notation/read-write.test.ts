import { expect, test } from 'vitest';
import { parseNotation } from '../../src/notation/parse.js';
import { readInput } from '../../src/notation/read.js';
import { writeInput } from '../../src/notation/write.js';

const WILLOWS = 'n:1..60 t:1..1e6\nn times: v:1..1e5 s:1..1e5';
const read = (notation, text) => readInput(parseNotation(notation), Buffer.from(text));

test.each([
  [WILLOWS, '2 16\n7 1\n60 3\n', { n: 2, t: 16, v: [7, 60], s: [1, 3] }],
  ['a[3]:-2^63..2^63-1', '-9223372036854775808 0 9223372036854775807\n', { a: [-(2n ** 63n), 0n, 2n ** 63n - 1n] }],
  ['a:0..2^53-1 b:0..2^53', '9007199254740991 1\n', { a: 2 ** 53 - 1, b: 1n }],
  ['n:0..9; a[n]:1..9/n; n times: b:1..9', '0\n\n', { n: 0, a: [], b: [] }],
  ['2 times: k:0..9 a[k]:1..k', '2 1 2\n0\n', { k: [2, 0], a: [[1, 2], []] }],
  ['constructor:1..9 длина:1..constructor', '3 2\n', { constructor: 3, длина: 2 }],
])('%j reads and writes %j', (notation, text, values) => {
  expect(read(notation, text)).toEqual(values);
  expect(writeInput(parseNotation(notation), values).toString()).toBe(text);
});

test.each([
  ['2 5\n1 1\n1 100001\n', 'line 3: s[2] = 100001 is above its bound 100000 (s:1..1e5)'],
  ['0 5\n', 'line 1: n = 0 is below its bound 1 (n:1..60)'],
  ['', 'line 1: expected an integer for n (n:1..60), but found the end of the input'],
  ['1  5\n', 'line 1: expected an integer for t (t:1..1e6), but found an extra space'],
  ['1\t5\n', 'but found a tab'],
  ['1\n5\n', 'line 1: expected a space and t (t:1..1e6), but found the end of the line'],
  ['1 5 \n', 'line 1: expected the end of the line, but found an extra space'],
  ['1 5 6\n', 'line 1: expected the end of the line, but found "6"'],
  ['1 5\r\n', 'carriage return'],
  ['1 5\n1 1', 'line 2: expected a line feed'],
  ['1 5\n1 1\n\n', 'line 3: expected the end of the input, but found an empty line'],
  ['01 5\n', 'n = 01 has a leading zero'],
  ['-0 5\n', 'n = -0 must be written 0'],
  ['+1 5\n', 'found "+1"'],
  ['1 5.0\n', 'found "5.0"'],
  ['\x1b[2J', 'found "\\x1b[2J"'],
  [`1 ${'9'.repeat(99)}\n`, '9… does not fit in 64 bits'],
])('%j is invalid', (text, message) => {
  expect(() => read(WILLOWS, text)).toThrow(message);
});

test('bounds are exact, and follow earlier names', () => {
  expect(() => read('x:0..1e18', '1000000000000000001\n')).toThrow('above its bound 1000000000000000000');
  expect(() => read('2 times: l:1..9 r:l..9', '1 1\n5 4\n')).toThrow('line 2: r[2] = 4 is below its bound 5');
  expect(() => read('n:1..1e18 m:1..n*n', '10000000000 9223372036854775808\n')).toThrow('bound 9223372036854775807');
});

test('a failed condition shows its operands and has no line number', () => {
  const reason = 'the condition max(a) + 1 >= x does not hold (max(a) + 1 = 2, x = 3)';
  expect(() => read('x:0..9; a[1]:0..9; where max(a) + 1 >= x', '3\n1\n')).toThrow(
    expect.objectContaining({ name: 'InputError', line: undefined, reason }),
  );
});

test.each(['n:1..1e18; a[n]:1..9', 'n:1..1e18; n times: a:1..9'])('%s survives a huge claimed length', (notation) => {
  expect(() => read(notation, '1000000000000000000\n1\n')).toThrow('a[2]');
});

test('writing takes a number for a bigint and the reverse', () => {
  const bytes = writeInput(parseNotation('n:1..9; a[n]:0..1e18'), { n: 2n, a: [-0, 1e18] });
  expect(bytes.toString()).toBe('2\n0 1000000000000000000\n');
});

test.each([
  [{ n: 1, v: [1], s: [1] }, 't is missing'],
  [{ n: 2, t: 1, v: [1, 1], s: [1] }, 's has 1 element, but must have n = 2'],
  [{ n: 1, t: 1, v: 1, s: [1] }, 'v must be an array, but is 1'],
  [{ n: 1, t: 1, v: [1.5], s: [1] }, 'v[1] must be an integer, but is 1.5'],
  [{ n: 2, t: 1, v: [1, undefined], s: [1, 1] }, 'v[2] is missing'],
  [{ n: '1' }, 'n must be an integer, but is "1"'],
])('writing refuses %j', (values, message) => {
  expect(() => writeInput(parseNotation(WILLOWS), values)).toThrow(message);
});
