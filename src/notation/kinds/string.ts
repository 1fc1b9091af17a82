// `s:str(n, "a-z")` and `w[n]:str(1..50, ".#") distinct`.
import type { Expression, Field } from '../field.js';
import type { Part } from '../notation.js';
import { parseTokenOrder } from '../parts/order.js';
import type { TokenOrder } from '../parts/ordered-values.js';
import { type TokenField, tokenField } from '../parts/token-field.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../syntax/parse-state.js';
import type { Writer } from '../writer.js';
import { allStrings } from './text/all-strings.js';
import { anyOtherThan, checkLetters, parseAlphabet } from './text/alphabet.js';
import { charactersOf, checkLength, drawLength, parseLengthRange, textField } from './text/length.js';
import { drawLetters } from './text/letters.js';
import { stringPatternsFor, withPool, withStringPatterns } from './text/pool.js';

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
  const forbidden = anyOtherThan(alphabet);
  const single: TokenField = {
    layout: { kind: 'string', field, length, alphabet, distinct: order?.distinct },
    characters: charactersOf(field),
    order,
    read(reader, values) {
      const text = reader.token(field);
      checkLetters(reader, field, text, forbidden);
      checkLength(reader, field, values, text.length);
      return text;
    },
    write: (writer, value) => writeWord(writer, field, value),
    draw: (sampler, values) => drawLetters(sampler, field, drawLength(sampler, field, values), alphabet),
  };
  return tokenField(withPool(single, alphabet.join('')));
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
  const field = withStringPatterns(state, head, textField(head.name.text, tokens.since(head.name), lengths));
  const all = allStrings(field, alphabet);
  const order = parseTokenOrder(state, head, field, {
    ...all,
    drawOther: (random, values, taken, longest) => (all.drawOther(random, values, taken) as string).slice(0, longest),
  });
  declare(state, head, field);
  return stringPart(field, alphabet, head.length, order);
};

export const stringKind: FieldKind = { parse, patternsFor: stringPatternsFor };
