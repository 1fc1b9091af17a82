// `x:real(0..1, 6)`. The field's range counts in units of the last place, so that bounds and draws are exact.

import { shorten } from '../../support/text.js';
import { counted } from '../../support/units.js';
import type { Int } from '../exact.js';
import type { Field } from '../field.js';
import { MAX_REAL_DIGITS } from '../limits.js';
import type { Part } from '../notation.js';
import { tokenField } from '../parts/token-field.js';
import type { Reader } from '../reader.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../syntax/parse-state.js';
import { constant } from '../syntax/terms.js';
import type { Token, Tokens } from '../syntax/tokens.js';
import type { Writer } from '../writer.js';

interface Decimal {
  first: Token;
  value: number;
}

const parseDecimal = (tokens: Tokens): Decimal => {
  const first = tokens.peek();
  const sign = tokens.accept('-') ? '-' : '';
  let text = tokens.peek().type === 'number' ? tokens.next().text : tokens.expected('a decimal like 0.5');
  if (/e$/i.test(text) && tokens.accept('-')) {
    text += `-${tokens.next().text}`;
  }
  return /^\d+(_\d+)*(\.\d+)?(e-?\d{1,2})?$/i.test(text)
    ? { first, value: Number(sign + text.replaceAll('_', '')) + 0 }
    : tokens.fail('expected a decimal like 0.5, 1e9 or 1e-6.', first);
};

const toUnits = (tokens: Tokens, { first, value }: Decimal, places: number): number => {
  if (Math.abs(value) > Number(`1e${MAX_REAL_DIGITS - places}`)) {
    tokens.fail(`with ${counted(places, 'place')}, this passes the limit of ${MAX_REAL_DIGITS} digits.`, first);
  }
  const text = value.toFixed(places);
  return Number(text) === value
    ? Number(text.replace('.', ''))
    : tokens.fail(`this bound has more than ${counted(places, 'place')}.`, first);
};

const readReal = (reader: Reader, field: Field, places: number, min: number, max: number): number => {
  const text = reader.token(field);
  const match = /^-?(?:0|[1-9]\d*)(?:\.(\d+))?$/.exec(text);
  if (match === null) {
    return reader.rejectToken(`a decimal for ${reader.label(field)} (${field.source})`);
  }
  const value = Number(text);
  const fail = (problem: string): never =>
    reader.fail(`${reader.label(field)} = ${shorten(text, 30)} ${problem} (${field.source})`);
  if ((match[1]?.length ?? 0) > places) {
    fail(`has more than ${counted(places, 'place')}`);
  }
  if (Object.is(value, -0)) {
    fail('must have no minus sign');
  }
  if (value < min || value > max) {
    fail(value < min ? `is below its bound ${min}` : `is above its bound ${max}`);
  }
  return value;
};

/** Rounds to `places`, and drops the zeros at the end. */
const writeReal = (writer: Writer, field: Field, places: number, value: unknown): void => {
  // From 1e21 on, `toFixed` uses an exponent.
  if (typeof value !== 'number' || !(Math.abs(value) < 1e21)) {
    writer.rejectValue(field, 'a number within its bounds', value);
  }
  const text = places === 0 ? value.toFixed(0) : value.toFixed(places).replace(/\.?0*$/, '');
  writer.token(text === '-0' ? '0' : text);
};

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  if (!tokens.acceptCall('real')) {
    return undefined;
  }
  const from = parseDecimal(tokens);
  tokens.expect('..', '".." and an upper bound');
  const to = parseDecimal(tokens);
  tokens.expect(',', '"," and the number of places, as in real(0..1, 6)');
  if (!/^\d+$/.test(tokens.peek().text) || Number(tokens.peek().text) > MAX_REAL_DIGITS) {
    tokens.expected(`a number of places from 0 to ${MAX_REAL_DIGITS}`);
  }
  const places = Number(tokens.next().text);
  tokens.expect(')');
  const range = { min: toUnits(tokens, from, places), max: toUnits(tokens, to, places) };
  if (range.min > range.max) {
    tokens.fail('this range is empty: expected the lower bound first.', from.first);
  }
  const min = from.value;
  const max = to.value;
  const unitsInOne = Number(`1e${places}`);
  const low = constant(range.min, `${min}`);
  const high = constant(range.max, `${max}`);
  const field: Field = { name: head.name.text, source: tokens.since(head.name), type: 'real', range, low, high };
  declare(state, head, field);
  const decode = (units: Int): number => Number(units) / unitsInOne;
  return tokenField({
    layout: {
      kind: 'encoded',
      field,
      length: head.length,
      bounds: [min, max],
      encode: (value) => Math.round(Number(`${Number(value).toFixed(places)}e${places}`)),
      decode,
    },
    read: (reader) => readReal(reader, field, places, min, max),
    write: (writer, value) => writeReal(writer, field, places, value),
    draw: (sampler) => decode(sampler.integer(field, range.min, range.max)),
  });
};

export const realKind: FieldKind = { parse };
