import { expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { writeInput } from '../../src/notation/write.js';

const derive = (text, accepts?) => {
  const notation = parseNotation(text);
  return derivedFamilies(notation, accepts).flatMap(({ name, sizes, build }) =>
    sizes.map((size) => {
      const values = build(new Random(`${name}/${size}`), size);
      return { name, size, values: values && readInput(notation, writeInput(notation, values)) };
    }),
  );
};

const spanOf = (tests, name) => {
  const numbers = tests.flatMap(({ values }) => [values[name]].flat(2));
  numbers.sort((a, b) => Number(a - b));
  return `${numbers[0]}..${numbers.at(-1)}`;
};

test.each([
  ['n:1..200 k:-n..n-1; a[n]:-2^63..2^63-1', { n: '1..200', k: '-200..199', a: `${-(2n ** 63n)}..${2n ** 63n - 1n}` }],
  ['n:1..99 x:0..2e5; a[n]:0..1e5; b[n]:0..1e5; where max(a) + max(b) >= x', { x: '0..200000', b: '0..100000' }],
  ['n:2..50 q:0..90; q times: l:1..n r:l+1..n', { q: '0..90', l: '1..49', r: '2..50' }],
  ['n:1..1e3 m:1..1e3; n times: a[m]:0..1; where n * m <= 1e3', { n: '1..1000', m: '1..1000' }],
  ['t:1..50; t times: k:1..300 a[k]:1..9; where sum(k) <= 300', { t: '1..50', k: '1..300' }],
  ['k:0..8; a[2^k]:1..9', { k: '0..8' }],
  ['n:1..99; n-1 times: u:1..n', { n: '1..99' }],
  ['n:1..99; a[n]:1..9; where n % 2 == 0', { n: '2..98' }],
  ['n:1..99 s:0..1e9; a[n]:1..9; where sum(a) == s', { n: '1..99', s: '1..891' }],
  ['a:1..1e9 b:1..a-1', { a: '2..1000000000', b: '1..999999999' }],
])('%s gets valid tests that touch its bounds', (text, spans) => {
  const tests = derive(text);
  expect(tests.length).toBeLessThanOrEqual(35);
  expect(tests.filter(({ values }) => values === undefined)).toEqual([]);
  expect(Object.fromEntries(Object.keys(spans).map((name) => [name, spanOf(tests, name)]))).toEqual(spans);
});

test.each(['n:1..99; a[n]:1..1e18', 'n:1..99; n times: a:1..1e18'])(
  '%s has the distributions that its families name',
  (text) => {
    const full = derive(text).filter(({ size }) => size === 99);
    const { sorted, reversed, ...rest } = Object.fromEntries(full.map(({ name, values }) => [name, values.a]));
    expect(full.length).toBeLessThanOrEqual(12);
    expect(sorted).toEqual(sorted.toSorted((a, b) => Number(a - b)));
    expect(reversed).toEqual(reversed.toSorted((a, b) => Number(b - a)));
    expect(new Set([...sorted, ...reversed]).size).toBe(198);
    expect(new Set(rest['all-equal']).size).toBe(1);
    expect([2, 3]).toContain(new Set(rest['few-distinct']).size);
    expect(new Set(rest.extremes)).toEqual(new Set([1n, 10n ** 18n]));
    expect(new Set(rest['mixed-magnitudes'].map((value) => `${value}`.length)).size).toBeGreaterThan(12);
  },
);

test('a strict validator makes the numbers smaller, not the input shorter', () => {
  const accepts = ({ t, s }) => s.toSorted((a, b) => b - a).reduce((sum, speed, day) => sum + speed * day, 0) < t;
  const tests = derive('n:1..60 t:1..1e6; n times: v:1..1e5 s:1..1e5', accepts);
  expect(tests.filter(({ size, values }) => values.n !== size || !accepts(values))).toEqual([]);
  expect(['t', 's'].map((name) => spanOf(tests, name))).toEqual(['1..1000000', '1..100000']);
});

test('the size is reduced when nothing else satisfies the validator', () => {
  const tests = derive('n:1..99; a[n]:1..9', ({ n }) => n <= 20);
  expect(tests.filter(({ values }) => !(values.n <= 20))).toEqual([]);
});

test('an unsatisfiable notation gives no input', () => {
  expect(derive('n:1..99; a[n]:1..9; where sum(a) < n').filter(({ values }) => values)).toEqual([]);
});

test('sizes stop at the limit on generated input', () => {
  const sizes = derivedFamilies(parseNotation('n:1..1e18; a[n]:0..1')).flatMap((family) => family.sizes);
  expect(Math.max(...sizes)).toBe(4_999_997);
});

test('on-target families compute a parameter from the data', () => {
  const families = derivedFamilies(parseNotation('n:1..99 k:-1e9..1e9; a[n]:-1e7..1e7'));
  const meets = (name) =>
    Array.from({ length: 100 }, (_, seed) =>
      families.find((family) => family.name === name).build(new Random(`${seed}`), 4),
    ).filter(({ k, a }) => a.reduce((sums, item) => sums.flatMap((sum) => [sum, sum + item]), [0]).includes(k)).length;
  expect(meets('random')).toBe(0);
  expect(meets('on-target-random')).toBeGreaterThan(50);
});

test('with a reference, on-edge families put a parameter where the answer changes', () => {
  const solve = ({ a, x }) => String(a.filter((item) => item >= x).length);
  const families = derivedFamilies(parseNotation('n:1..99 x:0..1e9; a[n]:0..1e9'), undefined, solve);
  const { build } = families.find(({ name }) => name === 'on-edge-random');
  const offsets = Array.from({ length: 50 }, (_, seed) => build(new Random(`${seed}`), 8)).map(({ a, x }) =>
    [0, 1].find((offset) => a.includes(x - offset)),
  );
  expect(offsets.filter((offset) => offset === 0).length).toBeGreaterThan(15);
  expect(offsets.filter((offset) => offset === 1).length).toBeGreaterThan(15);
});
