import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { unlessInvalid } from '../../src/notation/errors.js';
import { buildAtSize } from '../../src/notation/generate/attempts.js';
import { uniform } from '../../src/notation/generate/distributions.js';
import { sharedSettings } from '../../src/notation/generate/families/derived-family.js';
import { explainNoInput } from '../../src/notation/generate/probe.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { boundariesOf, justOutside, withCondition } from '../../src/notation/restrict.js';
import { requireSatisfiable } from '../../src/notation/satisfiable.js';
import { findContradiction } from '../../src/notation/solve/contradiction.js';
import { findRanges } from '../../src/notation/solve/ranges.js';
import { writeInput } from '../../src/notation/write.js';

/** The family's largest input, as the reader gives it back. */
const largest = (notation, name = 'random') => {
  const family = derivedFamilies(notation).find((one) => one.name === name);
  return readInput(notation, writeInput(notation, family.build(new Random(name), family.sizes.at(-1))));
};

const N = 'n:1..3000';
const ARRAY = `${N}; a[n]:1..1e9; where`;
const GRID = 'n:2..50 m:2..60; n times: a:str(m, ".#ST"); where';

test.each([
  [`${N}; b[n]:1..1e9; a[n]:1..1e9; where all(i: a[i] <= b[i])`, 3000, 2900],
  [`${N}; b[n]:1..1e9; a[i of n]:1..b[i]`, 3000, 2900],
  [`${ARRAY} all(i: a[i+1] - a[i] <= a[i+2] - a[i+1])`, 3000, 2000],
  [`${ARRAY} all(i: a[i] > a[i+1])`, 3000, 3000],
  [`${ARRAY} all(i: a[i] < a[i+1] and a[i+1] > a[i+2] or a[i] > a[i+1] and a[i+1] < a[i+2])`, 3000, 2000],
  [`${ARRAY} n % 7 == 3 and all(i: a[i] % 7 == 3)`, 2999, 2900],
  [`${ARRAY} n < 9 or all(a <= 2)`, 3000, 2],
  [`${ARRAY} 2 * max(a) > sum(a)`, 3000, 1000],
  [`${N}; a[n]:1..n; where all(i: a[a[i]] == i)`, 3000, 3000],
  [`${N}; a[n]:1..1e9 distinct descending`, 3000, 3000],
  [`${N}; n times: a:1..1e9; where all(i: a[i+1] < a[i])`, 3000, 3000],
  [`${ARRAY} max(a) - min(a) <= 100`, 3000, 20],
  [`${ARRAY} count(distinct a) == 25`, 3000, 25],
  ['n:1..50 m:1..60; n times: a[m]:1..n*m; where count(distinct a) == n * m', 3000, 3000],
  [`${N}; a[n]:0..9; where a[n] != 0`, 3000, 10],
  [`${N}; a[n]:0..9; where sum(a) == 5`, 3000, 2],
  [`${N}; a[n]:0..9; where count(a, 7) == 1`, 3000, 10],
  [`${N} s:1..1e9; a[n]:1..1e9; where sum(a) == s`, 3000, 2000],
  [`${N}; a[n]:-5..5; where all(i in 1..n: sum(j in 1..i: a[j]) >= 0)`, 3000, 11],
  [`${N}; a[2*n]:1..n; where all(v in 1..n: count(a, v) == 2)`, 6000, 3000],
  [`${N}; a[2*n]:1..1e9; where all(i: count(a, a[i]) == 2)`, 6000, 3000],
  [`${N}; b[n]:1..1e9; n times: a:1..1e9 where count(b, a) > 0`, 3000, 1500],
  [`${N}; n times: d:0..n-1 a[d]:1..n; where sum(d) == n - 1`, 2999, 1],
  [`${N} m:2000..2000; n times: d:0..n-1 a[d]:1..n distinct; where sum(d) == 2 * m`, 4000, 1],
  [`t:1..9; t times { ${N}; n times i: d:0..i a[d]:1..n; where sum(d) == n }; where sum(n) <= 3000`, 3000, 1],
  [`${N}; b[n]:1..2*n; a[n]:1..2*n; where all(v in 1..2*n: count(a, v) + count(b, v) == 1)`, 3000, 3000],
  [`${N}; b[n]:1..2*n distinct; a[n]:1..2*n distinct; where all(i: count(a, b[i]) == 0)`, 3000, 3000],
  [`${N}; a[n]:perm; where all(i: a[i] != i)`, 3000, 3000],
  [`${N}; n times: b:1..1e9 a:1..1e9 where b % a == 0`, 3000, 2900],
  [`${N}; n times: u:1..50 a:1..50 where u != a`, 3000, 50],
  [`${N}; n times: a:0..10^37`, 3000, 3000],
  [`${N}; a[n]:real(0..1, 6); where sum(a) == 1`, 3000, 300],
  [`${N}; a[n]:real(0..100, 3); where all(i: a[i+1] - a[i] >= 0.01)`, 3000, 3000],
  [`${N}; n times: b:real(-9..9, 2) a:real(-9..9, 6) where a^2 + b^2 <= 2.25`, 3000, 2000],
  ['n:1..2999; a:str(n, "01"); where count(a, "0") == count(a, "1")', 2998, 2],
  [`${GRID} count(a, "S") == 1 and count(a, "T") == 1`, 3000, 4],
  ['n:1..3000 m:1..3000; where n * m <= 2500; n times: a[m]:1..1e9', 2500, 2400],
  ['t:1..99; t times { n:1..3000 m:1..3000; n times: a[m]:1..1e9 }; where sum(n * m) <= 2500', 2500, 2400],
])('%s is generated with %i items, at least %i of them distinct', (text, length, distinct) => {
  const notation = parseNotation(text);
  const itemsOf = ({ a }) => [a].flat(3).flatMap((item) => (typeof item === 'string' ? [...item] : item));
  const items = itemsOf(largest(notation));
  expect(items).toHaveLength(length);
  expect(new Set(items).size).toBeGreaterThanOrEqual(distinct);
  expect(itemsOf(largest(notation, 'all-maximum'))).toHaveLength(length);
});

test.each(['sum(k) <= 3000', 'sum(k) <= n'])(
  'with %s, full tests have many short queries or a few long ones',
  (limit) => {
    const notation = parseNotation(`n:1..3000 q:1..3000; a[n]:0..9; q times: k:1..n v[k]:1..n; where ${limit}`);
    const family = derivedFamilies(notation).find(({ name }) => name === 'random');
    const inputs = [...'abcdefgh'].map((seed) => family.build(new Random(seed), family.sizes.at(-1)));
    expect(inputs.map(({ n }) => n)).toEqual(Array(8).fill(3000));
    expect(inputs.some(({ q }) => q === 3000)).toBe(true);
    expect(inputs.some(({ q, k }) => q > 1 && Math.max(...k) > 10)).toBe(true);
  },
);

test('lengths with an exact total are drawn at 100,000 rounds, and at 7 though few totals fit there', () => {
  const notation = parseNotation('n:1..1e5 m:0..2e5; n times: d:0..n-1 a[d]:1..n; where sum(d) / 2 == m');
  const family = derivedFamilies(notation).find(({ name }) => name === 'random');
  for (const size of [7, 1e5]) {
    expect(readInput(notation, writeInput(notation, family.build(new Random('a'), size))).n).toBe(size);
  }
});

test('distinct lists of names may share a limited number of names', () => {
  const notation = parseNotation(
    'n:1..300; n times: k:1..9 w[k]:/[+-][a-z]{1,9}/ distinct; where count(distinct w) <= 99',
  );
  expect(largest(notation).n).toBe(300);
});

test('a size whose input would pass the limit is tried only once', () => {
  const shared = sharedSettings(parseNotation('n:1..1e6; n times: s:/[a-z]{1,40}/'), () => true);
  const faults = [];
  const settings = { ...shared, name: 'random', distribution: uniform };
  expect(buildAtSize(settings, new Random('a'), 1e6, { onFault: (rule) => faults.push(rule) })).toBeUndefined();
  expect(faults).toHaveLength(1);
});

test('adjacency lists whose lengths add up to a field have their full size', () => {
  const notation = parseNotation('n:1..3000 m:0..3000; n times: d:0..n-1 v[d]:1..n distinct; where m == sum(d)');
  expect(largest(notation).n).toBe(3000);
});

describe('reals in a condition', () => {
  const read = (condition) =>
    readInput(
      parseNotation(`k:0..9 x:real(-1..1, 1); p[3]:real(0..1, 3); where ${condition}`),
      Buffer.from('3 -0.3\n0.1 0.2 0.125\n'),
    );

  test.each([
    'p[1] + p[2] == -x',
    'sum(p) == 0.425 and min(p) == 1e-1 and max(p[2], x) == 0.2',
    'x^2 == 0.09 and x * p[3] == -0.0375 and k * 0.1 == abs(x)',
    '-1 < x < p[1] < 2.5 < k',
    'count(p, 0.20) == 1 and count(p > 0.1) == 2 and count(distinct p) == 3 and all(i: count(p, p[i]) == 1)',
  ])('%s holds exactly', (condition) => {
    expect(read(condition).k).toBe(3);
    expect(() => read(`not (${condition})`)).toThrow('does not hold');
  });

  test('kinds of line may give one name different places', () => {
    const notation = parseNotation('2 times: "A" x:real(0..9, 1) | "B" x:real(0..1, 3)\nwhere sum(x) == 8.504');
    expect(readInput(requireSatisfiable(notation), Buffer.from('A 8.5\nB 0.004\n')).x).toEqual([8.5, 0.004]);
  });

  test('messages show decimals', () => {
    expect(() => read('x > sum(p) or k < 0.5')).toThrow('(x = -0.3, sum(p) = 0.425, k = 3)');
    expect(() => read('all(i: p[i] < 0.2)')).toThrow('(i = 2, p[2] = 0.2)');
    expect(() => requireSatisfiable(parseNotation('x:real(-0.5..1, 2); where x > 1'))).toThrow('x is from -0.5 to 1');
  });
});

test('a number with a remainder to meet is not always the same', () => {
  const [family] = derivedFamilies(parseNotation('x:1..1e18; where x % 1000003 == 5')).filter(
    ({ name }) => name === 'random',
  );
  const drawn = ['a', 'b', 'c'].map((seed) => family.build(new Random(seed), 1).x);
  expect(drawn.map((x) => x % 1_000_003n)).toEqual([5n, 5n, 5n]);
  expect(new Set(drawn).size).toBe(3);
});

test('a condition that only small inputs meet gives small tests', () => {
  const notation = parseNotation('n:1..2e4; a[n]:1..1e9; where n == 1 or all(a % 2 == 0) and sum(a) % 2 == 1');
  expect(largest(notation).n).toBe(1);
});

test('tallies and prefix sums agree with plain counting', () => {
  const holdsOn = (condition, a) =>
    unlessInvalid(() =>
      readInput(
        parseNotation(`n:1..1e5; a[n]:-3..3; where ${condition}`),
        Buffer.from(`${a.length}\n${a.join(' ')}\n`),
      ),
    ) !== undefined;
  const property = fc.property(fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 1 }), (a) => {
    const before = (index) => a.slice(0, index).reduce((sum, item) => sum + item, 0);
    expect(holdsOn('all(i: sum(j in 1..i-1: a[j]) >= a[i] - 2)', a)).toBe(a.every((item, i) => before(i) >= item - 2));
    expect(holdsOn('all(i: count(a, a[i]) <= 2)', a)).toBe(a.every((x) => a.filter((y) => x === y).length <= 2));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

describe('a restriction', () => {
  const notation = parseNotation(`${N}; a[n]:-1..1e9; where sum(a) <= 1e9 and all(i: a[i] == -1 or a[i] >= 5)`);
  const sumOf = (items) => items.reduce((sum, item) => sum + item, 0);

  test('reaches the largest size of a subtask', () => {
    const { n, a } = largest(withCondition(notation, 'n <= 100 and max(a) <= 9'));
    expect([n, Math.max(...a)]).toEqual([100, 9]);
  });

  test('takes each alternative, and just meets each inequality', () => {
    const [someAbsent, , atLimit] = boundariesOf(notation).map((one) => largest(one.notation).a);
    expect(someAbsent.filter((item) => item === -1).length).toBeGreaterThanOrEqual(1500);
    expect(new Set(someAbsent).size).toBeGreaterThan(1000);
    expect(sumOf(atLimit)).toBe(1e9);
  });

  test('just meets the condition of each round', () => {
    const rounds = parseNotation('q:1..99; q times: x:1..1e6 y:1..1e6 where x + y < 1e6');
    const { x, y } = largest(boundariesOf(rounds).at(-1).notation);
    expect(new Set(x.map((item, round) => item + y[round]))).toEqual(new Set([999_999]));
  });

  test('just misses a subtask', () => {
    expect(justOutside(notation, 'n <= 100').map((one) => largest(one.notation).n)).toEqual([101]);
  });
});

describe('a notation with no input', () => {
  test.each([
    ['n:1..1e5; where n > 50; where n != 7; where n < 30', '`n > 50` and `n < 30` cannot hold together'],
    ['n:1..1e9 k:1..n; where k > n', '`k:1..n` and `k > n` cannot hold together'],
    ['a:1..1e9 b:1..1e9 c:1..1e9; where a < b and b < c and c < a', '`a < b`, `b < c` and `c < a` cannot'],
    ['n:1..9; a[n]:1..5; where sum(a) > 100', '`sum(a) > 100` cannot hold, as sum(a) is from 1 to 45'],
    [`${ARRAY} n % 2 == 0 and n % 2 == 1`, '`n % 2 == 0` and `n % 2 == 1` cannot'],
    [`${N}; n times: u:1..n v:u..n where u != v and u >= v`, '`v:u..n`, `u != v` and `u >= v` cannot'],
    [`${GRID} count(a, "X") == 1`, '`count(a, "X") == 1` cannot hold'],
    ['n:100..1e5; a[n]:1..50 distinct', '`a[n]:1..50` has too few values to be distinct'],
    ['n:10..1e5 m:0..5; graph(n, m, connected)', 'has too few edges to be connected'],
  ])('%s is refused', (text, reason) => {
    expect(() => requireSatisfiable(parseNotation(text))).toThrow(reason);
  });

  test('the caret is at the last of the rules, in the text that has it', () => {
    const notation = parseNotation('n:1..99\nwhere n > 50');
    expect(() => requireSatisfiable(notation, 'n != 3 and n < 30')).toThrow(expect.objectContaining({ column: 12 }));
    expect(() => requireSatisfiable(parseNotation('n:1..99\nwhere n > 50 and n < 9'))).toThrow(
      expect.objectContaining({ line: 2, column: 18 }),
    );
  });

  test('one that is only hard is not called impossible', () => {
    const notation = parseNotation('a:2..1e9 b:2..1e9; where a * b == 15485863 * 32452843');
    expect(readInput(requireSatisfiable(notation), Buffer.from('15485863 32452843\n')).a).toBe(15_485_863);
    expect(explainNoInput(notation)).toMatch(/there may be one: each try broke `a \* b == .*write a generator/);
  });

  const { number, condition } = fc.letrec((tie) => {
    const sign = fc.constantFrom('<', '<=', '==', '==', '!=', '>=', '>');
    const joined = (...parts) => fc.tuple(...parts).map((texts) => `(${texts.join(' ')})`);
    const element = fc.constantFrom('a[i]', 'b[i]', 'a[i] + b[i]', 'a[i] * k', 'b[i+1]');
    const ofElement = joined(element, sign, fc.oneof(element, tie('number')));
    return {
      number: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom(...'n k 0 1 2 -1 a[1] b[n] sum(a) sum(b) sum(a*b) max(a) min(b) count(a,1) abs(k)'.split(' ')),
        joined(tie('number'), fc.constantFrom(...'+-*'), tie('number')),
        joined(tie('number'), fc.constantFrom('/', '%'), fc.constantFrom('2', 'k', 'a[1]', 'b[n]')),
      ),
      condition: fc.oneof(
        { maxDepth: 2 },
        joined(tie('number'), sign, tie('number')),
        joined(tie('number'), sign, tie('number')),
        fc.tuple(fc.constantFrom('all', 'any', 'not any'), ofElement).map(([word, body]) => `${word}(i: ${body})`),
        joined(tie('condition'), fc.constantFrom('and', 'and', 'or'), tie('condition')),
      ),
    };
  });

  const range = (low, high) => Array.from({ length: high - low + 1 }, (_, index) => low + index);
  const arrays = (length, items) =>
    length === 0 ? [[]] : arrays(length - 1, items).flatMap((rest) => items.map((item) => [item, ...rest]));
  const INPUTS = range(0, 2).flatMap((n) =>
    range(-1, n).flatMap((k) =>
      arrays(n, [0, 1, 2]).flatMap((a) => arrays(n, [-1, 0, 1]).map((b) => ({ n, k, a, b }))),
    ),
  );

  test('no proof and no narrowed range rules out a valid input', () => {
    const property = fc.property(condition, number, fc.nat(1), (text, other, least) => {
      const whole = `n:${least}..2 k:-1..n; a[n]:0..2; b[n]:-1..1; where ${text} and ${other} >= 0`;
      const notation = parseNotation(whole);
      const valid = INPUTS.filter((one) => one.n >= least && unlessInvalid(() => notation.conditions[0].evaluate(one)));
      const ranges = findRanges(notation);
      const outside = notation.body.fields.filter((field) => {
        const { min, max } = ranges.rangeOf(field);
        return valid.flatMap((values) => values[field.name]).some((value) => value < min || value > max);
      });
      expect(outside.map(({ name }) => name)).toEqual([]);
      expect(valid.length > 0 ? findContradiction(notation) : undefined).toBeUndefined();
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
