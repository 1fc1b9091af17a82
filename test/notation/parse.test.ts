import { expect, test } from 'vitest';
import { NotationError } from '../../src/notation/errors.js';
import { parseCondition, parseNotation } from '../../src/notation/parse.js';
import { readInput } from '../../src/notation/read.js';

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
  ['n:1..9 n:1..9', 8, 'is taken'],
  ['n:1..n', 6, 'unknown name n'],
  ['n:1..9/0', 7, 'divides by zero'],
  ['n:1..9^9^9', 7, 'limit'],
  ['n:1..mni(1,2)', 6, 'Did you mean min?'],
  ['n:1..9; n time: a:1..9', 11, 'expected "times"'],
  ['n:1..9; where n = 1', 17, 'Write =='],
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

const ELEMENTS = 'n:1..9; a[n]:0..9; b[n]:0..9; s:str(1..9, "a-z"); 2 times: g:str(3, ".S#"); 2 times: m[2]:0..9';
const ELEMENTS_INPUT = '4\n1 2 4 8\n1 1 4 3\nabba\n.S.\n##.\n1 2\n2 5\n';
const read = (text, input) => readInput(parseNotation(text), Buffer.from(input));

test.each([
  'a[1] == 1 and a[n] == 8 and a[b[4]] == 4 and m[2][2] == 5 and len(m[1]) == 2 and sum(m[2]) == 7',
  's[1] == "a" and s == "abba" and s < "b" and g[1] != g[2] and g[1][2] == "S" and len(g[2]) == 3',
  'all(i: b[i] <= a[i]) and all(b <= a) and any(i: a[i] == b[i]) and not any(a < b)',
  'all(i: a[i] - a[i-1] <= a[i+1] - a[i]) and all(i in 2..n: a[i] == 2 * a[i-1]) and all(i: a[i] == 2^(min(i, 9) - 1))',
  'all(i: s[i] == s[len(s) + 1 - i]) and all(i: a[2*i] > a[2*i - 1]) and all(i: a[i] > a[i/2])',
  'all(i, j: m[i][j] == m[j][i]) and all(i: all(j: i == j or a[i] != a[j])) and all(i: sum(m[i]) >= 3)',
  'count(g, "S") == 1 and count(g, "##.") == 1 and count(b, 1) == 2 and count(s, s[2]) == 2 and count(g[2], "#") == 2',
  'count(i: a[i] > b[i]) == 2 and (count(a > 1) + 1) * 2 == 8 and (all(a > 0))',
  'count(distinct b) == 3 and count(distinct s) == 2 and count(distinct g) == 2 and count(distinct m) == 3',
  'sum(a * b) == 43 and sum(i: i * b[i]) == 27 and max(a - b) == 5 and min(i: a[i+1] - a[i]) == 1',
  'sum(max(a, 3)) == 18 and sum(len(g) * 2) == 12 and all(a <= max(a)) and sum(i in 1..4: i) == 10 and gcd(12, a[4]) == 4',
])('%s holds on elements', (condition) => {
  expect(read(`${ELEMENTS}; where ${condition}`, ELEMENTS_INPUT).n).toBe(4);
  expect(() => read(`${ELEMENTS}; where not (${condition})`, ELEMENTS_INPUT)).toThrow();
});

test.each([
  ['all(i: a[i] <= b[i])', 'i = 2, a[2] = 2, b[2] = 1'],
  ['all(a != b)', 'a[1] = 1, b[1] = 1'],
  ['all(i in 1..n: a[i] < a[i+1])', 'i = 4, a[4] = 8, a[5] = no value'],
  ['all(i: count(g[i], "#") < 2)', 'i = 2, count(g[i], "#") = 2'],
  ['all(i: all(j: m[i][j] < 5))', 'i = 2, j = 2, m[2][2] = 5'],
  ['s[1] != "a"', 's[1] = "a"'],
  ['a[n + 1] > 0', 'a[n + 1] = no value'],
])('%s fails with %s', (condition, facts) => {
  expect(() => read(`${ELEMENTS}; where ${condition}`, ELEMENTS_INPUT)).toThrow(
    `${condition} does not hold (${facts})`,
  );
});

test('a bound passes 64 bits only if it must', () => {
  const big = 10n ** 37n;
  expect(read('a:0..10^37 b:-a..a', `${big} -${big}\n`)).toEqual({ a: big, b: -big });
  expect(() => read('a:0..10^37', `${big + 1n}\n`)).toThrow(`above its bound ${big}`);
  expect(() => read('n:1..1e18 x:0..n*n', `${10n ** 18n} ${2n ** 63n}\n`)).toThrow('above its bound');
});

test.each([
  ['n ≤ 5', '≤', 'Write <='],
  ['n =< 5', '=<', 'Write <='],
  ['n <> 5', '<>', 'Write !='],
  ['n < 10**9', '**', 'as in 10^9'],
  ['n < 2·10^5', '·', 'as in 2*10^5'],
  ['n < 10⁹', '⁹', 'as in 10^9'],
  ['n > −5', '−', 'minus'],
  ['a_i > 0', 'a_i', 'as a[i]'],
  ['a[i] > 0', 'i]', 'all(i: ...)'],
  ['a[0] > 0', '0]', 'count from 1'],
  ['n[1] > 0', '[', 'single number'],
  ['|s| > 0', '|', 'len(s)'],
  ['n > 1, n < 5', ',', '"and"'],
  ['s[1] != 0', '0', 'in quotes'],
  ['s[1] != "ab"', '"', 'one character'],
  ['n > 1 -> a[1] > 0', '->', 'not A or B'],
  ['if n > 1 then a[1] > 0', 'if', 'not A or B'],
  ['n > 1 AND n < 5', 'AND', 'lower case'],
  ['n is even', 'is', 'n % 2 == 0'],
  ['a[0.5] > 0', '0.5', 'whole number'],
  ['n / 2 < 0.5', '0.5', 'drops the remainder'],
  ['n < 0.5 / n', '/', 'Multiply both sides'],
  ['n^0.5 < 2', '^', 'constant whole number'],
  ['n < 1e-999', '1e', 'limit'],
  ['a != 0', 'a', 'all(...)'],
  ['distinct(a)', 'distinct', 'count(distinct a)'],
  ['sqrt(n) < 9', 'sqrt', 'k^2 <= n'],
  ['sum a > 0', 'sum', 'sum(...)'],
  ['sum(a > 0) == 1', '>', 'count(i: a[i] > 0)'],
  ['sum(a[1..3]) > 0', '..', 'sum(i in 1..k: a[i])'],
  ['count(a) > 1', 'a)', 'len(a)'],
  ['all(i = 1..n: a[i] > 0)', 'i =', 'i in 1..n'],
  ['all(i: i < n)', 'i:', 'i in 1..n'],
  ['all(i: any(j: a[j] == a[i] + 1))', 'all', 'not linear'],
  ['all(i, j: i == j or a[i] != a[j])', 'all', 'not linear'],
])('the condition %s is refused at %s', (text, place, cure) => {
  expect(() => parseCondition(parseNotation('n:1..1e5; a[n]:0..9; s:str(n, "ab")'), text)).toThrow(
    expect.objectContaining({ column: text.indexOf(place) + 1, message: expect.stringContaining(cure) }),
  );
});

test.each(['q:1..1e5; q times: x:0..max(a)', 'where all(i: a[i] * n <= 2 * sum(a))'])(
  'in %s the aggregate reads its array once',
  (rest) => {
    const { body, conditions } = parseNotation(`n:1..1e5; a[n]:0..9; ${rest}`);
    let reads = 0;
    const a = new Proxy(new Array(100).fill(1), { get: (items, key) => ++reads && items[key] });
    for (let round = 0; round < (conditions.length > 0 ? 1 : 100); round++) {
      (conditions[0] ?? body.fields.at(-1).high).evaluate({ n: 100, a });
    }
    expect(reads).toBeLessThan(300);
  },
);
