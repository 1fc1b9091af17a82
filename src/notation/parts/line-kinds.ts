// A line that takes one of several forms, each of which starts with a word of its own.
import { itemAt } from '../../support/required.js';
import { isRepeat, type Layout, type LineKind } from '../layout.js';
import type { Part } from '../notation.js';
import { ABSENT, type Values } from '../values.js';
import { createKindChooser } from './kind-mix.js';
import { sequence } from './sequence.js';
import { checkedWord, peekOneOf, type WordField, wordLayout } from './words.js';

/** A layout inside an inner kind of line keeps that one, which is the stricter. */
const restrict = (layout: Layout, lineKind: LineKind): Layout => {
  const restricted = { ...layout, onlyIn: layout.onlyIn ?? lineKind };
  return isRepeat(restricted)
    ? { ...restricted, body: restricted.body.map((inner) => restrict(inner, lineKind)) }
    : restricted;
};

/** `forms` has a part for each word of `field`. The part includes the word and the end of the line. A field touches each of `prefixes`. */
export const lineKinds = (field: WordField, forms: readonly Part[], prefixes: readonly string[]): Part => {
  const { fields, lengths } = sequence(forms);
  const chooseWord = createKindChooser(field.words);
  const formOf = (word: string): Part => itemAt(forms, field.words.indexOf(word));
  const startRound = (values: Values, word: string): Part => {
    for (const { name } of fields) {
      values[name] = ABSENT;
    }
    values[field.name] = word;
    return formOf(word);
  };
  return {
    fields: [field, ...fields],
    layout: [
      wordLayout(field, undefined),
      ...field.words.flatMap((word) => formOf(word).layout.map((layout) => restrict(layout, { field, word }))),
    ],
    lengths,
    countItems: (lengthOf) => Math.max(...forms.map((form) => form.countItems(lengthOf))),
    read: (reader, values) => startRound(values, peekOneOf(reader, field, prefixes)).read(reader, values),
    write: (writer, values) => formOf(checkedWord(writer, field, values[field.name])).write(writer, values),
    draw: (sampler, values) => startRound(values, chooseWord(sampler)).draw(sampler, values),
  };
};
