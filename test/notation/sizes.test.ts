import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { PlannedSampler } from '../../src/notation/generate/sampler.js';
import { Work } from '../../src/notation/generate/work.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { operandRange } from '../../src/notation/solve/inverse.js';
import { writeInput } from '../../src/notation/write.js';

/** Returns a function that gives a family's largest input, as the reader gives it back. */
const builderFor = (text) => {
  const notation = parseNotation(text);
  const families = derivedFamilies(notation);
  return (name) => {
    const family = families.find((one) => one.name === name);
    return readInput(notation, writeInput(notation, family.build(new Random(name), family.sizes.at(-1))));
  };
};

const itemsDrawnBy = (action) => {
  const reserve = vi.spyOn(PlannedSampler.prototype, 'reserve');
  action();
  const items = reserve.mock.calls.reduce((total, [some]) => total + some, 0);
  reserve.mockRestore();
  return items;
};

test('a strict order makes room for itself in a bound', () => {
  const { n, l } = builderFor('n:1..3000 l:2..1e18; f[n]:1..l-1; where all(i: f[i] > f[i+1])')('all-minimum');
  expect([n, l]).toEqual([3000, 3001n]);
});

test.each([
  // 4,000 words have 4 letters each, and 4,001 would have 3, which only 1,110 words have.
  ['n:1..16000; w[n]:str(1..999, "a-j") distinct; where sum(len(w)) <= 16000', 4000],
  ['n:1..16000; n times distinct: w:str(1..9999, "a-j"); where sum(len(w)) <= 16000', 4000],
  ['n:1..3000; w[n]:str(1..999, "a-z"); where sum(len(w)) == 15000', 3000],
  ['n:1..3000; w[n]:str(1..999, "a-z") distinct; where sum(len(w)) == 15000', 3000],
  ['n:1..9000; a[n]:1..1e9 distinct; where sum(a) <= 3000 * 3001 / 2', 3000],
  ['m:1..3000 n:1..3000; n times: k:1..m a[k]:1..m; where sum(k * k) <= 30000', 3000],
])('%s has %i rounds', (text, rounds) => {
  expect(builderFor(text)('all-minimum').n).toBe(rounds);
});

test.each([
  ['b:a+1..n', 1770],
  ['b:1..n where a < b', 1770],
  ['b:1..n where a != b', 3540],
])('distinct pairs with %s are as many as there is room for', (second, m) => {
  const input = builderFor(`n:2..60 m:1..5000; m times distinct: a:1..n ${second}`)('all-maximum');
  expect([input.n, input.m]).toEqual([60, m]);
});

describe('where the rules cannot be met at full size', () => {
  // At most 3,000 numbers fit.
  const TEXT = 'n:1..12000; a[n]:1..6000; where all(i: a[i+1] >= a[i] + 2)';

  test('a family comes near the largest size, and only the first pays for the search', () => {
    const build = builderFor(TEXT);
    expect(build('random').n).toBeGreaterThan(2700);
    expect(itemsDrawnBy(() => expect(build('extremes').n).toBeGreaterThan(2700))).toBeLessThan(2 * 12000);
  });

  test('the inputs do not depend on the order in which the families are built', () => {
    const names = ['random', 'all-minimum'];
    expect(names.map(builderFor(TEXT))).toEqual(names.toReversed().map(builderFor(TEXT)).toReversed());
  });
});

test('work ends at a limit in proportion to the items', () => {
  const work = new Work(1000);
  work.spend(224_000);
  expect(() => work.spend(1)).toThrow('nothing fits');
});

describe('descending', () => {
  const read = (words, line) => readInput(parseNotation(`i:1..9; a[i]:1..9 ${words}`), Buffer.from(`3\n${line}\n`));

  test.each(['descending', 'sorted descending'])('%s allows equal neighbours, and no rise', (words) => {
    expect(read(words, '5 5 1').a).toEqual([5, 5, 1]);
    expect(() => read(words, '5 1 2')).toThrow(
      `line 2: a[3] = 2 comes after 1, but they must be descending (a[i]:1..9 ${words})`,
    );
  });

  test.each(['distinct descending', 'descending distinct'])('%s is strict', (words) => {
    expect(read(words, '5 4 1').a).toEqual([5, 4, 1]);
    expect(() => read(words, '5 5 1')).toThrow('must be distinct');
  });

  test('holds in each test case', () => {
    const { a } = builderFor('t:1..50; t times { n:1..99; a[n]:1..1e9 descending }')('many-cases');
    expect(a).toHaveLength(50);
    expect(a).toEqual(a.map((row) => row.toSorted((x, y) => y - x)));
  });

  test('is the cure for decreasing', () => {
    expect(() => parseNotation('n:1..9; a[n]:1..9 decreasing')).toThrow('write "distinct descending"');
  });
});

test('the range of a factor holds every value that gives the product', () => {
  const range = fc
    .tuple(fc.integer({ min: -20, max: 20 }), fc.nat(6))
    .map(([min, width]) => ({ min, max: min + width }));
  const property = fc.property(range, range, (product, other) => {
    const own = { min: -30, max: 30 };
    const found = operandRange(product, { operator: '*', isLeft: true, own, other }) ?? own;
    for (let a = own.min; a <= own.max; a++) {
      for (let b = other.min; b <= other.max; b++) {
        if (a * b >= product.min && a * b <= product.max && (a < found.min || a > found.max)) {
          return false;
        }
      }
    }
    return true;
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
