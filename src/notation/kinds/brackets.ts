// `s:brackets(n)` and `s:brackets(2..1e5, "()[]")`: a balanced sequence of brackets.
import { itemAt, required } from '../../support/required.js';
import { DEAD_END } from '../errors.js';
import { add, remainder, subtract } from '../exact.js';
import type { Field } from '../field.js';
import type { StatedRange } from '../layout.js';
import type { Part, Sampler } from '../notation.js';
import { restoringEach, tokenField } from '../parts/token-field.js';
import type { Random } from '../random.js';
import type { Reader } from '../reader.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../syntax/parse-state.js';
import type { Tokens } from '../syntax/tokens.js';
import type { Values } from '../values.js';
import { mapBound } from './bounds.js';
import { patternsIn, withPatterns } from './edge-cases.js';
import { rangeOfLengths } from './stated-ranges.js';
import { writeWord } from './string.js';
import { rejectLetter } from './text/alphabet.js';
import { charactersOf, checkLength, drawLength, parseLengthRange, textField } from './text/length.js';

/** Whether to open a bracket, where there is a choice. `left` counts this character and those after it. */
type Opens = (depth: number, left: number, length: number, random: Random) => boolean;

/** Every balanced sequence is equally likely. */
const uniform: Opens = (depth, left, _length, random) =>
  random.chance(((depth + 2) * (left - depth)) / (2 * left * (depth + 1)));

const PATTERNS = new Map<string, Opens>([
  ['deepest-brackets', () => true],
  ['flattest-brackets', () => false],
  ['deep-and-wide-brackets', (depth, _left, length) => depth <= length / 4],
  ['branching-brackets', (_depth, left) => left % 3 !== 0],
]);

/** `letters` has each opening bracket before its closing one. `choose` gives a pair's index, or undefined to close. */
const build = (
  letters: readonly string[],
  length: number,
  choose: (depth: number, index: number) => number | undefined,
): string => {
  const open: number[] = [];
  const text: string[] = [];
  for (let index = 0; index < length; index++) {
    const pair = open.length === length - index ? undefined : choose(open.length, index);
    if (pair === undefined && open.length > 0) {
      text.push(itemAt(letters, 2 * required(open.pop(), 'an open bracket') + 1));
    } else {
      open.push(pair ?? 0);
      text.push(itemAt(letters, 2 * (pair ?? 0)));
    }
  }
  return text.join('');
};

/** A balanced sequence that follows `text` for as long as it can. */
const balance = (letters: readonly string[], text: string): string =>
  build(letters, text.length - (text.length % 2), (_depth, index) => {
    const letter = letters.indexOf(text.charAt(index));
    return letter % 2 === 0 ? letter / 2 : undefined;
  });

const readBrackets = (reader: Reader, field: Field, letters: readonly string[], values: Values): string => {
  const text = reader.token(field);
  const { length } = text;
  const open: number[] = [];
  for (let index = 0; index < length; index++) {
    const letter = letters.indexOf(text.charAt(index));
    if (letter < 0) {
      rejectLetter(reader, field, index, itemAt([...text.slice(index, index + 2)], 0), 'which is not allowed');
    }
    if (letter % 2 === 0) {
      open.push(index);
      continue;
    }
    const partner = open.pop();
    if (partner === undefined || text[partner] !== letters[letter - 1]) {
      const fault = partner === undefined ? 'which closes nothing' : `which does not close character ${partner + 1}`;
      rejectLetter(reader, field, index, text.charAt(index), fault);
    }
  }
  const unclosed = open.pop();
  if (unclosed !== undefined) {
    rejectLetter(reader, field, unclosed, text.charAt(unclosed), 'which is never closed');
  }
  checkLength(reader, field, values, length);
  return text;
};

const drawBrackets = (sampler: Sampler, field: Field, letters: readonly string[], values: Values): string => {
  const wanted = drawLength(sampler, field, values);
  const length = wanted + (wanted > field.low.evaluate(values) ? -(wanted % 2) : wanted % 2);
  if (length > field.high.evaluate(values)) {
    throw DEAD_END;
  }
  const opens = sampler.pattern(PATTERNS) ?? uniform;
  const pairs = sampler.indexes(field, length, letters.length / 2);
  return build(letters, length, (depth, index) =>
    depth === 0 || opens(depth, length - index, length, sampler.random) ? pairs[index] : undefined,
  );
};

const evenLengths = (field: Field): StatedRange => ({
  ...rangeOfLengths(field),
  low: mapBound(field.low, (length) => add(length, remainder(length, 2)), field.low.source),
  high: mapBound(field.high, (length) => subtract(length, remainder(length, 2)), field.high.source),
});

const parsePairs = (tokens: Tokens): string[] => {
  const token = tokens.peek().type === 'string' ? tokens.next() : tokens.expected('pairs in quotes, like "()[]"');
  const letters = [...token.text.slice(1, -1)];
  return /^([!-~]{2})+$/.test(letters.join('')) && new Set(letters).size === letters.length
    ? letters
    : tokens.fail('expected different ASCII characters, each opening one before its closing one, like "()[]".', token);
};

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  const word = tokens.acceptCall('brackets');
  if (word === undefined) {
    return undefined;
  }
  const lengths = parseLengthRange(state);
  const { low, high, range } = lengths;
  if (range.min === range.max && remainder(range.min, 2) !== 0) {
    tokens.fail('the length counts both brackets of a pair, so it must be even.', word);
  }
  const letters = tokens.accept(',') ? parsePairs(tokens) : [...'()'];
  tokens.expect(')');
  const field = withPatterns(textField(head.name.text, tokens.since(head.name), lengths), PATTERNS);
  declare(state, head, field);
  if (low === high) {
    state.constraints.push({ uses: low.uses, evaluate: (values) => remainder(low.evaluate(values), 2) === 0 });
  }
  const shrink = restoringEach(field, (text: string) => balance(letters, text));
  return tokenField({
    layout: {
      kind: 'string',
      field,
      length: head.length,
      alphabet: letters,
      ranges: low === high ? [] : [evenLengths(field)],
      shrink,
    },
    characters: charactersOf(field),
    read: (reader, values) => readBrackets(reader, field, letters, values),
    write: (writer, value) => writeWord(writer, field, value),
    draw: (sampler, values) => drawBrackets(sampler, field, letters, values),
  });
};

export const bracketsKind: FieldKind = { parse, patternsFor: patternsIn(PATTERNS) };
