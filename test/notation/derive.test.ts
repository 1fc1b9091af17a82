import { expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { writeInput } from '../../src/notation/write.js';

const derive = (text, accepts?, options?) => {
  const notation = parseNotation(text);
  return derivedFamilies(notation, accepts, options).flatMap(({ name, sizes, build }) =>
    sizes.map((size, index) => {
      const values = build(new Random(`${name}/${index}`), size, index);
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
  // A boundary may have no input.
  const tests = derive(text).filter(({ name, values }) => values || name !== 'where-boundary');
  expect(tests.length).toBeLessThanOrEqual(150);
  expect(tests.filter(({ values }) => values === undefined)).toEqual([]);
  expect(Object.fromEntries(Object.keys(spans).map((name) => [name, spanOf(tests, name)]))).toEqual(spans);
});

test.each(['n:1..99; a[n]:1..1e18', 'n:1..99; n times: a:1..1e18'])(
  '%s has the distributions that its families name',
  (text) => {
    const full = derive(text).filter(({ size }) => size === 99);
    const { sorted, reversed, ...rest } = Object.fromEntries(full.map(({ name, values }) => [name, values.a]));
    expect(full.length).toBeLessThanOrEqual(26);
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

const familyOf = (text, name) => derivedFamilies(parseNotation(text)).find((family) => family.name === name);

const draws = (text, name, size, count) => {
  const { build } = familyOf(text, name);
  return Array.from({ length: count }, (_, seed) => build(new Random(`${seed}`), size));
};

const largest = (text, name) => draws(text, name, familyOf(text, name).sizes.at(-1), 1)[0];

test('a parameter is computed from the data of its own test case, though it comes first', () => {
  const text = 't:2..2; t times { n:4..99 k:-1e9..1e9; a[n]:-1e7..1e7 }';
  const isSubsetSum = (k, a) => a.reduce((sums, item) => sums.flatMap((sum) => [sum, sum + item]), [0]).includes(k);
  const meets = (name) => draws(text, name, 4, 100).filter(({ k, a }) => isSubsetSum(k[1], a[1])).length;
  expect(meets('random')).toBe(0);
  expect(meets('parameter-from-data')).toBeGreaterThan(35);
});

test('each test case of a file has a distribution of its own', () => {
  const { a } = largest('t:300..300; t times { n:5..9; a[n]:1..1e9 }', 'combined-cases');
  const isRising = (items) => items.every((item, index) => index === 0 || item > items[index - 1]);
  for (const has of [
    isRising,
    (items) => isRising(items.toReversed()),
    (items) => new Set(items).size === 1,
    (items) => Math.max(...items) < 10,
    (items) => Math.min(...items) > 8e8,
  ]) {
    expect(a.filter(has).length, `${has}`).toBeGreaterThan(2);
  }
});

const degreesOf = ({ n, from, to }) =>
  Array.from({ length: n + 1 }, (_, vertex) => [...from, ...to].filter((end) => end === vertex).length);

test('vertices are placed by a tree that comes after them', () => {
  const text = 'n:2..100; marked[2]:1..n distinct; tree(n)';
  const path = largest(text, 'far-apart');
  const degrees = degreesOf(path);
  expect(Math.max(...degrees)).toBe(2);
  const neighboursOf = (vertex) =>
    path.from.flatMap((from, edge) => ({ [from]: path.to[edge], [path.to[edge]]: from })[vertex] ?? []);
  const near = new Set([path.marked[0]]);
  for (const vertex of near) {
    for (const next of vertex === path.marked[1] ? [] : neighboursOf(vertex)) {
      near.add(next);
    }
  }
  expect(near.size).toBeGreaterThan(90);
  const onEndsOfPath = draws(text, 'combined', 40, 400).filter((values) => {
    const counts = degreesOf(values);
    return Math.max(...counts) === 2 && values.marked.every((vertex) => counts[vertex] === 1);
  });
  expect(onEndsOfPath.length).toBeGreaterThan(3);
});

test('ranges are wide in one test', () => {
  const { l, r } = largest('n:1..1000 q:1..100; q times: l:1..n r:l..n', 'far-apart');
  expect(Math.min(...r) - Math.max(...l)).toBeGreaterThan(890);
});

test("a problem's own tests take the place of small derived ones", () => {
  const countOf = (ownTests) => derive('n:1..99 k:1..9; a[n]:1..9', undefined, { ownTests }).length;
  expect(countOf(90) - countOf(100)).toBe(20);
  expect(countOf(100)).toBeLessThan(35);
  expect(countOf(0)).toBeGreaterThan(100);
});

test('each subtask gets its worst case and its boundary', () => {
  const tests = derive('n:1..500; a[n]:1..1e9', undefined, { subtasks: ['n <= 90', '', 'max(a) <= 1000'] });
  const summaries = (wanted) =>
    tests.filter(({ name }) => name === wanted).map(({ values: { n, a } }) => ({ n, max: Math.max(...a) }));
  expect(summaries('subtask-1')).toContainEqual({ n: 90, max: 1e9 });
  expect(summaries('subtask-3').filter(({ n, max }) => n === 500 && max <= 1000).length).toBeGreaterThan(3);
});

test('a condition is met exactly, and a subtask is missed by one', () => {
  const tests = derive('n:1..50 k:0..1e9; a[n]:1..1e6; where sum(a) <= k', undefined, { subtasks: ['n <= 20'] });
  const valuesOf = (wanted) => tests.filter(({ name }) => name === wanted).map(({ values }) => values);
  expect(valuesOf('where-boundary').map(({ k, a }) => a.reduce((left, item) => left - item, k))).toEqual([0, 0]);
  expect(valuesOf('subtask-1-just-outside').map(({ n }) => n)).toEqual([21]);
});

test('kinds of line meet the shapes of a tree and the places of its vertices', () => {
  const text = 'n:2..99 q:1..99; tree(n); q times: "ADD" v:1..n | "ASK" u:1..n';
  const isDeepWithFarQueries = (values) => {
    const degrees = degreesOf(values);
    const asked = values.u.filter((vertex) => degrees[vertex] === 1);
    return Math.max(...degrees) === 2 && asked.length > 0.9 * values.q;
  };
  expect(draws(text, 'combined', 30, 2000).some(isDeepWithFarQueries)).toBe(true);
});

test('some numbers are large primes, or products of two', () => {
  const leastFactorOf = (number) =>
    Array.from({ length: 1e3 }, (_, index) => index + 2).find((one) => number % one === 0);
  const factors = draws('n:1..9; a[n]:2..1e6', 'combined', 9, 300).map(({ a }) =>
    a.map((item) => leastFactorOf(item) ?? item),
  );
  expect(factors.some((list) => list.filter((factor) => factor > 900).length > 5)).toBe(true);
});

const TOO_MANY_STEPS = 1e7;

/** Hoare's partition. It stops counting once the time is plainly quadratic. */
const quicksortSteps = (input, pivotOf) => {
  const items = [...input];
  const ranges = [[0, items.length - 1]];
  let steps = 0;
  while (ranges.length > 0 && steps < TOO_MANY_STEPS) {
    const [first, last] = ranges.pop();
    const pivot = pivotOf(items[first], items[(first + last) >> 1], items[last]);
    let [left, right] = [first, last];
    steps += last - first;
    while (left <= right) {
      while (items[left] < pivot) {
        left++;
      }
      while (items[right] > pivot) {
        right--;
      }
      if (left <= right) {
        [items[left], items[right]] = [items[right], items[left]];
        left++;
        right--;
      }
    }
    ranges.push(
      ...[
        [first, right],
        [left, last],
      ].filter(([from, to]) => from < to),
    );
  }
  return steps;
};

test.each([
  ['sorted', (first) => first],
  ['anti-quicksort-middle', (_first, middle) => middle],
  ['anti-quicksort-median', (...three) => three.sort((a, b) => a - b)[1]],
])('%s makes a quicksort quadratic', (name, pivotOf) => {
  const text = 'n:1..20000; a[n]:1..1e9';
  expect(quicksortSteps(largest(text, 'random').a, pivotOf)).toBeLessThan(TOO_MANY_STEPS / 10);
  expect(quicksortSteps(largest(text, name).a, pivotOf)).toBeGreaterThanOrEqual(TOO_MANY_STEPS);
});

/** Counts the edges that a search from vertex 1 looks at. `take` removes the next entry from its queue. */
const shortestPathSteps = ({ n, from, to, w }, take) => {
  const edges = Array.from({ length: n + 1 }, () => []);
  for (const [edge, weight] of w.entries()) {
    edges[from[edge]].push([to[edge], weight]);
    edges[to[edge]].push([from[edge], weight]);
  }
  const distances = edges.map((_, vertex) => (vertex === 1 ? 0 : Number.POSITIVE_INFINITY));
  const queue = [{ vertex: 1, distance: 0 }];
  let steps = 0;
  while (queue.length > 0 && steps < 100 * w.length) {
    const vertex = take(queue, distances);
    for (const [next, weight] of edges[vertex] ?? []) {
      steps++;
      if (distances[vertex] + weight < distances[next]) {
        distances[next] = distances[vertex] + weight;
        queue.push({ vertex: next, distance: distances[next] });
      }
    }
  }
  return steps / w.length;
};

test.each([
  [
    'anti-spfa',
    (queue, distances) => {
      const { vertex, distance } = queue.shift();
      return distance === distances[vertex] ? vertex : undefined;
    },
  ],
  ['anti-dijkstra', (queue) => queue.sort((a, b) => b.distance - a.distance).pop().vertex],
])('%s makes its search look at each edge many times', (name, take) => {
  const stepsOn = (family) =>
    shortestPathSteps(draws('n:2..1e5 m:1..2e5; graph(n, m, connected) w:1..1e9', family, 1500, 1)[0], take);
  expect(stepsOn('random')).toBeLessThan(10);
  expect(stepsOn(name)).toBeGreaterThanOrEqual(100);
});

test('two Thue-Morse strings have the same hash modulo 2^64', () => {
  const { s, t } = largest('s:str(2048, "a-z"); t:str(2048, "a-z")', 'thue-morse');
  const hash = (text) =>
    [...text].reduce((sum, letter) => BigInt.asUintN(64, sum * 131n + BigInt(letter.charCodeAt(0))), 0n);
  expect(s).not.toBe(t);
  expect(hash(s)).toBe(hash(t));
});

test('killers are left out where the bounds give them no room', () => {
  const namesOf = (text) =>
    derivedFamilies(parseNotation(text)).flatMap(({ name }) => (name.startsWith('anti-') ? name : []));
  expect(namesOf('n:1..2000; a[n]:1..1e9')).toEqual([]);
  expect(namesOf('n:1..2e5; a[n]:1..100')).toEqual([]);
  expect(namesOf('n:1..2e5; a[n]:1..1e9')).toHaveLength(6);
});
