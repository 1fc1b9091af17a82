// `s:str(n, "a-z")` and `w[n]:str(1..50, ".#") distinct`.
import type { Expression, Field } from '../field.js';
import type { Part } from '../notation.js';
import { parseTokenOrder } from '../parts/order.js';
import type { TokenOrder } from '../parts/ordered-values.js';
import { tokenField } from '../parts/token-field.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../syntax/parse-state.js';
import type { Writer } from '../writer.js';
import { patternsIn, withPatterns } from './edge-cases.js';
import { allStrings } from './text/all-strings.js';
import { checkLetters, parseAlphabet } from './text/alphabet.js';
import { charactersOf, checkLength, drawLength, parseLengthRange, textField } from './text/length.js';
import { drawLetters, STRING_PATTERNS } from './text/letters.js';

export const writeWord = (writer: Writer, field: Field, value: unknown): void => {
  if (typeof value !== 'string' || /[ \n]/.test(value)) {
    writer.rejectValue(field, 'a string with no blank', value);
  }
  writer.token(value);
};

/** One string, or with a `length` an array of them. */
export const stringPart = (
  field: Field,
  alphabet: readonly string[],
  length?: Expression,
  order?: TokenOrder,
): Part => {
  const allowed = new Set(alphabet);
  const isAllowed = (letter: string): boolean => allowed.has(letter);
  return tokenField({
    layout: { kind: 'string', field, length, alphabet },
    characters: charactersOf(field),
    order,
    read(reader, values) {
      const text = reader.token(field);
      checkLength(reader, field, values, checkLetters(reader, field, text, isAllowed));
      return text;
    },
    write: (writer, value) => writeWord(writer, field, value),
    draw: (sampler, values) => drawLetters(sampler, field, drawLength(sampler, field, values), alphabet),
  });
};

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  if (!tokens.acceptCall('str')) {
    return undefined;
  }
  const lengths = parseLengthRange(state);
  tokens.expect(',', '"," and the characters, as in str(n, "a-z")');
  const alphabet = parseAlphabet(tokens, 'word');
  tokens.expect(')');
  const field = withPatterns(textField(head.name.text, tokens.since(head.name), lengths), STRING_PATTERNS);
  const order = parseTokenOrder(state, head, field, allStrings(field, alphabet));
  declare(state, head, field);
  return stringPart(field, alphabet, head.length, order);
};

export const stringKind: FieldKind = { parse, patternsFor: patternsIn(STRING_PATTERNS) };
