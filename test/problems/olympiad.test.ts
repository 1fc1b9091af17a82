import { describe, expect, test } from 'vitest';
import families from '../../generators/olympiad.js';
import brute from '../../problems/olympiad/brute.js';
import reference from '../../problems/olympiad/reference.js';
import { Random } from '../../src/notation/random.js';

const draw = (family, random, size) => {
  for (let attempt = 0; attempt < 20; attempt++) {
    const input = family.build(random, size);
    if (input !== undefined) {
      return input;
    }
  }
  return undefined;
};

const findTop = (scores) => scores.reduce((top, score) => Math.max(top, score));
const isWithin = (value, min, max) => Number.isInteger(value) && value >= min && value <= max;
const isValid = ({ n, x, a, b }) =>
  isWithin(n, 1, 1e5) &&
  isWithin(x, 0, findTop(a) + findTop(b)) &&
  [a, b].every((day) => day.length === n && day.every((score) => isWithin(score, 0, 1e5)));
const findWorst = (input) => Number(reference(input).split(' ')[1]);

test.each([
  { n: 5, x: 2, a: [1, 1, 1, 1, 1], b: [1, 1, 1, 1, 1], answer: '1 5' },
  { n: 6, x: 7, a: [4, 3, 5, 6, 4, 4], b: [8, 6, 0, 4, 3, 4], answer: '1 5' },
  { n: 3, x: 10, a: [9, 1, 1], b: [1, 9, 1], answer: '1 2' },
  { n: 1, x: 0, a: [0], b: [0], answer: '1 1' },
])('both solvers answer $answer for n = $n, x = $x', ({ answer, ...input }) => {
  expect([reference(input), brute(input)]).toEqual([answer, answer]);
});

test('the reference agrees with the brute force on random inputs', () => {
  const random = new Random('olympiad');
  for (let trial = 0; trial < 3000; trial++) {
    const n = random.int(1, 6);
    const [a, b] = [0, 1].map(() => random.ints(n, 0, random.magnitude(0, 200)));
    const input = { n, x: random.int(0, findTop(a) + findTop(b)), a, b };
    expect(reference(input), JSON.stringify(input)).toBe(brute(input));
  }
});

test('every family gives valid small inputs, on which the solvers agree', () => {
  const random = new Random('small');
  for (const family of families) {
    const inputs = Array.from({ length: 36 }, (_, trial) => family.build(random, 1 + (trial % 6))).filter(Boolean);
    expect(inputs.length, family.name).toBeGreaterThan(0);
    expect(
      inputs.filter((input) => !isValid(input) || reference(input) !== brute(input)),
      family.name,
    ).toEqual([]);
  }
});

describe('the test set', () => {
  const tests = families.flatMap((family) =>
    family.sizes.map((size) => {
      const name = `${family.name}-${size}`;
      return { name, input: draw(family, new Random(name), size) };
    }),
  );

  test('has at most 110 tests, all valid and with different names', () => {
    expect(tests.length).toBeLessThanOrEqual(110);
    expect(new Set(tests.map(({ name }) => name)).size).toBe(tests.length);
    expect(tests.filter(({ input }) => !input || !isValid(input)).map(({ name }) => name)).toEqual([]);
  });

  test.each([
    ['small', 3, 20],
    ['middle', 21, 20_000],
    ['full', 1e5, 1e5],
  ])('reaches every kind of answer and both bounds of x at %s size', (_, min, max) => {
    const inputs = tests.map(({ input }) => input).filter(({ n }) => isWithin(n, min, max));
    const kinds = inputs.map(
      (input) => ({ 1: 'one', [input.n - 1]: 'all but one', [input.n]: 'all' })[findWorst(input)] ?? 'between',
    );
    expect(new Set(kinds)).toEqual(new Set(['one', 'between', 'all but one', 'all']));
    expect(inputs.map(({ x }) => x)).toEqual(expect.arrayContaining([0, 2e5]));
  });

  test('has answers short of n that overflow 16 bits, signed and unsigned', () => {
    const answers = tests.map(({ input }) => findWorst(input));
    expect(answers.some((worst) => isWithin(worst, 2 ** 15, 2 ** 16 - 1))).toBe(true);
    expect(answers.some((worst) => isWithin(worst, 2 ** 16, 99_000))).toBe(true);
  });

  test('puts x where one point changes the answer', () => {
    const changesAnswer = (input, step) => findWorst(input) !== findWorst({ ...input, x: input.x + step });
    const listUnchanged = (part, step) =>
      tests.filter(({ name, input }) => name.includes(part) && !changesAnswer(input, step)).map(({ name }) => name);
    expect([...listUnchanged('x-at-threshold', 1), ...listUnchanged('x-above-threshold', -1)]).toEqual([]);
  });
});
