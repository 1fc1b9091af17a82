// The bounds of a real: decimals, an earlier real, or expressions of integers. Each becomes a count of the last place.
import { counted } from '../../../support/units.js';
import { type Int, maxAbsolute, multiply } from '../../exact.js';
import { type Expression, type Field, getValue } from '../../field.js';
import { toUnits } from '../../formula/units.js';
import { MAX_REAL_DIGITS } from '../../limits.js';
import { parseExpression } from '../../syntax/expression.js';
import { lookUp, type ParseState } from '../../syntax/parse-state.js';
import { constant, takeNumber } from '../../syntax/terms.js';
import type { Token, Tokens } from '../../syntax/tokens.js';
import { mapBound } from '../bounds.js';

export interface RealField extends Field {
  readonly places: number;
}

/** A bound as written. The number of places comes only after it. */
export type RealBound = (places: number) => Expression;

const checkDigits = (tokens: Tokens, first: Token, size: Int, places: number): void => {
  if (size > Number(`1e${MAX_REAL_DIGITS - places}`)) {
    tokens.fail(`with ${counted(places, 'place')}, this passes the limit of ${MAX_REAL_DIGITS} digits.`, first);
  }
};

const failOnPlaces = (tokens: Tokens, first: Token, places: number): never =>
  tokens.fail(`this bound has more than ${counted(places, 'place')}.`, first);

const parseDecimal = (tokens: Tokens): RealBound => {
  const first = tokens.peek();
  const sign = tokens.accept('-') ? '-' : '';
  const text = tokens.peek().type === 'number' ? takeNumber(tokens) : tokens.expected('a decimal like 0.5');
  if (!/^\d+(_\d+)*(\.\d+)?(e-?\d{1,2})?$/i.test(text)) {
    tokens.fail('expected a decimal like 0.5, 1e9 or 1e-6.', first);
  }
  const value = Number(sign + text.replaceAll('_', '')) + 0;
  return (places) => {
    checkDigits(tokens, first, Math.abs(value), places);
    return Number(value.toFixed(places)) === value
      ? constant(toUnits(value, places), `${value}`)
      : failOnPlaces(tokens, first, places);
  };
};

const parseEarlierReal = (state: ParseState): RealBound => {
  const { tokens } = state;
  const name = tokens.next();
  const { field, lengths } = lookUp(state, name);
  if (lengths.length > 0 || !['..', ','].includes(tokens.peek().text)) {
    tokens.fail('as a bound, a real must be a single value that stands alone, as in y:real(x..1, 6).', name);
  }
  return (places) => {
    const ownPlaces = (field as RealField).places;
    const scale = ownPlaces > places ? failOnPlaces(tokens, name, places) : 10 ** (places - ownPlaces);
    checkDigits(tokens, name, Number(maxAbsolute(field.range)) / 10 ** ownPlaces, places);
    return {
      source: field.name,
      uses: [field],
      range: { min: multiply(field.range.min, scale), max: multiply(field.range.max, scale) },
      evaluate: (values) => toUnits(getValue(values, field) as number, places),
    };
  };
};

const parseIntegerBound = (state: ParseState): RealBound => {
  const { tokens } = state;
  const first = tokens.peek();
  const bound = parseExpression(state);
  if (/\//.test(bound.source)) {
    tokens.fail('"/" divides integers, and drops the remainder. Write a decimal, as in 0.5.', first);
  }
  return (places) => {
    checkDigits(tokens, first, maxAbsolute(bound.range), places);
    return { ...mapBound(bound, (value) => multiply(value, 10 ** places), bound.source), source: bound.source };
  };
};

export const parseRealBound = (state: ParseState): RealBound => {
  const { tokens, names } = state;
  const start = tokens.peek().text === '-' ? 1 : 0;
  const { type, text } = tokens.peek(start);
  if (start === 0 && names.get(text)?.field.type === 'real') {
    return parseEarlierReal(state);
  }
  const isComputed = /^[\d_]+(e\d+)?$/.test(text) && /^[-+*/^]$/.test(tokens.peek(start + 1).text);
  return type === 'name' || text === '(' || isComputed ? parseIntegerBound(state) : parseDecimal(tokens);
};
