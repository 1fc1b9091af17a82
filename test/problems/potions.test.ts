import { describe, expect, test } from 'vitest';
import check from '../../checkers/potions.js';
import families from '../../generators/potions.js';
import brute from '../../problems/potions/brute.js';
import reference from '../../problems/potions/reference.js';
import { Random } from '../../src/notation/random.js';
import { TokenReader } from '../../src/programs/compare/token-reader.js';

const isWithin = (value, bound) => Number.isInteger(value) && Math.abs(value) <= bound;
const isValid = ({ n, k, a }) =>
  n >= 1 && n <= 2000 && a.length === n && isWithin(k, 1e7) && a.every((value) => isWithin(value, 1e4));

const build = (family, size) => {
  const random = new Random(`${family.name} ${size}`);
  for (let attempt = 0; attempt < 20; attempt++) {
    const input = family.build(random, size);
    if (input !== undefined) {
      return input;
    }
  }
  throw new Error(`${family.name} makes nothing of size ${size}`);
};

const buildAll = () =>
  families.flatMap((family) => family.sizes.map((size) => ({ name: family.name, size, input: build(family, size) })));

test.each([
  [0, [1], 1],
  [1, [1, 2, 3, -1, -1], 4],
  [7, [3, 4], 0],
  [5, [3, 4], -1],
])('K = %i with flasks %j gives %i', (k, a, answer) => {
  expect(reference({ n: a.length, k, a })).toBe(answer);
  expect(brute({ n: a.length, k, a })).toBe(answer);
});

test('the reference agrees with the brute force on uniform inputs', () => {
  const random = new Random('potions');
  for (let trial = 0; trial < 3000; trial++) {
    const n = random.int(1, 9);
    const input = { n, k: random.int(-12, 12), a: random.ints(n, -5, 5) };
    expect(reference(input), JSON.stringify(input)).toBe(brute(input));
  }
});

test('at small sizes every family is valid, and the reference agrees with the brute force', () => {
  const random = new Random('potions');
  for (const family of families) {
    const inputs = Array.from({ length: 56 }, (_, trial) => family.build(random, 1 + (trial % 14))).filter(Boolean);
    expect(inputs.length, family.name).toBeGreaterThan(20);
    for (const input of inputs) {
      const label = `${family.name}: ${JSON.stringify(input)}`;
      expect(isValid(input), label).toBe(true);
      expect(reference(input), label).toBe(brute(input));
    }
  }
});

describe('the test set', () => {
  const tests = buildAll().map((entry) => ({ ...entry, answer: reference(entry.input) }));
  const answersOf = (pattern) => new Set(tests.filter(({ name }) => pattern.test(name)).map(({ answer }) => answer));
  const canOneSpellMatch = ({ input: { k, a }, answer }) => {
    const prefix = [0];
    for (const value of a) {
      prefix.push(prefix.at(-1) + value);
    }
    return prefix.some((before, start) => prefix[start + answer] - before === prefix.at(-1) - k);
  };

  test('is valid, of the stated sizes, and within its budget', () => {
    expect(tests.filter(({ input, size }) => !isValid(input) || input.n !== size).map(({ name }) => name)).toEqual([]);
    expect(tests.length).toBeLessThanOrEqual(115);
    expect(new Set(families.map(({ name }) => name)).size).toBe(families.length);
  });

  test('is the same each time', () => {
    expect(JSON.stringify(buildAll().map(({ input }) => input))).toBe(JSON.stringify(tests.map(({ input }) => input)));
  });

  test.each([
    ['small', 1, 20],
    ['full', 1999, 2000],
  ])('reaches every kind of answer at %s size', (_, least, most) => {
    const classify = (entry) => {
      const named = { [entry.size - 1]: 'all but one', [entry.size]: 'all', '-1': 'unreachable', 0: 'none' };
      return named[entry.answer] ?? (canOneSpellMatch(entry) ? 'one spell' : 'two spells');
    };
    expect(new Set(tests.filter(({ size }) => size >= least && size <= most).map(classify))).toEqual(
      new Set(['unreachable', 'none', 'all', 'all but one', 'one spell', 'two spells']),
    );
  });

  test('has the answers that its families are named for', () => {
    expect(answersOf(/^needs-|off-by-one|^most-|wraps|^farthest-|^overlapping-/)).toEqual(new Set([-1]));
    expect(answersOf(/^no-spell/)).toEqual(new Set([0]));
    expect(answersOf(/-flask-only|^one-inner-flask/)).toEqual(new Set([1]));
    expect(answersOf(/^(both-end|two-lone|two-close)-flasks/)).toEqual(new Set([2]));
    expect(answersOf(/^k-at-bound/)).toEqual(new Set([1000]));
  });

  test('touches both ends of K and of the sum to destroy', () => {
    const targets = tests.map(({ input: { k, a } }) => a.reduce((total, value) => total + value, -k));
    expect(targets).toEqual(expect.arrayContaining([-3e7, -2e7, 2e7, 3e7]));
    const reachable = tests.filter(({ answer }) => answer >= 0).map(({ input }) => input.k);
    expect(reachable).toEqual(expect.arrayContaining([-1e7, 1e7]));
  });
});

describe('the checker', () => {
  const run = (output, answer) => () =>
    check({ output: new TokenReader(Buffer.from(output)), answer: new TokenReader(Buffer.from(answer)) });

  test('accepts the answer', () => {
    expect(run(' -1\r\n', '-1\n')).not.toThrow();
  });

  test.each([
    ['3', '4', 'is 4, not 3'],
    ['0', '-1', 'K cannot be reached'],
    ['-1', '0', 'K can be reached'],
    ['', '4', 'the number destroyed'],
  ])('rejects "%s" for %s', (output, answer, reason) => {
    expect(run(output, answer)).toThrow(reason);
  });
});
