// Draws the letters of a string: from the family's distribution, or in a pattern such as a palindrome.
import { itemAt } from '../../../support/required.js';
import type { Field } from '../../field.js';
import type { Sampler } from '../../notation.js';
import type { Random } from '../../random.js';

/** Makes a string as indexes into an alphabet of `choices` characters. */
type Pattern = (random: Random, length: number, choices: number) => number[];

/** The two differ, unless the alphabet has only one letter. */
const twoLetters = (random: Random, choices: number): number[] => {
  const first = random.int(0, choices - 1);
  return [first, (first + random.int(1, Math.max(1, choices - 1))) % choices];
};

const oneLetter: Pattern = (random, length, choices) => new Array(length).fill(random.int(0, choices - 1));

const binary: Pattern = (random, length, choices) => {
  const letters = twoLetters(random, choices);
  return Array.from({ length }, () => random.pick(letters));
};

const periodic: Pattern = (random, length, choices) => {
  const start = twoLetters(random, choices);
  const period = [...start, ...random.ints(random.int(0, Math.min(5, length >> 2)), 0, choices - 1)];
  return Array.from({ length }, (_, index) => itemAt(period, index % period.length));
};

const palindrome: Pattern = (random, length, choices) => {
  const half = random.ints((length + 1) >> 1, 0, choices - 1);
  return half.concat(half.slice(0, length >> 1).reverse());
};

const fibonacci: Pattern = (random, length, choices) => {
  let word = twoLetters(random, choices);
  let previous = word.slice(0, 1);
  while (word.length < length) {
    const next = word.concat(previous);
    previous = word;
    word = next;
  }
  return word.slice(0, length);
};

export const STRING_PATTERNS = new Map([
  ['one-letter', oneLetter],
  ['two-letters', binary],
  ['periodic', periodic],
  ['palindrome', palindrome],
  ['fibonacci', fibonacci],
]);

export const spell = (indexes: readonly number[], alphabet: readonly string[]): string =>
  indexes.map((index) => alphabet[index]).join('');

export const drawLetters = (sampler: Sampler, field: Field, length: number, alphabet: readonly string[]): string => {
  const pattern = sampler.pattern(STRING_PATTERNS);
  if (pattern === undefined) {
    return spell(sampler.indexes(field, length, alphabet.length), alphabet);
  }
  sampler.reserve(length);
  return spell(pattern(sampler.random, length, alphabet.length), alphabet);
};
