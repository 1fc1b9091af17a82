// Draws text that matches a pattern.
import { itemAt } from '../../../support/required.js';
import type { Field } from '../../field.js';
import type { Sampler } from '../../notation.js';
import type { Random } from '../../random.js';
import { drawLetters, spell } from '../text/letters.js';
import type { Lengths, Pattern } from './syntax.js';

/** How many repetitions beyond the least are drawn for `*` and `+`. */
const OPEN_COUNT = 10;

/** A part that can be no longer than this is drawn with all its variety, whatever the size of the test. */
const MAX_SHORT = 40;

/** Makes the choices in a pattern. */
export interface Chooser {
  between(min: number, max: number): number;
  letters(length: number, alphabet: readonly string[]): string;
}

export const samplerChooser = (sampler: Sampler, field: Field): Chooser => ({
  between: (min, max) => (min === max ? min : min + itemAt(sampler.indexes(field, 1, max - min + 1), 0)),
  letters: (length, alphabet) => drawLetters(sampler, field, length, alphabet),
});

export const uniformChooser = (random: Random): Chooser => ({
  between: (min, max) => random.int(min, max),
  letters: (length, alphabet) => spell(random.ints(length, 0, alphabet.length - 1), alphabet),
});

/** Whether the length of a match grows with the size of the test, as that of a `str` does. */
export const isLong = ({ lengths }: Pattern): boolean => lengths.max > MAX_SHORT && Number.isFinite(lengths.max);

/** A number from `min` to `max`, as far as `limits` allow. */
const chooseWithin = (chooser: Chooser, min: number, max: number, limits: Lengths): number => {
  const within = (value: number): number => Math.max(limits.min, Math.min(value, limits.max));
  return chooser.between(within(Math.min(min, max)), within(max));
};

/** Shares `length` among the parts. */
const drawEach = (parts: readonly Pattern[], chooser: Chooser, length: number | undefined): string => {
  if (length === undefined) {
    return parts.map((part) => drawMatch(part, chooser)).join('');
  }
  let least = parts.reduce((left, { lengths }) => left - lengths.max, length);
  let most = parts.reduce((left, { lengths }) => left - lengths.min, length);
  const texts = parts.map((part) => {
    least += part.lengths.max;
    most += part.lengths.min;
    const text = drawMatch(part, chooser, isLong(part) ? chooseWithin(chooser, least, most, part.lengths) : undefined);
    least -= text.length;
    most -= text.length;
    return text;
  });
  return texts.join('');
};

/** A match of about `length` characters, which only a long pattern may be given. */
export const drawMatch = (pattern: Pattern, chooser: Chooser, length?: number): string => {
  if (pattern.form === 'letters') {
    return chooser.letters(1, pattern.drawn);
  }
  if (pattern.form !== 'repeat') {
    const { form, parts } = pattern;
    return drawEach(form === 'choice' ? [itemAt(parts, chooser.between(0, parts.length - 1))] : parts, chooser, length);
  }
  const { part, min, max } = pattern;
  const { lengths } = part;
  const count =
    length === undefined
      ? chooser.between(min, Math.min(max, min + (Number.isFinite(max) ? MAX_SHORT : OPEN_COUNT)))
      : chooseWithin(chooser, Math.ceil(length / lengths.max), Math.floor(length / Math.max(1, lengths.min)), pattern);
  return part.form === 'letters'
    ? chooser.letters(count, part.drawn)
    : drawEach(new Array<Pattern>(count).fill(part), chooser, length);
};
