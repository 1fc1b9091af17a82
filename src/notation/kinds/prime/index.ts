// `p:prime(2..1e9)`.
import { add, clamp, greatest, type Int, sameTypeAs } from '../../exact.js';
import type { Expression } from '../../field.js';
import { between } from '../../generate/distributions.js';
import type { Part, Sampler } from '../../notation.js';
import { parseTokenOrder } from '../../parts/order.js';
import type { Choices } from '../../parts/ordered-values.js';
import { restoringEach, tokenField } from '../../parts/token-field.js';
import type { Random } from '../../random.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../../syntax/parse-state.js';
import type { Values } from '../../values.js';
import { heldBy, mapBound } from '../bounds.js';
import { patternsIn, withPatterns } from '../edge-cases.js';
import { type IntegerField, integerField, parseBounds } from '../integer.js';
import { isPrime, MAX_TESTED, primeAtLeast, primeAtMost } from './primality.js';

/** How far from a bound the smallest and the largest primes are sought. */
const NEAR = 200;

/** Moduli that solutions are often written for. */
const WELL_KNOWN = [2, 3, 5, 65_537, 998_244_353, 1_000_000_007, 2 ** 31 - 1, 2n ** 61n - 1n];

/** Each pattern gives a number, and the prime is the nearest one within the bounds that is no greater. */
const PATTERNS = new Map<string, (random: Random, min: Int, max: Int) => Int>([
  ['smallest-primes', (random, min) => add(min, random.magnitude(0, NEAR))],
  ['largest-primes', (random, _min, max) => add(max, -random.magnitude(0, NEAR))],
  ['well-known-primes', (random) => random.pick(WELL_KNOWN)],
]);

/** A bound is evaluated for every element of an array, and a search for a prime is costly. */
const withLastResult = (find: (value: Int) => Int): ((value: Int) => Int) => {
  let last: { value: Int; prime: Int } | undefined;
  return (value) => {
    last = last?.value === value ? last : { value, prime: find(value) };
    return last.prime;
  };
};

const tighten = (bound: Expression, find: (value: Int) => Int): Expression =>
  mapBound(bound, withLastResult(find), `the prime nearest ${bound.source}`);

const primeChoices = (field: IntegerField): Choices => ({
  drawOther(random, values) {
    const { min, max } = field.rangeIn(values);
    return heldBy(field, primeAtMost(between(random, min, max)));
  },
  *list(values) {
    const { min, max } = field.rangeIn(values);
    for (let prime = min; prime <= max; prime = primeAtLeast(add(prime, 1))) {
      yield heldBy(field, prime);
    }
  },
});

const drawNumber = (sampler: Sampler, field: IntegerField, values: Values): Int => {
  const { min, max } = field.rangeIn(values);
  const usual = sampler.integer(field, min, max);
  const pattern = sampler.pattern(PATTERNS);
  return pattern === undefined ? usual : clamp(pattern(sampler.random, min, max), min, max);
};

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  const word = tokens.acceptCall('prime');
  if (word === undefined) {
    return undefined;
  }
  const written = parseBounds(state);
  tokens.expect(')');
  if (greatest(written.low.range.max, written.high.range.max) > MAX_TESTED) {
    tokens.fail('the bounds of a prime must stay below 2^64.', word);
  }
  const low = tighten(written.low, primeAtLeast);
  const high = tighten(written.high, primeAtMost);
  const range = { min: low.range.min, max: high.range.max };
  if (range.min > range.max) {
    tokens.fail('this range holds no prime.', word);
  }
  const field = withPatterns(integerField(head.name.text, tokens.since(head.name), { low, high, range }), PATTERNS);
  const order = parseTokenOrder(state, head, field, primeChoices(field));
  declare(state, head, field);
  const toPrime = withLastResult(primeAtMost);
  const shrink = restoringEach(field, (value: Int) => sameTypeAs(value, toPrime(value)));
  return tokenField({
    layout: { kind: 'integer', field, length: head.length, distinct: false, sorted: false, shrink },
    order,
    read(reader, values) {
      const value = reader.integer(field);
      const min = written.low.evaluate(values);
      const max = written.high.evaluate(values);
      if (value < min || value > max || !isPrime(value)) {
        const boundFault = value < min ? `is below its bound ${min}` : `is above its bound ${max}`;
        const fault = value < min || value > max ? boundFault : 'is not a prime';
        reader.fail(`${reader.label(field)} = ${value} ${fault} (${field.source})`);
      }
      return heldBy(field, value);
    },
    write: (writer, value) => writer.integer(field, value),
    draw: (sampler, values) => heldBy(field, toPrime(drawNumber(sampler, field, values))),
  });
};

export const primeKind: FieldKind = { parse, patternsFor: patternsIn(PATTERNS) };
