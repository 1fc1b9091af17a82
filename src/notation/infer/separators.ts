// Punctuation between fields, as in `ann,31`, `1/2` or `(3, 4)`, shows in words that all have the same signs.
import { isArray, modelOf } from './fields/model.js';
import { Table } from './fields/table.js';
import type { Lines, Separators } from './lines.js';
import type { Shape } from './shape/shape.js';

const SIGNS = [...',:;/|=()[]{}<>-'];
const MIN_VALUES = 3;
/** Of each input. */
const MAX_COMPARED = 200;
/** Times and dates are kinds of their own, and a number with a leading zero is no integer. */
const STAYS_WHOLE = /^\d\d:\d\d(:\d\d)?$|^\d{4}-\d\d-\d\d$|^([\d:/-]+[:/-])?0\d+([:/-][\d:/-]+)?$/;

/** A dash before a number is its sign, unless it follows another number. */
const countOf = (sign: string, text: string): number => text.split(sign === '-' ? /\d-/ : sign).length - 1;

/** The signs that each of `texts` has equally often, if each has a number too. */
const signsOf = (texts: readonly string[]): string[] => {
  const [first = ''] = texts;
  const isRegular = (sign: string): boolean =>
    countOf(sign, first) > 0 && texts.every((text) => countOf(sign, text) === countOf(sign, first));
  const signs = texts.length >= MIN_VALUES && texts.every((text) => /\d/.test(text)) ? SIGNS.filter(isRegular) : [];
  return signs.length > 0 && texts.some((text) => STAYS_WHOLE.test(text)) ? [] : signs;
};

/** `inputs` have the shape. */
export const findSeparators = (shape: Shape, inputs: readonly Lines[]): Separators | undefined => {
  const model = modelOf(shape);
  const tables = inputs.map((lines) => new Table(model, lines));
  const joined = [...model.fields.values()]
    .filter(({ level }) => !isArray(level))
    .map(({ item }) => ({ item, signs: signsOf(tables.flatMap((table) => table.textsOf(item, MAX_COMPARED))) }))
    .filter(({ signs }) => signs.length > 0);
  return joined.length === 0
    ? undefined
    : {
        signs: joined.flatMap(({ signs }) => signs).join(''),
        keepsSpaces: joined.some(({ item }) => item.type === 'text'),
      };
};
