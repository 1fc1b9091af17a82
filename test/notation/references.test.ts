import { expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { writeInput } from '../../src/notation/write.js';

const testsOf = (text, family) => {
  const notation = parseNotation(text);
  const { sizes, build } = derivedFamilies(notation).find(({ name }) => name === family);
  return sizes.map((size, index) =>
    readInput(notation, writeInput(notation, build(new Random(`${index}`), size, index))),
  );
};

const NAME = 'str(1..9, "a-z")';

test('every name that is used is defined, also in a round that was drawn again', () => {
  const text = `n:2..9 k:1..n*(n-1)/2; s[n]:${NAME} distinct; k times distinct: a:${NAME} b:${NAME} where a != b`;
  const tests = testsOf(text, 'earlier-names');
  expect(tests.flatMap(({ s, a, b }) => [...a, ...b].filter((name) => !s.includes(name)))).toEqual([]);
  expect(tests.at(-1).k).toBe(36);
});

test('the definitions may come after the uses', () => {
  const tests = testsOf(`q:1..30; x[q]:${NAME}; s[20]:${NAME} distinct`, 'later-names');
  expect(tests.flatMap(({ s, x }) => x.filter((name) => !s.includes(name)))).toEqual([]);
});

test.each([
  ['earlier-names', -1],
  ['later-names', 1],
])('in %s, the rounds that define names use them in one direction', (family, direction) => {
  const { f, x } = testsOf(`n:1..40; n times: f:str(9, "a-z") distinct x:str(9, "a-z")`, family).at(-1);
  const right = x.filter((name, round) => f.includes(name) && Math.sign(f.indexOf(name) - round) === direction);
  expect(right.length).toBe(39);
});

test('a longer string is made of names', () => {
  const tests = testsOf(`n:1..30; w[n]:str(1..4, "a-z") distinct; p:line(1..60, "a-z ", words)`, 'joined-names');
  expect(tests.filter(({ w, p }) => !new RegExp(`^(${w.join('|')}| )+$`).test(p))).toEqual([]);
  expect(Math.max(...tests.map(({ p }) => p.length))).toBeGreaterThan(12);
});

test('strings of other letters get no such family', () => {
  const families = derivedFamilies(parseNotation('s[5]:str(3, "ab"); t[5]:str(3, "cd")'));
  expect(families.filter(({ name }) => name.endsWith('-names'))).toEqual([]);
});

test('strings that must differ are one list, and not test cases', () => {
  expect(testsOf('n:1..50; n times: w:str(1..1000, "a-z") distinct', 'random').at(-1).n).toBe(50);
});
