// Vertices and the numbers of a permutation, which count from 1 unless the notation says `from 0`.
import { add } from '../exact.js';
import type { Expression } from '../field.js';
import { constant } from '../syntax/terms.js';
import type { Tokens } from '../syntax/tokens.js';
import { shiftedCount } from './bounds.js';
import { type IntegerField, indexField } from './integer.js';

export type FirstNumber = 0 | 1;

/** Parses what follows the word `from`. */
export const parseFirstNumber = (tokens: Tokens): FirstNumber =>
  (tokens.accept('0', '1') ?? tokens.expected('0 or 1, as in "from 0"')).text === '0' ? 0 : 1;

/** A field of the `count` numbers from `first` on. */
export const numberingField = (name: string, source: string, count: Expression, first: FirstNumber): IntegerField => {
  const field = indexField(name, source, count);
  if (first === 1) {
    return field;
  }
  return {
    ...field,
    range: { min: 0, max: add(field.range.max, -1) },
    low: constant(0, '0'),
    high: shiftedCount(count, -1),
    rangeIn: (values) => ({ min: 0, max: add(count.evaluate(values), -1) }),
  };
};
