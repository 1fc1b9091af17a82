// What follows the colon of a field whose values are not numbers.
import { required } from '../../../support/required.js';
import { type FieldSeries, isArray } from '../fields/model.js';
import type { WordObserver } from '../fields/words.js';
import { printAlphabet, quoted } from './alphabet.js';
import { exactLength } from './choose-ties.js';
import type { PrintContext } from './context.js';
import { printRange, printTie } from './range.js';

/** How often each word of a choice has to occur, on average. */
const MIN_REPEATS = 3;
/** More letters than this are shorter as a string of one character. */
const MAX_LETTER_CHOICES = 6;

const printLength = (context: PrintContext, field: FieldSeries, { count }: WordObserver): string => {
  const tie = exactLength(context.findings, field);
  if (tie !== undefined && context.claims.make(context.keyOf(field, 'length'))) {
    return printTie(context, tie);
  }
  const { min, max } = context.findings.rangeOf(field);
  return min === max && (count >= MIN_REPEATS || max === 1) ? `${max}` : printRange(context, field);
};

/** The words that a field is one of, if they keep recurring. */
const choicesOf = (context: PrintContext, field: FieldSeries, { choices, count }: WordObserver): string[] => {
  const words = [...(choices?.keys() ?? [])].sort();
  const isLetters = words.every(({ length }) => length === 1);
  const isChoice =
    count >= MIN_REPEATS * words.length &&
    field.item.type !== 'text' &&
    exactLength(context.findings, field) === undefined &&
    (isLetters ? words.length <= MAX_LETTER_CHOICES : words.every((word) => /\p{L}|^.{1,2}$/u.test(word)));
  const texts = isChoice ? words.map(quoted) : [];
  return texts.every((text) => text !== undefined) ? texts : [];
};

/** The one word that the field always is, in quotes. */
export const fixedWord = (context: PrintContext, field: FieldSeries): string | undefined => {
  const { words } = context.findings.of(field);
  const [word, other] = words === undefined || isArray(field.level) ? [] : choicesOf(context, field, words);
  return word !== undefined && other === undefined && context.claims.make(context.keyOf(field, 'word'))
    ? word
    : undefined;
};

const printKind = (context: PrintContext, field: FieldSeries, words: WordObserver): string => {
  const { claims } = context;
  const choices = choicesOf(context, field, words);
  if (choices.length > 1 && claims.make(context.keyOf(field, 'choice'))) {
    return choices.join('|');
  }
  const length = printLength(context, field, words);
  if (field.item.type === 'text') {
    return `line(${length}, ${printAlphabet(words.characters)})`;
  }
  if (claims.weigh(context.keyOf(field, 'brackets'), `${context.nameOf(field)} is balanced`, words.balanced.bits)) {
    return `brackets(${length})`;
  }
  const alphabet = printAlphabet(words.characters);
  return words.isInteger && alphabet === '"0-9"' && claims.make(context.keyOf(field, 'digits'))
    ? `digits(${length})`
    : `str(${length}, ${alphabet})`;
};

export const printString = (context: PrintContext, field: FieldSeries): string => {
  const words = required(context.findings.of(field).words, 'the words');
  const kind = printKind(context, field, words);
  const orders = (['distinct', 'sorted'] as const).filter((order) =>
    context.claims.weigh(context.keyOf(field, order), `${context.nameOf(field)} is ${order}`, words[order].bits),
  );
  return [kind, ...orders].join(' ');
};
