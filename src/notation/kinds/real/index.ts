// `x:real(0..1, 6)`. The field's range counts in units of the last place, so that bounds and draws are exact.

import { shorten } from '../../../support/text.js';
import { counted } from '../../../support/units.js';
import type { Field } from '../../field.js';
import { fromUnits, toUnits } from '../../formula/units.js';
import type { EncodedLayout } from '../../layout.js';
import { MAX_REAL_DIGITS } from '../../limits.js';
import type { Part } from '../../notation.js';
import { parseTokenOrder } from '../../parts/order.js';
import { restoringEach, tokenField } from '../../parts/token-field.js';
import type { Reader } from '../../reader.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../../syntax/parse-state.js';
import type { Values } from '../../values.js';
import type { Writer } from '../../writer.js';
import { clampEncoded, codesIn, encodedChoices } from '../encoded.js';
import { parseRealBound, type RealField } from './bounds.js';

const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

const findFault = (field: RealField, text: string, value: number, values: Values): string | undefined => {
  const point = text.indexOf('.');
  if (point >= 0 && text.length - point - 1 > field.places) {
    return `has more than ${counted(field.places, 'place')}`;
  }
  if (Object.is(value, -0)) {
    return 'must have no minus sign';
  }
  const min = fromUnits(field.low.evaluate(values), field.places);
  const max = fromUnits(field.high.evaluate(values), field.places);
  if (value < min || value > max) {
    return value < min ? `is below its bound ${min}` : `is above its bound ${max}`;
  }
  return undefined;
};

const readReal = (reader: Reader, field: RealField, values: Values): number => {
  const text = reader.token(field);
  if (!DECIMAL.test(text)) {
    reader.rejectToken(`a decimal for ${reader.label(field)} (${field.source})`);
  }
  const value = Number(text);
  const fault = findFault(field, text, value, values);
  return fault === undefined
    ? value
    : reader.fail(`${reader.label(field)} = ${shorten(text, 30)} ${fault} (${field.source})`);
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
  const first = tokens.peek();
  const from = parseRealBound(state);
  tokens.expect('..', '".." and an upper bound');
  const to = parseRealBound(state);
  tokens.expect(',', '"," and the number of places, as in real(0..1, 6)');
  if (!/^\d+$/.test(tokens.peek().text) || Number(tokens.peek().text) > MAX_REAL_DIGITS) {
    tokens.expected(`a number of places from 0 to ${MAX_REAL_DIGITS}`);
  }
  const places = Number(tokens.next().text);
  tokens.expect(')');
  const low = from(places);
  const high = to(places);
  const range = { min: low.range.min, max: high.range.max };
  if (range.min > range.max) {
    tokens.fail('this range is empty: expected the lower bound first.', first);
  }
  const field: RealField = {
    name: head.name.text,
    source: tokens.since(head.name),
    type: 'real',
    range,
    low,
    high,
    places,
  };
  const layout: EncodedLayout = {
    kind: 'encoded',
    field,
    length: head.length,
    encode: (value) => toUnits(Number(value), places),
    decode: (units) => fromUnits(units, places),
  };
  const order = parseTokenOrder(state, head, field, encodedChoices(layout));
  declare(state, head, field);
  const isFixed = low.uses.length + high.uses.length === 0;
  const shrink = isFixed ? undefined : restoringEach(field, (value, scope) => clampEncoded(layout, value, scope));
  return tokenField({
    layout: { ...layout, shrink },
    order,
    read: (reader, values) => readReal(reader, field, values),
    write: (writer, value) => writeReal(writer, field, places, value),
    draw(sampler, values) {
      const { min, max } = codesIn(field, values);
      return fromUnits(sampler.integer(field, min, max), places);
    },
  });
};

export const realKind: FieldKind = { parse };
