// Line ends, fixed words, and fields that hold one of a few words.
import { itemAt } from '../../support/required.js';
import { printableLine, shorten } from '../../support/text.js';
import type { Expression, Field } from '../field.js';
import type { EncodedLayout } from '../layout.js';
import type { Part } from '../notation.js';
import type { Reader } from '../reader.js';
import { constant } from '../syntax/terms.js';
import type { Writer } from '../writer.js';
import { EMPTY_PART, sequence } from './sequence.js';

/** Its `range` is that of an index into `words`. */
export interface WordField extends Field {
  readonly words: readonly string[];
}

export const quote = (word: string): string => `"${printableLine(shorten(word, 30))}"`;

const listWords = (words: readonly string[]): string =>
  shorten(new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(words.map(quote)), 150);

export const LINE_END: Part = {
  ...EMPTY_PART,
  countItems: () => 1,
  read: (reader) => reader.endLine(),
  write: (writer) => writer.endLine(),
};

const NO_SPACE: Part = {
  ...EMPTY_PART,
  read: (reader) => reader.omitSpace(),
  write: (writer) => writer.omitSpace(),
};

/** With `touchesNext`, no space follows the word. */
export const fixedWord = (word: string, touchesNext = false): Part => {
  const part: Part = {
    ...EMPTY_PART,
    countItems: () => 1,
    read: (reader) => reader.word(word, touchesNext),
    write: (writer) => writer.token(word),
  };
  return touchesNext ? sequence([part, NO_SPACE]) : part;
};

/** A field that `word` is to follow with no space. */
export const touchingWord = (field: Part, word: string): Part =>
  sequence([{ ...field, read: (reader, values) => reader.upTo(word, () => field.read(reader, values)) }, NO_SPACE]);

export const wordField = (name: string, source: string, words: readonly string[]): WordField => {
  const last = words.length - 1;
  return {
    name,
    source,
    type: 'word',
    words,
    range: { min: 0, max: last },
    low: constant(0, '0'),
    high: constant(last, `${last}`),
  };
};

export const wordLayout = (field: WordField, length: Expression | undefined): EncodedLayout => ({
  kind: 'encoded',
  field,
  length,
  encode: (word) => field.words.indexOf(word as string),
  decode: (index) => itemAt(field.words, Math.max(0, Math.min(Number(index), field.words.length - 1))),
});

/** The word of `field` that comes next, which is not taken. Of "A" and "A B", the longer one wins. A field touches each of `prefixes`. */
export const peekOneOf = (reader: Reader, field: WordField, prefixes?: readonly string[]): string => {
  let found: string | undefined;
  for (const word of field.words) {
    if (word.length > (found?.length ?? 0) && reader.isNext(word, prefixes?.includes(word))) {
      found = word;
    }
  }
  return found ?? reader.rejectNext(`${listWords(field.words)} for ${reader.label(field)}`);
};

/** `value` may come from a problem's generator. */
export const checkedWord = (writer: Writer, field: WordField, value: unknown): string =>
  field.words.find((word) => word === value) ?? writer.rejectValue(field, listWords(field.words), value);
