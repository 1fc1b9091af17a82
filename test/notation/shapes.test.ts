// The shapes that derived tests give to lists, strings, points, graphs and grids.
import { expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';

const familiesOf = (text) => derivedFamilies(parseNotation(text));

const familyOf = (text, name) => familiesOf(text).find((family) => family.name === name);

const largest = (text, name) => {
  const { sizes, build } = familyOf(text, name);
  return build(new Random(name), sizes.at(-1));
};

const countsOf = (items) => [...new Set(items)].map((item) => items.filter((other) => other === item).length);

const isVaried = (items) => new Set(items).size >= 6;

const sorted = (items) => `${[...items].sort()}`;

const differences = (first, second) => [...first].filter((item, index) => item !== second[index]).length;

const orbitOfFirst = (next) => {
  const seen = new Set([1]);
  for (const item of seen) {
    seen.add(next[item - 1]);
  }
  return seen;
};

test.each([
  [
    'a[12]:1..1e9; b[12]:1..1e9',
    {
      'each value twice': ({ a }) => countsOf(a).every((count) => count === 2),
      equal: ({ a, b }) => isVaried(a) && differences(a, b) === 0,
      'one change': ({ a, b }) => isVaried(a) && differences(a, b) === 1,
      reordered: ({ a, b }) => isVaried(a) && differences(a, b) > 6 && sorted(a) === sorted(b),
      'few large values in common': ({ a, b }) => countsOf([...a, ...b]).length === 5 && Math.min(...a, ...b) > 1e8,
    },
  ],
  [
    's:str(12, "a-z"); t:str(8, "a-z")',
    { prefix: ({ s, t }) => isVaried(t) && s.startsWith(t), inside: ({ s, t }) => isVaried(t) && s.indexOf(t) > 0 },
  ],
  [
    '12 times: x:-1e6..1e6 y:-1e6..1e6',
    {
      line: ({ x, y }) =>
        isVaried(x) &&
        Math.max(...x) > 1e4 &&
        [1, -1].some((slope) => new Set(x.map((one, at) => y[at] - slope * one)).size === 1),
      circle: ({ x, y }) =>
        isVaried(x) && Math.max(...x) > 1e4 && x.every((one, at) => Math.abs(Math.hypot(one, y[at]) - 1e6) < 1),
    },
  ],
  [
    'n:12..12; a[n]:1..n',
    {
      'one cycle': ({ a }) => countsOf(a).length === 12 && orbitOfFirst(a).size === 12,
      pairs: ({ a }) => a.every((item, index) => item !== index + 1 && a[item - 1] === index + 1),
    },
  ],
  ['12 times: x:real(0..1e4, 6)', { whole: ({ x }) => isVaried(x) && x.every((one) => one < 30 && one % 1 === 0) }],
  ['12 times: t:time("HH:MM")', { rising: ({ t }) => isVaried(t) && `${t}` === sorted(t) }],
  ['12 times: w:"a"|"b"|"c"', { 'in order': ({ w }) => w.join('') === 'aaaabbbbcccc' }],
])('the combined inputs of %s have shapes that chance would not give', (text, shapes) => {
  const { build } = familyOf(text, 'combined');
  const inputs = Array.from({ length: 500 }, (_, seed) => build(new Random(`${seed}`), 12));
  expect(Object.keys(shapes).filter((name) => !inputs.some(shapes[name]))).toEqual([]);
});

test('a field that names an earlier round makes a chain, and then jumps between its ends', () => {
  const { kind, k } = largest('q:1..100; q times i: "SET" k:0..i-1 | "GET" k:0..i-1', 'far-apart');
  expect(kind.lastIndexOf('SET')).toBe(49);
  expect(k).toEqual([
    ...Array.from({ length: 50 }, (_, index) => index),
    ...Array.from({ length: 50 }, (_, index) => (index % 2 === 0 ? 50 : 0)),
  ]);
});

test('a few single numbers get every combination of their least values', () => {
  const { sizes, build } = familyOf('a:1..1e9 b:0..1e9', 'smallest-numbers');
  const pairs = sizes.map((size, index) => build(new Random(''), size, index)).map(({ a, b }) => `${a}${b}`);
  expect(pairs.sort().join(' ')).toBe('10 11 12 13 20 21 22 23 30 31 32 33 40 41 42 43');
});

test('large tests are one short of the limit, and at and past a power of two', () => {
  expect(familyOf('n:1..1e5 k:1..9; a[n]:1..9; b[n]:1..9', 'combined-large').sizes).toEqual(
    expect.arrayContaining([100_000, 99_999, 65_536, 65_537]),
  );
});

test('a family of numbers has no large test where it has no numbers to shape', () => {
  const largeOf = (text) => familiesOf(text).flatMap(({ name, sizes }) => (sizes.includes(1e5) ? name : []));
  expect(largeOf('n:1..1e5; tree(n) w:1..9')).toEqual(expect.arrayContaining(['sorted', 'extremes']));
  expect(largeOf('n:1..1e5; tree(n)')).not.toContain('sorted');
  expect(largeOf('n:1..1e5; a[n]:0..1')).not.toContain('extremes');
});

const neighboursIn = ({ n, from, to }) => {
  const neighbours = Array.from({ length: n }, () => []);
  for (const [edge, start] of from.entries()) {
    neighbours[start - 1].push(to[edge] - 1);
    neighbours[to[edge] - 1].push(start - 1);
  }
  return neighbours;
};

/** For each vertex that can be reached, its distance and its number of shortest paths. */
const search = (source, neighboursOf) => {
  const found = new Map([[source, { distance: 0, paths: 1 }]]);
  for (const [vertex, { distance, paths }] of found) {
    for (const next of neighboursOf(vertex)) {
      const entry = found.get(next) ?? { distance: distance + 1, paths: 0 };
      entry.paths += entry.distance === distance + 1 ? paths : 0;
      found.set(next, entry);
    }
  }
  return found;
};

test.each([
  ['lattice', 19],
  ['diamonds', 100],
  ['thick-path', 40],
])('%s has distances of at least %i, and many shortest paths', (name, least) => {
  const neighbours = neighboursIn(largest('n:1..400 m:0..1200; graph(n, m)', name));
  const found = [...search(0, (vertex) => neighbours[vertex]).values()];
  expect(found).toHaveLength(400);
  expect(found.at(-1).distance).toBeGreaterThanOrEqual(least);
  expect(Math.max(...found.map(({ paths }) => paths))).toBeGreaterThan(1e4);
});

test('many-cliques is a union of cliques', () => {
  const neighbours = neighboursIn(largest('n:1..100 m:0..280; graph(n, m)', 'many-cliques'));
  const closed = neighbours.flatMap((list, vertex) => (list.length > 0 ? sorted([vertex, ...list]) : []));
  expect(countsOf(closed)).toEqual(new Array(10).fill(8));
});

test.each([30, 31])('a maze of side %i is connected, and its corners are far apart', (side) => {
  const cells = largest(`grid(${side}, ${side}, ".#")`, 'maze-grid').grid.join('#');
  const isFree = (cell) => cells[cell] === '.';
  const found = search(0, (cell) => [cell - 1, cell + 1, cell - side - 1, cell + side + 1].filter(isFree));
  expect(found.size).toBe(cells.replaceAll('#', '').length);
  expect(found.get(cells.length - 1).distance).toBeGreaterThan(2 * side);
});

test("a grid's pattern also has its other characters", () => {
  expect(largest('grid(30, 30, ".#K")', 'snake-grid').grid.join('')).toContain('K');
});

test('chained strings are many, and most come again', () => {
  const { a, b } = largest('300 times: a:str(9, "a-z") b:str(9, "a-z")', 'chained-strings');
  expect(countsOf([...a, ...b]).filter((count) => count > 1).length).toBeGreaterThan(100);
});

test('blocks that name items outside them are no test cases, so their number grows', () => {
  expect(largest('n:1..30; n times { d:0..3; c[d]:1..n }', 'random').n).toBe(30);
  expect(largest('n:1..30 q:1..30; a[n]:1..9; q times { k:1..3; b[k]:1..n }', 'random').q).toBe(30);
  expect(largest('t:1..30 p:2..9; t times { k:1..3; b[k]:1..p }', 'random').t).toBe(1);
});

test('a list of 2n items often has each value twice', () => {
  const { sizes, build } = familyOf('n:1..20; a[2*n]:1..1e9; k:1..9', 'combined');
  const lists = sizes.map((size, index) => build(new Random(`${index}`), size, index).a);
  expect(lists.filter((a) => a.length > 4 && countsOf(a).every((count) => count === 2)).length).toBeGreaterThan(3);
});

test('queries name many vertices at the bottom of a deep tree that branches', () => {
  const { from, to, v } = largest('n:2..200; tree(n, rooted, increasing); v[50]:2..n', 'deep-vertices');
  const depthOf = (vertex) => (vertex === 1 ? 0 : 1 + depthOf(from[to.indexOf(vertex)]));
  expect(Math.min(...v.map(depthOf))).toBeGreaterThan(90);
  expect(new Set(from).size).toBe(100);
  expect(new Set(v).size).toBeGreaterThan(5);
});

test.each([
  ['3 times: g[3]:"X"|"O"|"_"', 72],
  ['n:1..1e18', 72],
  ['n:1..100', 24],
])('%s, of fixed size, gets %i combined tests', (text, count) => {
  expect(derivedFamilies(parseNotation(text)).find(({ name }) => name === 'combined').sizes.length).toBe(count);
});
