// Compares the quick checks of patterns, primes and polygons with plain, slow ones.
import { checkPrimeSync } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unlessInvalid } from '../../src/notation/errors.js';
import { isPrime } from '../../src/notation/kinds/prime/primality.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';

const accepts = (notation, text) => unlessInvalid(() => readInput(notation, Buffer.from(text))) !== undefined;

const counts = fc.constantFrom('', '', '?', '*', '+', '{0}', '{2}', '{0,2}', '{1,3}', '{2,}');

const { pattern } = fc.letrec((tie) => ({
  pattern: fc.oneof(
    { maxDepth: 2 },
    fc.tuple(fc.constantFrom('a', 'b', '[ab]', '[^a]', '.'), counts).map((parts) => parts.join('')),
    fc.tuple(tie('pattern'), tie('pattern')).map((parts) => parts.join('')),
    fc
      .tuple(tie('pattern'), fc.constantFrom('', '|'), tie('pattern'), counts)
      .map(([a, or, b, count]) => `(${a}${or}${b})${count}`),
  ),
}));

test('a pattern accepts what RegExp does', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'aabbc'), maxLength: 6 }), {
    minLength: 20,
    maxLength: 20,
  });
  const property = fc.property(pattern, texts, (source, examples) => {
    const notation = parseNotation(`s:/${source}/`);
    const regExp = new RegExp(`^(${source})$`);
    expect(examples.filter((text) => accepts(notation, `${text}\n`))).toEqual(
      examples.filter((text) => regExp.test(text)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(['(a+)+b', '(a|aa)*b', '.{0,1e5}a.{0,1e5}b'])(
  '/%s/, on which backtracking would not end, refuses a long text',
  (source) => {
    expect(accepts(parseNotation(`s:/${source}/`), `${'a'.repeat(100_000)}\n`)).toBe(false);
  },
);

test('primes are those that Node finds', () => {
  const near = (centre) => Array.from({ length: 600 }, (_, step) => centre + BigInt(step - 300));
  const strongPseudoprimes = [2047n, 1373653n, 25326001n, 3215031751n, 4759123141n, 3825123056546413051n];
  const numbers = [300n, 4000n, 2n ** 30n, 2n ** 32n, 2n ** 53n, 2n ** 64n - 300n]
    .flatMap(near)
    .concat(strongPseudoprimes);
  const held = (number) => (number <= Number.MAX_SAFE_INTEGER ? Number(number) : number);
  expect(numbers.filter((number) => isPrime(held(number)))).toEqual(numbers.filter((number) => checkPrimeSync(number)));
});

const turn = ([ax, ay], [bx, by], [cx, cy]) => Math.sign((bx - ax) * (cy - ay) - (by - ay) * (cx - ax));

const liesOn = (point, [a, b]) =>
  turn(a, b, point) === 0 && [0, 1].every((axis) => (point[axis] - a[axis]) * (point[axis] - b[axis]) <= 0);

const isSimple = (points) => {
  const sides = points.map((point, index) => [point, points[(index + 1) % points.length]]);
  const separates = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0;
  return sides.every(
    (side) =>
      points.every((point) => side.includes(point) || !liesOn(point, side)) &&
      sides.every((other) => !separates(side, other) || !separates(other, side)),
  );
};

test('a polygon is simple if no two sides meet', () => {
  const notation = parseNotation('n:3..9; polygon(n, 0..9, collinear)');
  const random = new Random('polygons');
  const polygons = Array.from({ length: 4000 }, () =>
    Array.from({ length: random.int(3, 7) }, () => random.ints(2, 0, 4)),
  );
  const toText = (points) => `${points.length}\n${points.map((point) => `${point.join(' ')}\n`).join('')}`;
  const simple = polygons.filter(isSimple);
  expect(simple.length).toBeGreaterThan(500);
  expect(polygons.filter((points) => accepts(notation, toText(points)))).toEqual(simple);
});
