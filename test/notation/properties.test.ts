import fc from 'fast-check';
import { expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { InputError, NotationError } from '../../src/notation/errors.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { writeInput } from '../../src/notation/write.js';
import { NOTATIONS } from './notations.js';

const OPTIONS = { seed: 1, numRuns: 300 };

const { term } = fc.letrec((tie) => ({
  term: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom('n', 'k', '0', '3', '-2', '1e9', '2^53'),
    fc.tuple(tie('term'), fc.constantFrom(...'+-*/%'), tie('term')).map((parts) => `(${parts.join(' ')})`),
    fc.tuple(fc.constantFrom('min', 'max'), tie('term'), tie('term')).map(([name, a, b]) => `${name}(${a}, ${b})`),
    fc.tuple(tie('term'), fc.constantFrom('2', 'k', 'n')).map(([base, exponent]) => `(${base})^${exponent}`),
    tie('term').map((inner) => `abs(${inner})`),
  ),
}));

const notations = fc
  .tuple(
    fc.constantFrom('a[n]:', 'n times: a:', '2 times: m:0..n a[m]:', 'n+1 times: a[2]:', 'a[n*n]:'),
    term,
    term,
    fc.constantFrom('', '; where sum(a) >= k', '; where n != 2 and max(a) <= 5', '; b[len(a)]:k..max(k, sum(a))'),
  )
  .map(([head, a, b, tail]) => `n:0..12 k:-9..9\n${head}min(${a}, ${b})..max(${a}, ${b})${tail}`);

const cases = fc.record({
  text: fc.oneof(notations, fc.constantFrom(...NOTATIONS)),
  family: fc.nat(),
  size: fc.nat(12),
  seed: fc.string(),
});
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ...' \n\r\t\0\x1b-+019e.:;[](){}",^na<é')), {
  minLength: 1,
  maxLength: 3,
});

const mutate = (text, changes) =>
  changes.reduce(
    (result, [at, cut, added]) =>
      result
        .split('')
        .toSpliced(at % (result.length + 1), cut, added)
        .join(''),
    text,
  );

/** The result, or undefined after an error of the one allowed class, with a short and printable message. */
const unlessRejected = (errorClass, attempt) => {
  try {
    return attempt();
  } catch (error) {
    expect(error).toBeInstanceOf(errorClass);
    expect(error.message).toMatch(/^(\n|\P{Cc}){1,600}$/u);
    return undefined;
  }
};

const generate = ({ text, family, size, seed }) => {
  const notation = unlessRejected(NotationError, () => parseNotation(text));
  const families = notation && derivedFamilies(notation);
  const values = families?.[family % families.length].build(new Random(seed), size);
  fc.pre(values !== undefined);
  return { notation, values, bytes: writeInput(notation, values) };
};

test('generated input is valid, reads back as it was, and depends only on the seed', () => {
  const property = fc.property(cases, (example) => {
    const { notation, values, bytes } = generate(example);
    expect(readInput(notation, bytes)).toEqual(values);
    expect(generate(example).values).toEqual(values);
  });
  fc.assert(property, OPTIONS);
});

test('mutated input is refused, or else is the one way to write its values', () => {
  const property = fc.property(cases, edits, (example, changes) => {
    const { notation, bytes } = generate(example);
    const text = mutate(bytes.toString(), changes);
    const values = unlessRejected(InputError, () => readInput(notation, Buffer.from(text)));
    if (values !== undefined) {
      // A real may end in zeros, which writing drops.
      const plain = example.text.includes('real') ? text.replace(/\.0+\b|(\.\d*[1-9])0+\b/g, '$1') : text;
      expect(writeInput(notation, values).toString()).toBe(plain);
    }
  });
  fc.assert(property, OPTIONS);
});

test('mutated notation is refused, or else works', () => {
  const property = fc.property(cases, edits, (example, changes) => {
    const { notation, values, bytes } = generate({ ...example, text: mutate(example.text, changes) });
    expect(readInput(notation, bytes)).toEqual(values);
  });
  fc.assert(property, { ...OPTIONS, numRuns: 100 });
});

test('the range worked out for an expression never cuts off its value', () => {
  const property = fc.property(term, fc.nat(12), fc.integer({ min: -9, max: 9 }), (text, n, k) => {
    const notation = unlessRejected(NotationError, () => parseNotation(`n:0..12 k:-9..9; where ${text} == 0`));
    const [side] = notation?.conditions[0].sides ?? [];
    const value = unlessRejected(InputError, () => side?.evaluate({ n, k }));
    fc.pre(value !== undefined);
    expect(side.range.min <= value && value <= side.range.max).toBe(true);
  });
  fc.assert(property, OPTIONS);
});
