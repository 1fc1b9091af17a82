import { describe, expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { unlessInvalid } from '../../src/notation/errors.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { deleteVertices } from '../../src/notation/reduce/delete-vertices.js';
import { writeInput } from '../../src/notation/write.js';
import { shrink } from '../../src/search/shrink.js';
import { NOTATIONS } from './notations.js';

/** Shrinks with `fails` in place of a program, and returns every input that was taken as a step. */
const shrinkWith = async (text, input, fails, width = 1) => {
  const notation = parseNotation(text);
  const read = (bytes) => unlessInvalid(() => readInput(notation, bytes));
  const test = async (bytes) => {
    const values = read(bytes);
    return values && fails(values, bytes) ? { input: bytes, verdict: 'WA' } : undefined;
  };
  const steps = [];
  const probe = { test, answer: async (bytes) => read(bytes) && Buffer.from('0') };
  const onBetter = (failing) => steps.push(failing.input);
  const first = { input: Buffer.from(input), verdict: 'WA' };
  const { failing, minimal, probes } = await shrink(first, {
    probe,
    notation,
    budgetMs: 60_000,
    width,
    light: true,
    onBetter,
  });
  return { text: failing.input.toString(), minimal, probes, steps };
};

const drawn = (text, size, seed) => {
  const notation = parseNotation(text);
  const random = new Random(seed);
  return random
    .shuffle(derivedFamilies(notation))
    .slice(0, 3)
    .map((family) => family.build(random, size))
    .filter(Boolean)
    .map((values) => writeInput(notation, values));
};

describe.each(NOTATIONS)('%s', (text) => {
  test('every step is valid, still fails, and is the same at any width', async () => {
    const notation = parseNotation(text);
    const inputs = drawn(text, 6, text);
    expect(inputs.length).toBeGreaterThan(0);
    for (const input of inputs) {
      const fails = (_, bytes) => bytes.length >= input.length / 3;
      const { steps, minimal, text: result } = await shrinkWith(text, input, fails);
      for (const step of steps) {
        expect(writeInput(notation, readInput(notation, step))).toEqual(step);
      }
      expect(minimal).toBe(true);
      expect((await shrinkWith(text, input, fails, 3)).text).toBe(result);
    }
  });
});

const degrees = ({ n, from, to }) =>
  Array.from({ length: n }, (_, index) => [...from, ...to].filter((end) => end === index + 1).length);

test.for([
  ['n:1..99; a[n]:-1e9..1e9', '5\n9 -700 31 -4 12\n', ({ a }) => a.some((x) => x < -5), '1\n-6\n'],
  [
    'n:1..99; a[n]:0..1e18',
    '3\n5 999999999999999999 7\n',
    ({ a }) => a.some((x) => x >= 2n ** 53n),
    '1\n9007199254740992\n',
  ],
  ['n:1..99; a[n]:1..1e9 distinct sorted', '4\n10 200 3000 40000\n', ({ n }) => n >= 3, '3\n1 2 3\n'],
  [
    'n:1..99; p[n]:perm',
    '6\n4 6 1 5 3 2\n',
    ({ p }) => p.some((x, i) => x > p[i + 1] && p[i + 1] > p[i + 2]),
    '3\n3 2 1\n',
  ],
  ['s:str(1..50, "a-z")', 'qwerttyuiop\n', ({ s }) => /(.)\1/.test(s), 'aa\n'],
  [
    'n:1..9 m:1..9; n times: s:str(m, ".#")',
    '3 4\n#..#\n.#..\n.#.#\n',
    ({ s }) => s.some((row, i) => [...row].some((c, j) => c === '#' && s[i + 1]?.[j] === '#')),
    '2 1\n#\n#\n',
  ],
  ['x:real(0..10, 3)', '7.654\n', ({ x }) => x > 2.5, '2.501\n'],
  [
    'n:1..99 q:1..9; a[n]:0..9; q times: l:1..n r:l..n',
    '6 2\n1 2 3 9 9 4\n1 2\n4 5\n',
    ({ a, l, r }) => l.some((x, i) => x < r[i] && a[x - 1] === 9 && a[r[i] - 1] === 9),
    '2 1\n9 9\n1 2\n',
  ],
  [
    't:1..9; t times { n:1..9; a[n]:0..9 }; where sum(n) <= 20',
    '3\n2\n1 2\n3\n4 8 5\n1\n3\n',
    ({ a }) => a.flat().includes(8),
    '1\n1\n8\n',
  ],
  [
    'n:1..99 k:-1e9..1e9; a[n]:1..1e6',
    '4 777001\n5 500000 277001 9\n',
    ({ k, a }) => a.some((x, i) => x + a[i + 1] === k),
    '2 2\n1 1\n',
  ],
  [
    'n:1..99 q:1..9; q times: "1" i:1..n x:5..99 | "2" i:1..n s:str(1..9, "a-z") | "3"',
    '9 5\n3\n1 4 70\n2 8 abc\n2 4 xyz\n1 9 9\n',
    ({ kind, i }) => kind.some((one, a) => one === '1' && kind.some((other, b) => other === '2' && i[a] === i[b])),
    '1 2\n1 1 5\n2 1 a\n',
  ],
  ['n:1..9; op[n]:"+"|"-"|"*"', '4\n* - + *\n', ({ op }) => op.indexOf('*', 1) > 0, '2\n+ *\n'],
  ['n:2..99; n-1 times i: p:1..i', '7\n1\n1\n3\n2\n4\n6\n', ({ p }) => p.some((x) => p[x - 2] > 1), '4\n1\n2\n3\n'],
  ['n:1..9; n times i: a[i]:0..9', '4\n5\n1 2\n3 3 3\n8 1 1 1\n', ({ a }) => a.flat().includes(8), '1\n8\n'],
  ['n:1..9; a[n]:1..99; b[i of n]:1..a[i]', '3\n9 50 7\n2 40 1\n', ({ b }) => b.some((x) => x > 9), '1\n10\n10\n'],
  ['n:1..9; n times distinct sorted: x:0..99 y:0..99', '3\n5 80\n7 9\n60 2\n', ({ n }) => n > 1, '2\n0 0\n0 1\n'],
  ['1..9 times until "0": x:0..99', '5\n80\n7\n0\n', ({ x }) => x.length > 1, '1\n1\n0\n'],
  ['1..9 times until end: a[1..9]:0..99', '5 6\n80 7 1\n', ({ a }) => a.some((row) => row[1] === 7), '0 7\n'],
  ['a:digits(1..99, signed)', '-9047771\n', ({ a }) => a.includes('777'), '777\n'],
  ['s:/([a-z]+ )*[A-Z][a-z]+/', 'ab fizz c Word\n', ({ s }) => s.includes('zz '), 'zz Aa\n'],
  ['n:1..99; s:brackets(2*n)', '6\n()(())((()))\n', ({ s }) => s.includes('))(('), '4\n(())(())\n'],
  ['p:prime(2..1e9)', '998244353\n', ({ p }) => p > 90, '97\n'],
  [
    'n:1..9; matrix(n, 1..99, symmetric, diagonal 0)',
    '3\n0 8 5\n8 0 40\n5 40 0\n',
    ({ matrix }) => matrix.flat().some((x) => x > 9),
    '2\n0 10\n10 0\n',
  ],
  [
    'n:3..9 m:3..9; grid(n, m, ".#", wall "#")',
    '4 6\n######\n##...#\n#.#..#\n######\n',
    ({ grid }) => grid.some((row) => row.includes('.#.')),
    '3 5\n#####\n#.#.#\n#####\n',
  ],
  [
    't:1..9; t times { n:1..9; a[n]:-99..99; where sum(a) == 0 }',
    '1\n6\n70 -31 55 -83 14 -25\n',
    ({ a }) => a.some((one) => one[0] > 6),
    '1\n2\n7 -7\n',
  ],
  ['n:1..9; a[n]:0..100; where sum(a) == 100', '5\n20 21 19 22 18\n', ({ a }) => a[0] > 0, '1\n100\n'],
  [
    'n:1..9 m:1..99; n times: k:1..9 a[k]:1..9; where sum(k) == m',
    '3 9\n3 4 5 6\n4 7 8 9 2\n2 3 3\n',
    ({ a }) => a.flat().includes(9),
    '1 1\n1 9\n',
  ],
  [
    'n:1..9; n times distinct(x) sorted(w): x:1..99"/"w:1..99',
    '4\n50/7\n20/30\n90/31\n10/80\n',
    ({ x }) => x[0] > x[1],
    '2\n2/1\n1/1\n',
  ],
])('%s shrinks to the simplest', async ([text, input, fails, expected]) => {
  expect(await shrinkWith(text, input, fails)).toMatchObject({ text: expected, minimal: true });
});

test('a tree loses inner vertices and stays a tree', async () => {
  const { text } = await shrinkWith('n:1..99; tree(n)', '8\n1 2\n2 3\n3 4\n4 5\n3 6\n6 7\n7 8\n', (values) =>
    degrees(values).includes(3),
  );
  expect(text.split('\n')[0]).toBe('4');
});

test('half of a path of 200,000 vertices is merged into the rest, with each edge listed child first', () => {
  const [, tree] = parseNotation('n:1..2e5; tree(n)').body.layout;
  const pathOf = (n) => ({
    from: Array.from({ length: n - 1 }, (_, index) => index + 2),
    to: Array.from({ length: n - 1 }, (_, index) => index + 1),
  });
  const scope = pathOf(200_000);
  deleteVertices(tree, scope, { start: 0, size: 100_000 }, true);
  expect(JSON.stringify(scope)).toBe(JSON.stringify(pathOf(100_000)));
});

test('a connected graph shrinks to its shortest cycle', async () => {
  const input = '6 7\n1 2 5\n2 3 6\n3 4 7\n4 5 8\n5 1 9\n5 6 3\n6 2 4\n';
  const { text } = await shrinkWith('n:1..99 m:0..99; graph(n, m, connected) w:1..9', input, ({ n, m }) => m >= n);
  expect(text).toMatch(/^3 3\n(\d \d 1\n){3}$/);
});

test('200,000 elements come down to two in few probes', async () => {
  const a = new Random('large').ints(200_000, 2, 1e9);
  a.splice(123_456, 2, 0, 1);
  const fails = (values) => values.a.includes(0) && values.a.includes(1);
  const { text, probes } = await shrinkWith('n:1..2e5; a[n]:0..1e9', `200000\n${a.join(' ')}\n`, fails);
  expect(text).toBe('2\n0 1\n');
  expect(probes).toBeLessThan(200);
});

test('queries that depend on each other are deleted and lowered together', async () => {
  const fails = ({ kind, x }) => {
    const stack = [];
    const isValid = kind.every((one, i) => one === 'ASK' || (one === 'ADD' ? stack.push(x[i]) : stack.pop() === x[i]));
    return isValid && stack.length === 0 && kind[0] === 'ADD' && x.some((key, i) => kind[i] === 'ASK' && key === x[0]);
  };
  const text = 'q:1..99; q times: "ADD" x:1..1e9 | "DEL" x:1..1e9 | "ASK" x:0..1e9';
  const input = '7\nADD 500\nADD 70\nADD 9000\nASK 500\nDEL 9000\nDEL 70\nDEL 500\n';
  expect((await shrinkWith(text, input, fails)).text).toBe('3\nADD 1\nASK 1\nDEL 1\n');
});
