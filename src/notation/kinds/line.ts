// `s:line(1..80)` and `s:line(1..80, "a-z ", words)`: the rest of the line, spaces included.
import type { Field } from '../field.js';
import type { Part } from '../notation.js';
import { parseTokenOrder } from '../parts/order.js';
import type { Choices } from '../parts/ordered-values.js';
import { restoringEach, tokenField } from '../parts/token-field.js';
import type { Reader } from '../reader.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../syntax/parse-state.js';
import type { Writer } from '../writer.js';
import { withPatterns } from './edge-cases.js';
import { endsRow, parseOptions } from './options.js';
import { allStrings, type StringChoices } from './text/all-strings.js';
import { checkLetters, isTextCharacter, PRINTABLE_ASCII, parseAlphabet, rejectLetter } from './text/alphabet.js';
import { charactersOf, checkLength, drawLength, parseLengthRange, textField } from './text/length.js';
import { drawLetters, STRING_PATTERNS } from './text/letters.js';

/** A space at either end, or after another. */
const STRAY_SPACE = /(?<=^| ) | $/;

export const writeLine = (writer: Writer, field: Field, value: unknown): void => {
  if (typeof value !== 'string' || value.includes('\n')) {
    writer.rejectValue(field, 'a string with no line feed', value);
  }
  writer.token(value);
};

const checkSpaces = (reader: Reader, field: Field, text: string): void => {
  const index = text.search(STRAY_SPACE);
  if (index >= 0) {
    rejectLetter(reader, field, [...text.slice(0, index)].length, ' ', 'but a space must stand between two words');
  }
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
  const hasWords = parseOptions(tokens, 'line', ['words']).has('words');
  const alphabet = written ?? PRINTABLE_ASCII;
  const letter = alphabet.find((other) => other !== ' ');
  const tidy = (text: string): string => (hasWords && letter !== undefined ? fillStraySpaces(text, letter) : text);
  // Expressions count a `string` in 16-bit units, and any other text in whole characters.
  const type = written?.every(({ length }) => length === 1) ? 'string' : 'line';
  const field = withPatterns({ ...textField(head.name.text, tokens.since(head.name), lengths), type }, STRING_PATTERNS);
  const order = parseTokenOrder(state, head, field, lineChoices(allStrings(field, alphabet), tidy));
  if (!endsRow(tokens, head)) {
    tokens.fail('this takes the rest of its line, so it comes last. For many, write n times: s:line(...).', word);
  }
  if (hasWords && letter === undefined) {
    tokens.fail('words need a character other than a space.', word);
  }
  declare(state, head, field);
  const allowed = new Set(written);
  const isAllowed = written === undefined ? isTextCharacter : (other: string): boolean => allowed.has(other);
  return tokenField({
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
      checkLength(reader, field, values, checkLetters(reader, field, text, isAllowed));
      if (hasWords) {
        checkSpaces(reader, field, text);
      }
      return text;
    },
    write: (writer, value) => writeLine(writer, field, value),
    draw: (sampler, values) => tidy(drawLetters(sampler, field, drawLength(sampler, field, values), alphabet)),
  });
};

/** Its patterns are those of strings, which `stringKind` lists. */
export const lineKind: FieldKind = { parse };
