import { expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { writeInput } from '../../src/notation/write.js';

/** Whether the running total of `changeOf` each round stays from 0 to `most`. */
const staysWithin = (kinds, changeOf, most = Number.POSITIVE_INFINITY) => {
  let size = 0;
  return kinds.every((kind, round) => {
    size += changeOf(kind, round, size);
    return size >= 0 && size <= most;
  });
};

const isQueue = (kinds, most) => staysWithin(kinds, (kind) => (kind === '+' ? 1 : -1), most);

const isSet = (kinds, keys) => {
  const present = new Set();
  return kinds.every((kind, round) => {
    const key = keys[round];
    return kind === '?' || (kind === '+' ? !present.has(key) && present.add(key) : present.delete(key));
  });
};

const isForest = ({ u, v }) => {
  const parents = new Map();
  const rootOf = (vertex) => (parents.has(vertex) ? rootOf(parents.get(vertex)) : vertex);
  return u.every((from, edge) => rootOf(from) !== rootOf(v[edge]) && parents.set(rootOf(from), rootOf(v[edge])));
};

const build = (text, isValid, name = 'random') => {
  const notation = parseNotation(text);
  let calls = 0;
  const family = derivedFamilies(notation, (input) => ++calls && isValid(input)).find((one) => one.name === name);
  const values = readInput(notation, writeInput(notation, family.build(new Random(name), family.sizes.at(-1))));
  expect(isValid(values)).toBe(true);
  return { values, calls };
};

const share = (kinds, wanted) => kinds.filter((kind) => kind === wanted).length / kinds.length;

test.for([
  ['a queue', 'q:1..1000; q times: "+" x:1..1e9 | "-"', ({ kind }) => isQueue(kind)],
  ['a queue whose count bounds its items', 'q:1..1000; q times: "+" x:1..q | "-"', ({ kind }) => isQueue(kind)],
  ['a queue with a fixed count', '1000 times: "+" x:1..1e9 | "-"', ({ kind }) => isQueue(kind)],
  ['a queue with no count', '1..1000 times until end: "+" x:1..9 | "-"', ({ kind }) => isQueue(kind)],
  ['a set of few keys', 'q:1..1000; q times: kind:"+"|"-" x:1..20', ({ kind, x }) => isSet(kind, x)],
  [
    'a set of names with sorted times',
    'q:1..1000; q times: t:1..1e9 sorted distinct "+" x:str(1..9, "a-z") | "-" x:str(1..9, "a-z")',
    ({ kind, x }) => isSet(kind, x),
  ],
  [
    'a set of edges that ends with a question',
    'n:2..1000 q:1..1000; q times: "+" u:1..n v:u+1..n | "-" u:1..n v:u+1..n | "?"',
    ({ kind, u, v }) =>
      kind.at(-1) === '?' &&
      isSet(
        kind,
        u.map((from, round) => `${from} ${v[round]}`),
      ),
  ],
  [
    'a list with removal by index',
    'q:1..1000; q times: "+" x:1..1e9 | "-" i:0..1000',
    ({ kind, i }) => staysWithin(kind, (one, round, size) => (one === '+' ? 1 : i[round] < size ? -1 : -size - 1)),
  ],
])('%s gets its full size in a few checks', ([_, text, isValid]) => {
  const { values, calls } = build(text, isValid);
  expect(values.kind).toHaveLength(1000);
  expect(share(values.kind, '-')).toBeGreaterThan(0.25);
  expect(calls).toBeLessThan(50);
});

test('a small first number is a kind of query', () => {
  const isValid = ({ t, x }) =>
    isSet(
      t.map((one) => (one === 1 ? '+' : '-')),
      x,
    );
  expect(share(build('1000 times: t:1..2 x:1..1e9', isValid).values.t, 2)).toBeGreaterThan(0.4);
});

test('edges that may form no cycle make a whole tree', () => {
  expect(build('n:500..500 m:1..n-1; m times: u:1..n v:1..n', isForest).values.m).toBe(499);
});

test('many cases take no more checks than one', () => {
  const text = 't:1..300; t times { q:1..1000; q times: "+" x:1..9 | "-" }; where sum(q) <= 1000';
  const { values, calls } = build(text, ({ kind }) => kind.every((one) => isQueue(one)), 'many-cases');
  expect(values.t).toBe(300);
  expect(calls).toBeLessThan(50);
});

test.for([
  ['a queue that holds five items', '"+" x:1..9 | "-"', ({ kind }) => isQueue(kind, 5)],
  [
    'an account',
    '"+" x:1..99 | "-" x:1..99',
    ({ kind, x }) => staysWithin(kind, (one, round) => (one === '+' ? x[round] : -x[round])),
  ],
])('%s gets its full size by trial', ([_, kinds, isValid]) => {
  const { values } = build(`q:1..1000; q times: ${kinds}`, isValid);
  expect(values.q).toBe(1000);
  expect(share(values.kind, '-')).toBeGreaterThan(0.25);
});
