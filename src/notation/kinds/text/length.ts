// The length of a string: exact, as in `str(n, ...)`, or a range, as in `str(1..50, ...)`.
import { counted } from '../../../support/units.js';
import { greatest } from '../../exact.js';
import type { Expression, Field } from '../../field.js';
import { evaluateLength } from '../../length.js';
import type { Sampler } from '../../notation.js';
import type { Reader } from '../../reader.js';
import { parseLength } from '../../syntax/expression.js';
import type { ParseState } from '../../syntax/parse-state.js';
import { variable } from '../../syntax/terms.js';
import type { Values } from '../../values.js';
import type { Bounds } from '../integer.js';

/** For an exact length, `low` and `high` are the same object. */
export const lengthRange = (low: Expression, high: Expression): Bounds => ({
  low,
  high,
  range: { min: greatest(0, low.range.min), max: high.range.max },
});

export const exactLength = (length: Expression): Bounds => lengthRange(length, length);

export const parseLengthRange = (state: ParseState): Bounds => {
  const { tokens } = state;
  const first = tokens.peek();
  const low = parseLength(state);
  const lengths = lengthRange(low, tokens.accept('..') ? parseLength(state) : low);
  return lengths.range.min > lengths.range.max
    ? tokens.fail('this range is empty: expected the lower bound first.', first)
    : lengths;
};

export const textField = (name: string, source: string, lengths: Bounds): Field => ({
  name,
  source,
  type: 'string',
  ...lengths,
});

/** The expression for the number of characters in one value of the field. */
export const charactersOf = (field: Field): Expression => (field.low === field.high ? field.low : variable(field));

export const checkLength = (reader: Reader, field: Field, values: Values, length: number, unit = 'character'): void => {
  const min = field.low.evaluate(values);
  const max = field.high.evaluate(values);
  if (length < min || length > max) {
    const bound = length < min ? `at least ${min}` : `at most ${max}`;
    const found = counted(length, unit);
    reader.fail(`${reader.label(field)} has ${found}, but must have ${min === max ? min : bound} (${field.source})`);
  }
};

export const drawLength = (sampler: Sampler, field: Field, values: Values, least = 0): number => {
  const { low, high } = field;
  return low === high
    ? evaluateLength(low, values)
    : Number(sampler.integer(field, greatest(least, low.evaluate(values)), high.evaluate(values)));
};
