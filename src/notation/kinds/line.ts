// `s:line(1..80)` and `s:line(1..80, "a-z ", words)`: the rest of the line, spaces included.
import type { Field } from '../field.js';
import type { Part } from '../notation.js';
import { parseTokenOrder } from '../parts/order.js';
import type { Choices } from '../parts/ordered-values.js';
import { restoringEach, type TokenField, tokenField } from '../parts/token-field.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../syntax/parse-state.js';
import type { Writer } from '../writer.js';
import { endsRow, parseOptions } from './options.js';
import { allStrings, type StringChoices } from './text/all-strings.js';
import { anyOtherThan, checkLetters, NOT_TEXT, PRINTABLE_ASCII, parseAlphabet } from './text/alphabet.js';
import { charactersOf, checkLength, drawLength, parseLengthRange, textField } from './text/length.js';
import { drawLetters } from './text/letters.js';
import { withPool, withStringPatterns } from './text/pool.js';

/** Characters of two, three and four bytes in UTF-8, which are drawn for `unicode`. */
const BEYOND_ASCII = 'éÉßжЖ€中あ😀𝄞';

/** A space at either end, or after another. */
const STRAY_SPACE = /(?<=^| ) | $/;

export const writeLine = (writer: Writer, field: Field, value: unknown): void => {
  if (typeof value !== 'string' || value.includes('\n')) {
    writer.rejectValue(field, 'a string with no line feed', value);
  }
  writer.token(value);
};

/** Puts `letter` in place of each stray space, which keeps the length. */
const fillStraySpaces = (text: string, letter: string): string =>
  text.replace(new RegExp(STRAY_SPACE, 'g'), () => letter);

const lineChoices = (strings: StringChoices, tidy: (text: string) => string): Choices => ({
  count: strings.count,
  drawOther: (random, values, taken) => tidy(strings.drawOther(random, values, taken) as string),
  *list(values) {
    for (const text of strings.list(values)) {
      yield tidy(text as string);
    }
  },
});

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  const word = tokens.acceptCall('line');
  if (word === undefined) {
    return undefined;
  }
  const lengths = parseLengthRange(state);
  const written = tokens.peek(1).type === 'string' && tokens.accept(',') ? parseAlphabet(tokens, 'line') : undefined;
  const options = parseOptions(tokens, 'line', ['words', 'unicode']);
  const hasWords = options.has('words');
  const isUnicode = options.has('unicode');
  if (isUnicode && written !== undefined) {
    tokens.fail('unicode allows any character. Leave it out, or the list of characters.', word);
  }
  const alphabet = written ?? [...PRINTABLE_ASCII, ...(isUnicode ? BEYOND_ASCII : '')];
  const letter = alphabet.find((other) => other !== ' ');
  const tidy = (text: string): string => (hasWords && letter !== undefined ? fillStraySpaces(text, letter) : text);
  // Expressions count a `string` in 16-bit units, and any other text in whole characters.
  const type = alphabet.every(({ length }) => length === 1) ? 'string' : 'line';
  const field = withStringPatterns(state, head, {
    ...textField(head.name.text, tokens.since(head.name), lengths),
    type,
  });
  const order = parseTokenOrder(state, head, field, lineChoices(allStrings(field, alphabet), tidy));
  if (!endsRow(tokens, head)) {
    tokens.fail('this takes the rest of its line, so it comes last. For many, write n times: s:line(...).', word);
  }
  if (hasWords && letter === undefined) {
    tokens.fail('words need a character other than a space.', word);
  }
  declare(state, head, field);
  const forbidden = isUnicode ? NOT_TEXT : anyOtherThan(alphabet);
  const fault = written === undefined && !isUnicode ? 'which is not printable ASCII' : undefined;
  const single: TokenField = {
    layout: {
      kind: 'string',
      field,
      length: undefined,
      alphabet,
      shrink: hasWords ? restoringEach(field, tidy) : undefined,
    },
    characters: charactersOf(field),
    order,
    read(reader, values) {
      const text = reader.restOfLine(field);
      checkLetters(reader, field, text, forbidden, fault);
      checkLength(reader, field, values, (type === 'string' ? text : [...text]).length);
      if (hasWords) {
        checkLetters(reader, field, text, STRAY_SPACE, 'but a space must stand between two words');
      }
      return text;
    },
    write: (writer, value) => writeLine(writer, field, value),
    draw: (sampler, values) => tidy(drawLetters(sampler, field, drawLength(sampler, field, values), alphabet)),
  };
  return tokenField(withPool(single, `line ${hasWords} ${alphabet.join('')}`));
};

/** Its patterns are those of strings, which `stringKind` lists. */
export const lineKind: FieldKind = { parse };
