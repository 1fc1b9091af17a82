// `s:str(n, "a-z")` and `w[n]:str(1..50, ".#")`.
import { itemAt, required } from '../../support/required.js';
import { printableLine } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { greatest } from '../exact.js';
import type { Field } from '../field.js';
import { evaluateLength } from '../length.js';
import type { Part, Sampler } from '../notation.js';
import { tokenField } from '../parts/token-field.js';
import type { Random } from '../random.js';
import type { Reader } from '../reader.js';
import { parseLength } from '../syntax/expression.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../syntax/parse-state.js';
import { variable } from '../syntax/terms.js';
import type { Tokens } from '../syntax/tokens.js';
import type { Values } from '../values.js';
import type { Writer } from '../writer.js';

/** White space separates tokens, and U+FFFD stands for bytes that are not UTF-8. */
const FORBIDDEN_CHARACTER = /[\s\p{Cc}\p{Cs}\ufffd]/u;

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

const PATTERNS = new Map([
  ['one-letter', oneLetter],
  ['two-letters', binary],
  ['periodic', periodic],
  ['palindrome', palindrome],
  ['fibonacci', fibonacci],
]);

const parseAlphabet = (tokens: Tokens): string[] => {
  const token = tokens.peek().type === 'string' ? tokens.next() : tokens.expected('characters in quotes, like "a-z"');
  const letters = new Set<string>();
  for (const [range] of token.text.slice(1, -1).matchAll(/.(?:-.)?/gs)) {
    const first = range.charCodeAt(0);
    const last = range.charCodeAt(range.length - 1);
    if (last < first) {
      tokens.fail('a range here runs backward. For the character "-" itself, put it first or last.', token);
    }
    for (let code = first; code <= last; code++) {
      letters.add(String.fromCharCode(code));
    }
  }
  if (letters.size === 0 || [...letters].some((letter) => FORBIDDEN_CHARACTER.test(letter))) {
    tokens.fail('expected one or more visible characters up to U+FFFC, and no space.', token);
  }
  return [...letters];
};

const readString = (reader: Reader, field: Field, allowed: ReadonlySet<string>, values: Values): string => {
  const text = reader.token(field);
  for (let index = 0; index < text.length; index++) {
    if (!allowed.has(text.charAt(index))) {
      const letter = printableLine(String.fromCodePoint(required(text.codePointAt(index), 'a character')));
      reader.fail(
        `character ${index + 1} of ${reader.label(field)} is "${letter}", which is not allowed (${field.source})`,
      );
    }
  }
  const min = field.low.evaluate(values);
  const max = field.high.evaluate(values);
  if (text.length < min || text.length > max) {
    const bound = text.length < min ? `at least ${min}` : `at most ${max}`;
    const found = counted(text.length, 'character');
    reader.fail(`${reader.label(field)} has ${found}, but must have ${min === max ? min : bound} (${field.source})`);
  }
  return text;
};

const writeString = (writer: Writer, field: Field, value: unknown): void => {
  if (typeof value !== 'string' || /[ \n]/.test(value)) {
    writer.rejectValue(field, 'a string with no blank', value);
  }
  writer.token(value);
};

const drawLetters = (sampler: Sampler, field: Field, length: number, choices: number): number[] => {
  const pattern = PATTERNS.get(sampler.family);
  if (pattern === undefined) {
    return sampler.indexes(field, length, choices);
  }
  sampler.reserve(length);
  return pattern(sampler.random, length, choices);
};

const drawString = (sampler: Sampler, field: Field, alphabet: readonly string[], values: Values): string => {
  const { low, high } = field;
  const length =
    low === high
      ? evaluateLength(low, values)
      : Number(sampler.integer(field, greatest(0, low.evaluate(values)), high.evaluate(values)));
  return drawLetters(sampler, field, length, alphabet.length)
    .map((letter) => alphabet[letter])
    .join('');
};

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  if (!tokens.acceptCall('str')) {
    return undefined;
  }
  const first = tokens.peek();
  const low = parseLength(state);
  const high = tokens.accept('..') ? parseLength(state) : low;
  const range = { min: greatest(0, low.range.min), max: high.range.max };
  if (range.min > range.max) {
    tokens.fail('this range is empty: expected the lower bound first.', first);
  }
  tokens.expect(',', '"," and the characters, as in str(n, "a-z")');
  const alphabet = parseAlphabet(tokens);
  tokens.expect(')');
  const field: Field = { name: head.name.text, source: tokens.since(head.name), type: 'string', range, low, high };
  declare(state, head, field);
  const allowed = new Set(alphabet);
  return tokenField({
    layout: { kind: 'string', field, length: head.length, alphabet },
    characters: low === high ? low : variable(field),
    read: (reader, values) => readString(reader, field, allowed, values),
    write: (writer, value) => writeString(writer, field, value),
    draw: (sampler, values) => drawString(sampler, field, alphabet, values),
  });
};

export const stringKind: FieldKind = {
  parse,
  patternsFor: ({ body }) => (body.fields.some(({ type }) => type === 'string') ? [...PATTERNS.keys()] : []),
};
