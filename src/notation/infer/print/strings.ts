// What follows the colon of a field whose values are not numbers.
import { required } from '../../../support/required.js';
import { EVIDENCE } from '../fields/columns.js';
import { type FieldSeries, isArray } from '../fields/model.js';
import type { WordObserver } from '../fields/words.js';
import { MIN_REPEATS, printAlphabet, quoted } from './alphabet.js';
import { exactLength } from './choose-ties.js';
import type { PrintContext } from './context.js';
import { printPattern } from './pattern.js';
import { printRange, printTie } from './range.js';

/** More letters than this are shorter as a string of one character. */
const MAX_LETTER_CHOICES = 6;

const SPACE = 0x20;

/** Half of a character that takes two UTF-16 codes. */
const SURROGATE = /[\ud800-\udfff]/;

/** By the digits between their signs. */
const CALENDARS = new Map([
  ['1:2', 'time("H:MM")'],
  ['2:2', 'time("HH:MM")'],
  ['2:2:2', 'time("HH:MM:SS")'],
  ['4-2-2', 'date("YYYY-MM-DD")'],
]);

const printLength = (context: PrintContext, field: FieldSeries): string => {
  const { count } = required(context.findings.of(field).words, 'the words');
  const tie = exactLength(context.findings, field);
  if (tie !== undefined && context.claims.make(context.keyOf(field, 'length'))) {
    return printTie(context, tie);
  }
  const { min, max } = context.findings.rangeOf(field);
  return min === max && (count >= MIN_REPEATS || max === 1) ? `${max}` : printRange(context, field);
};

/** The words that a field is one of, if they keep recurring. */
const choicesOf = (context: PrintContext, field: FieldSeries, { choices, count }: WordObserver): string[] => {
  const words = [...(choices ?? [])].sort();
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
  const needed = context.findings.requiredWordOf(field);
  if (needed !== undefined) {
    return quoted(needed);
  }
  const { words } = context.findings.of(field);
  const [word, other] = words === undefined || isArray(field.level) ? [] : choicesOf(context, field, words);
  return word !== undefined && other === undefined && context.claims.make(context.keyOf(field, 'word'))
    ? word
    : undefined;
};

/** `4-2-2` for words like 2024-01-31: the fewest digits that stand between the signs. */
const digitLayoutOf = ({ outlines }: WordObserver): string =>
  [...(outlines?.values() ?? [])]
    .flat()
    .map(({ shortest, choices }, index) => (index % 2 === 0 ? shortest : [...(choices ?? [])]))
    .join('');

const printKind = (context: PrintContext, field: FieldSeries, words: WordObserver): string => {
  const { findings, claims } = context;
  const is = (kind: string, bits: number = EVIDENCE.strong): boolean =>
    claims.propose(context.keyOf(field, kind), bits);
  const choices = choicesOf(context, field, words);
  if (choices.length > 1 && is('choice')) {
    return choices.join('|');
  }
  const alphabet = printAlphabet(words.characters);
  const { sizeBits } = findings.rangeOf(field);
  if (/^"0-9-?"$/.test(alphabet) && !words.hasLeadingZero && is('digits', words.longest)) {
    const sign = alphabet.endsWith('-"') ? ', signed' : !words.hasZero && ', positive';
    return `digits(${printLength(context, field)}${sign || ''})`;
  }
  const calendar = CALENDARS.get(digitLayoutOf(words));
  if (calendar !== undefined && is('calendar')) {
    return calendar;
  }
  const pattern = exactLength(findings, field) === undefined && words.outlines && printPattern(words.outlines);
  if (pattern && is('pattern')) {
    return pattern;
  }
  const length = printLength(context, field);
  const pairs = ['()', '[]', '{}'].filter((pair) => words.characters[pair.charCodeAt(0)]).join('');
  if (pairs.length === alphabet.length - 2 && is('brackets', 1.5 * sizeBits)) {
    return pairs === '()' ? `brackets(${length})` : `brackets(${length}, "${pairs}")`;
  }
  if (!/\s/.test(alphabet) && !SURROGATE.test(alphabet)) {
    return `str(${length}, ${alphabet})`;
  }
  if (field.item.type !== 'text' && !words.characters[SPACE]) {
    return `/[^ ]{1,${words.longest}}/`;
  }
  return SURROGATE.test(alphabet)
    ? `line(${is('length in units') ? length : `0..${words.longest}`}, unicode)`
    : `line(${length}, ${alphabet}${is('words') ? ', words' : ''})`;
};

export const printString = (context: PrintContext, field: FieldSeries): string => {
  const { words, wordOrder } = context.findings.of(field);
  const kind = printKind(context, field, required(words, 'the words'));
  const orders = (['distinct', 'sorted'] as const).filter((order) =>
    context.claims.weigh(
      context.keyOf(field, order),
      `${context.nameOf(field)} is ${order}`,
      wordOrder?.[order].bits ?? 0,
    ),
  );
  return [kind, ...orders].join(' ');
};
