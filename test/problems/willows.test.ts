import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import generator from '../../generators/willows.js';
import brute from '../../problems/willows/brute.js';
import reference from '../../problems/willows/reference.js';
import { lowestTotals, sum, type Willows } from '../../problems/willows/totals.js';
import validator from '../../problems/willows/validator.js';
import { Random } from '../../src/notation/random.js';

const parse = (text) => {
  const [n, t, ...rest] = text.match(/\d+/g).map(Number);
  return { n, t, v: rest.filter((_, index) => index % 2 === 0), s: rest.filter((_, index) => index % 2 === 1) };
};

const within = (value, max) => Number.isInteger(value) && value >= 1 && value <= max;

const isValid = (input) =>
  within(input.n, 60) &&
  within(input.t, 1e6) &&
  [input.v, input.s].every((values) => values.length === input.n && values.every((value) => within(value, 1e5))) &&
  validator(input) === undefined;

const buildSet = (seed): Willows[] =>
  generator.flatMap((family) =>
    family.sizes.map((size, index) => {
      const random = new Random(`${seed}/${family.name}/${index}`);
      for (let attempt = 0; attempt < 20; attempt++) {
        const input = family.build(random, size);
        if (input !== undefined) {
          return input;
        }
      }
      throw new Error(`${family.name} made nothing of size ${size}`);
    }),
  );

const sample = (extension) =>
  readFileSync(new URL(`../../problems/willows/samples/1.${extension}`, import.meta.url), 'utf8');

test.each([
  [sample('in'), Number(sample('ans'))],
  ['3 16 / 7 1 / 7 1 / 60 3', 2],
  ['3 17 / 7 1 / 7 1 / 60 3', 1],
  ['3 5 / 1 1 / 1 2 / 2 1', 2],
  ['1 1000000 / 1 1', 1],
])('%j has the answer %i', (text, day) => {
  const input = parse(text);
  expect([validator(input), reference(input), brute(input)]).toEqual([undefined, day, day]);
});

test('an input with no answer is invalid, even if it starts below T', () => {
  expect(validator(parse('2 1 / 1 1 / 1 1'))).toMatch(/never add up to less than T = 1: the lowest total is 1/);
  expect(validator(parse('2 3 / 1 5 / 1 5'))).toMatch(/the lowest total is 5/);
});

test('the reference and the validator agree with playing out every sequence of cuts', () => {
  const random = new Random('willows');
  let invalid = 0;
  for (let trial = 0; trial < 4000; trial++) {
    const n = random.int(1, trial % 20 === 0 ? 5 : 4);
    const grove = { v: random.ints(n, 1, random.magnitude(1, 200)), s: random.ints(n, 1, random.magnitude(1, 30)) };
    const input = { n, t: Math.max(1, random.pick(lowestTotals(grove)) + random.int(-1, 1)), ...grove };
    const day = brute(input);
    invalid += day === -1 ? 1 : 0;
    expect([reference(input), validator(input) === undefined], JSON.stringify(input)).toEqual([day, day !== -1]);
  }
  expect(invalid).toBeGreaterThan(200);
  expect(invalid).toBeLessThan(2000);
});

test('every family makes valid inputs at any size, and the small ones agree with the brute force', () => {
  const random = new Random('sizes');
  for (const family of generator) {
    for (const size of [1, 2, 3, 4, 5, 6, 7, 10, 31, 1000]) {
      const input = family.build(random, size);
      expect(input === undefined || isValid(input), `${family.name} at ${size}`).toBe(true);
      if (input !== undefined && input.n <= 6) {
        expect(reference(input), JSON.stringify(input)).toBe(brute(input));
      }
    }
  }
});

describe.each(['1', '2', '3'])('the test set of seed %s', (seed) => {
  const inputs = buildSet(seed);

  test('is valid, repeatable and leaves room for derived tests', () => {
    expect(inputs.filter((input) => !isValid(input))).toEqual([]);
    expect(buildSet(seed)).toEqual(inputs);
    expect(inputs.length).toBeLessThanOrEqual(115);
  });

  test('reaches every day in the small group, and days of every size beyond it', () => {
    const days = (group) => new Set(group.map(reference));
    expect([...days(inputs.filter(({ n }) => n <= 9))].sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    const large = days(inputs.filter(({ n }) => n > 9));
    expect([...large]).toEqual(expect.arrayContaining([1, 2, 59, 60]));
    expect(large.size).toBeGreaterThan(25);
  });

  test.each([9, 60])('has every kind of case at N = %i', (size) => {
    const cases = inputs
      .filter(({ n }) => n === size)
      .map((input) => ({ ...input, day: reference(input), totals: lowestTotals(input) }));
    const kinds = {
      'just reached': ({ t, day, totals }) => totals[day] === t - 1,
      'just missed': ({ t, day, totals }) => totals.slice(1, day).includes(t),
      'largest T, just reached': ({ day, totals }) => totals[day] === 999_999,
      'starts below T, then waits': ({ t, v, day }) => sum(v) < t && day > 1,
      'day N fails': ({ n, t, totals }) => totals[n] >= t,
      'a gap in the good days': ({ n, t, day, totals }) => totals[n] < t && Math.max(...totals.slice(day)) >= t,
      'largest V': ({ v }) => v.includes(1e5),
      'largest S': ({ s }) => s.includes(1e5),
    };
    expect(Object.keys(kinds).filter((kind) => !cases.some(kinds[kind]))).toEqual([]);
  });
});
