import { expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { writeInput } from '../../src/notation/write.js';
import { NOTATIONS } from './notations.js';

test.each(NOTATIONS)('every family of %s gives valid input, tiny at tiny sizes', (text) => {
  const notation = parseNotation(text);
  const families = derivedFamilies(notation);
  expect(families.flatMap(({ sizes }) => sizes).length).toBeLessThanOrEqual(150);
  for (const { name, sizes, build } of families) {
    for (const size of new Set([1, 2, 3, 5, ...sizes])) {
      const values = build(new Random(`${name}/${size}`), size);
      expect(values, `${name} at ${size}`).toBeDefined();
      const bytes = writeInput(notation, values);
      expect(readInput(notation, bytes)).toEqual(values);
      expect(size > 2 || name === 'many-cases' || bytes.length < 200, `${name}: ${bytes}`).toBe(true);
    }
  }
});

const read = (notation, text) => readInput(parseNotation(notation), Buffer.from(text));

const largest = (text, name) => {
  const { sizes, build } = derivedFamilies(parseNotation(text)).find((family) => family.name === name);
  return build(new Random(name), sizes.at(-1));
};

test.each([
  ['s:str(0..2, "а-я#;-") k:0..len(s)', 'я- 2\n', { s: 'я-', k: 2 }],
  ['s:str(0..2, "a") k:0..len(s)', ' 0\n', { s: '', k: 0 }],
  ['x[4]:real(-1e-3..100, 8)', '-0.001 0.00000001 100 0\n', { x: [-0.001, 1e-8, 100, 0] }],
  ['tree(2) u:1..9; graph(2, 1)', '2 1 7\n1 2\n', { from: [2], to: [1], u: [7], from2: [1], to2: [2] }],
  ['graph(2, 4, directed, multi, loops)', '1 2\n2 1\n1 2\n1 1\n', { from: [1, 2, 1, 1], to: [2, 1, 2, 1] }],
  ['tree:1..9 sorted:1..9 str:1..tree', '2 1 2\n', { tree: 2, sorted: 1, str: 2 }],
])('%j reads and writes %j', (notation, text, values) => {
  expect(read(notation, text)).toEqual(values);
  expect(writeInput(parseNotation(notation), values).toString()).toBe(text);
});

test.each([
  ['a[3]:1..9 distinct', '1 2 1\n', 'line 1: a[3] = 1 came before'],
  ['2 times: a:1..9 sorted', '2\n1\n', 'line 2: a[2] = 1 comes after 2'],
  ['p[2]:perm', '1 3\n', 'p[2] = 3 is above its bound 2'],
  ['s:str(2, "ab")', 'ac\n', 'character 2 of s is "c"'],
  ['s:str(2..3, "ab")', 'a\n', 's has 1 character, but must have at least 2'],
  ['x:real(-1..1, 2)', '0.123\n', 'more than 2 places'],
  ['x:real(-1..1, 2)', '-0.0\n', 'no minus sign'],
  ['x:real(-1..1, 2)', '1e-1\n', 'expected a decimal for x (x:real(-1..1, 2)), but found "1e-1"'],
  ['x:real(-1..1, 2)', '1.01\n', 'above its bound 1'],
  ['tree(4)', '1 2\n2 3\n3 1\n', 'line 3: the edge 3 1 closes a cycle (tree(4))'],
  ['graph(3, 2)', '1 2\n2 1\n', 'line 2: the edge 2 1 repeats'],
  ['graph(3, 1, multi)', '2 2\n', 'is a loop'],
  ['graph(1e15, 1, connected)', '1 2\n', 'must be connected'],
  ['graph(3, 3, dag)', '1 2\n2 3\n3 1\n', 'has a cycle'],
  ['2 times { n:1..9 k:1..9; where k <= n }', '2 1\n1 2\n', 'line 2: the condition k <= n does not hold'],
  ['w[2]:str(1..3, "a"); where sum(len(w)) <= 3', 'aa aa\n', 'sum(len(w)) = 4'],
])('%j refuses %j', (notation, text, message) => {
  expect(() => read(notation, text)).toThrow(message);
});

test.each([
  ['n:1..9 distinct', 'needs an array'],
  ['p:2..9 prime', 'write p:prime(2..1e9)'],
  ['n:2..9 even k:1..9', 'n % 2 == 0'],
  ['3 times: t:1..9 increasing x:1..9', '"distinct sorted"'],
  ['s[3]:brackets(4) distinct', 'count(distinct s)'],
  ['polygon(3, 0..9); x:0..9', 'taken by an earlier field (polygon(3, 0..9))'],
  ['p:perm', 'needs a length'],
  ['s:str(3, "z-a")', 'runs backward'],
  ['s:str(3, "a b")', 'no space'],
  ['s:str(3, "a) ', 'in quotes'],
  ['s:str(3, "a") k:1..s', 'Use len(s)'],
  ['s:str(6e6, "a")', '5,000,000'],
  ['x:real(0..1, 2) k:1..x', 'x is a real'],
  ['x:real(0..1e12, 6)', '15 digits'],
  ['graph(3, 2, conected)', 'Did you mean connected?'],
  ['graph(3, 2, dag, loops)', 'cannot be acyclic'],
  ['2 times { n:1..9', 'expected "}"'],
  ['n:1..9 }', 'closes no block'],
  ['2 times { n:1..9; where sum(n) < 9 }', 'goes after the block'],
  [`${'1 times {'.repeat(5)} n:1..9`, '4 levels'],
])('the notation %j is refused', (text, message) => {
  expect(() => parseNotation(text)).toThrow(message);
});

test('a sum across cases is reached by one huge case, and by the most cases', () => {
  const text = 't:1..1e4; t times { n:1..1e4; a[n]:1..9 }; where sum(n) <= 500';
  expect(largest(text, 'random').n).toEqual([500]);
  expect(largest(text, 'many-cases').t).toBe(500);
  const { s } = largest('t:1..99; t times: s:str(1..5000, "ab"); where sum(len(s)) <= 5000', 'periodic');
  expect(s.map(({ length }) => length)).toEqual([5000]);
});

test.each(['time("H:MM")', 'digits(1..9, signed)'])('a comparison of %s on every line leaves the size full', (kind) => {
  expect(largest(`n:1..3000; n times: a:${kind} b:${kind} where a < b`, 'extremes').n).toBe(3000);
});

test('names come again, also in another field', () => {
  const { s, t } = largest('s[50]:str(9, "a-z") distinct; t[50]:str(9, "a-z")', 'repeated-strings');
  expect(t.filter((name) => s.includes(name)).length).toBeGreaterThan(40);
});

test('a long pattern grows with the test', () => {
  const { build, sizes } = derivedFamilies(parseNotation('s:/[A-Z][a-z]{0,999}/')).find(
    ({ name }) => name === 'random',
  );
  expect([3, sizes.at(-1)].map((size) => build(new Random('pattern'), size).s.length)).toEqual([3, 1000]);
});

test('tiny graphs are varied', () => {
  const { build } = derivedFamilies(parseNotation('n:1..1e5 m:0..2e5; graph(n, m)')).find(
    ({ name }) => name === 'random',
  );
  const drawn = Array.from({ length: 200 }, (_, seed) => build(new Random(`${seed}`), 4));
  expect(new Set(drawn.filter(({ n }) => n === 4).map(({ m }) => m))).toEqual(new Set([0, 1, 2, 3, 4, 5, 6]));
});

test('families have the shapes that they name', () => {
  const graph = 'n:1..50 m:0..100; graph(n, m)';
  expect(largest('tree(4)', 'path')).toEqual({ from: [1, 2, 3], to: [2, 3, 4] });
  expect(largest('tree(4)', 'star').from).toEqual([1, 1, 1]);
  expect(largest('p[4]:perm', 'cyclic-permutation').p).toEqual([2, 3, 4, 1]);
  expect(['abaababa', 'babbabab']).toContain(largest('s:str(8, "ab")', 'fibonacci').s);
  expect(largest(graph, 'random')).toMatchObject({ n: 50, m: 100 });
  expect(largest(graph, 'clique')).toMatchObject({ n: 14, m: 91 });
  const { from, to } = largest(graph, 'cycle');
  expect([...from, ...to].sort((a, b) => a - b)).toEqual(Array.from({ length: 100 }, (_, index) => (index >> 1) + 1));
  expect(largest('a[300]:0..1e18', 'overflow').a).toEqual(expect.arrayContaining([2n ** 31n, 2n ** 53n + 1n]));
});

test.each([
  'n:5..1e5; a[n]:1..3 distinct',
  'n:9..1e5 m:1..7; graph(n, m, connected)',
  't:1..9; t times { q:1..9; q times { n:1..9; where n > 9 } }',
])('the unsatisfiable notation %s gives no input', (text) => {
  const built = derivedFamilies(parseNotation(text)).map(({ build }) => build(new Random(text), 4));
  expect(new Set(built)).toEqual(new Set([undefined]));
});
