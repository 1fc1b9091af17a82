import { expect, test } from 'vitest';
import { NotationError } from '../../src/notation/errors.js';
import { parseCondition, parseNotation } from '../../src/notation/parse.js';

const notation = parseNotation('n:-9..9 big:0..2^63-1 # a comment\r\na[3]:-5..5; e[0]:1..2; 2 times: g[2]:1..9');
const values = { n: -7, big: 2n ** 63n - 1n, a: [3, -5, 4], e: [], g: [1, 3].map((first) => [first, first + 1]) };

test.each([
  '2e5 == 200_000 and 1.5e3 == 1500 and 10^9 == 1e9',
  '1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 9 - 3 - 2 == 4',
  '-2^2 == -4 and 2^3^2 == 512 and (-1)^big == -1',
  'n / 2 == -3 and n % 2 == -1 and n % 7 == 0 and abs(n) == 7',
  'big == 9223372036854775807 and big - 1 != big and big - (big - 1) == 1 and big * big / big == big',
  '2^53 + 1 > 2^53 and 94906267 * 94906267 == 9007199515875289',
  'sum(a) == 2 and min(a) == -5 and max(a) == 4 and len(a) == 3 and max(n, 1, min(a)) == 1',
  'sum(g) == 10 and len(g) == 2 and max(g) == 4 and sum(e) == 0',
  '-9 <= n < 0 < big',
  'n < 0 or n > 0 and n > 5',
  'not n > 0 and !(n > 0 || (n + 7) * 2 != 0)',
])('%s holds', (text) => {
  expect(parseCondition(notation, text)(values)).toBe(true);
});

test.each(['-9 <= n < -7', '(n < 0 or n > 0) and n > 5', 'max(e) > 0', '1 / (n + 7) == 0'])('%s fails', (text) => {
  expect(parseCondition(notation, text)(values)).toBe(false);
});

test('a mistake has its position, a caret and a suggestion', () => {
  expect(() => parseNotation('size:1..9\na[szie]:1..9')).toThrow(
    expect.objectContaining({
      fault: 'usage',
      line: 2,
      column: 3,
      message:
        'Mistake in the notation at line 2, column 3: unknown name szie: only earlier fields can be used. ' +
        'Did you mean size?\n  a[szie]:1..9\n    ^',
    }),
  );
});

test.each([
  ['', 1, 'expected a field'],
  ['n', 2, 'expected ":"'],
  ['n:1', 4, 'expected ".."'],
  ['n:1..', 6, 'expected a number'],
  ['n:9..1', 3, 'range is empty'],
  ['n:1..1.5', 6, 'whole number'],
  ['n:1..2^63', 6, '2^63-1'],
  ['n:1..9 n:1..9', 8, 'is taken'],
  ['n:1..n', 6, 'unknown name n'],
  ['n:1..9/0', 7, 'divides by zero'],
  ['n:1..9^9^9', 7, 'limit'],
  ['n:1..mni(1,2)', 6, 'Did you mean min?'],
  ['n:1..9; n time: a:1..9', 11, 'expected "times"'],
  ['n:1..9; where n = 1', 17, 'expected a comparison'],
  ['n:1..9; where sum(n) > 1', 19, 'name of an array'],
  ['a[2]:1..9 b:1..a', 16, 'holds many'],
  ['a[-1]:1..9', 3, 'negative'],
  ['1e4 times: a[1e4]:0..1', 1, '5,000,000'],
  ['n:1..\x1b', 6, '"\\x1b"'],
])('%j is refused at column %i', (text, column, message) => {
  expect(() => parseNotation(text)).toThrow(
    expect.objectContaining({ name: 'NotationError', column, message: expect.stringContaining(message) }),
  );
});

test('nesting and length are limited', () => {
  for (const opening of ['(', '-', 'abs(', '1^']) {
    expect(() => parseNotation(`n:1..${opening.repeat(2000)}`)).toThrow('32 levels');
  }
  expect(() => parseCondition(notation, `${'!'.repeat(2000)}n < 1`)).toThrow('32 levels');
  expect(() => parseNotation(`n:1..9${' '.repeat(10_000)}`)).toThrow('10000 characters');
  expect(parseCondition(notation, `n${'+n'.repeat(4990)} < 0`)(values)).toBe(true);
});

test('a condition must use up its text', () => {
  expect(() => parseCondition(notation, 'n < 1 n')).toThrow(NotationError);
});
