// `d:date("YYYY-MM-DD")` and `t:time("HH:MM", "08:00".."17:00")`.
import { itemAt, required } from '../../../support/required.js';
import { printableLine, shorten } from '../../../support/text.js';
import { clamp, type Int } from '../../exact.js';
import type { Field } from '../../field.js';
import type { EncodedLayout } from '../../layout.js';
import type { Part, Sampler } from '../../notation.js';
import { parseTokenOrder } from '../../parts/order.js';
import { tokenField } from '../../parts/token-field.js';
import type { Random } from '../../random.js';
import type { Reader } from '../../reader.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../../syntax/parse-state.js';
import { constant } from '../../syntax/terms.js';
import type { Tokens } from '../../syntax/tokens.js';
import type { Value } from '../../values.js';
import { patternsIn, withPatterns } from '../edge-cases.js';
import { encodedChoices } from '../encoded.js';
import { writeLine } from '../line.js';
import {
  type Calendar,
  EXAMPLES,
  type Format,
  findFault,
  parseFormat,
  readMoment,
  toCode,
  toMoment,
  type Unit,
  writeMoment,
} from './format.js';

/** Each pattern changes one number of a random date or time. */
type Pattern = (random: Random, unit: Unit, value: number) => number;

const atAnEnd: Pattern = (random, { name, min, max }, value) =>
  name === 'year' ? value : random.pick([min, max, min, max, name === 'hour' ? 12 : value]);

/** Around February 29, in a year that has one or only seems to. */
const atLeapDay: Pattern = (random, { name, min }, value) => {
  if (name === 'year') {
    return Math.max(min, value - (value % random.pick([1, 4, 100, 400])));
  }
  return random.pick(name === 'month' ? [2, 2, 2, 3] : [1, 28, 29, 29]);
};

const PATTERNS: Record<Calendar, ReadonlyMap<string, Pattern>> = {
  date: new Map([
    ['month-ends', atAnEnd],
    ['leap-days', atLeapDay],
  ]),
  time: new Map([['hour-ends', atAnEnd]]),
};

const parseBound = (tokens: Tokens, format: Format): number => {
  const token = tokens.peek();
  const moment = token.type === 'string' ? readMoment(format, token.text.slice(1, -1)) : undefined;
  if (moment === undefined) {
    return tokens.expected(`a bound in quotes, written as "${format.text}"`);
  }
  const fault = findFault(format, moment);
  tokens.next();
  return fault === undefined ? toCode(format, moment) : tokens.fail(`${fault}.`, token);
};

const parseRange = (tokens: Tokens, format: Format): { min: number; max: number } => {
  if (!tokens.accept(',')) {
    return {
      min: 0,
      max: toCode(
        format,
        format.units.map(({ max }) => max),
      ),
    };
  }
  const first = tokens.peek();
  const min = parseBound(tokens, format);
  tokens.expect('..', '".." and an upper bound');
  const max = parseBound(tokens, format);
  return min > max ? tokens.fail('this range is empty: expected the lower bound first.', first) : { min, max };
};

const read = (reader: Reader, field: Field, format: Format): string => {
  const text = Array.from(format.text.split(' '), () => reader.token(field)).join(' ');
  const fail = (fault: string): never =>
    reader.fail(`${reader.label(field)} = "${printableLine(shorten(text, 30))}" ${fault} (${field.source})`);
  const moment = readMoment(format, text) ?? fail(`is not written as ${format.text}`);
  const fault = findFault(format, moment);
  if (fault !== undefined) {
    fail(`is not a ${field.type}: ${fault}`);
  }
  const code = toCode(format, moment);
  if (code < field.range.min || code > field.range.max) {
    fail(
      code < field.range.min ? `is before its bound ${field.low.source}` : `is after its bound ${field.high.source}`,
    );
  }
  return text;
};

const drawCode = (sampler: Sampler, field: Field, format: Format, calendar: Calendar): Int => {
  const { min, max } = field.range;
  const code = sampler.integer(field, min, max);
  const pattern = sampler.pattern(PATTERNS[calendar]);
  if (pattern === undefined) {
    return code;
  }
  const usual = toMoment(format, Number(code));
  const moment = format.units.map((unit, index) => pattern(sampler.random, unit, itemAt(usual, index)));
  return clamp(toCode(format, moment), min, max);
};

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  const calendar = (tokens.acceptCall('date') ?? tokens.acceptCall('time'))?.text as Calendar | undefined;
  if (calendar === undefined) {
    return undefined;
  }
  const token =
    tokens.peek().type === 'string' ? tokens.next() : tokens.expected(`a format like ${EXAMPLES[calendar]}`);
  const format = parseFormat(tokens, calendar, token);
  // A test need not reach the year 1 or 9999, unless the setter says so.
  const ranges = calendar === 'date' && tokens.peek().text !== ',' ? [] : undefined;
  const range = parseRange(tokens, format);
  tokens.expect(')');
  const decode = (code: Int): string =>
    writeMoment(format, toMoment(format, Number(clamp(code, range.min, range.max))));
  const encode = (text: Value): number => toCode(format, required(readMoment(format, text as string), 'a valid value'));
  const low = constant(range.min, decode(range.min));
  const high = constant(range.max, decode(range.max));
  const source = tokens.since(head.name);
  const sortKey = (text: string): string | undefined => {
    const moment = readMoment(format, text);
    return moment && findFault(format, moment) === undefined ? `${toCode(format, moment)}`.padStart(8, '0') : undefined;
  };
  const field = withPatterns(
    { name: head.name.text, source, type: calendar, range, low, high, sortKey },
    PATTERNS[calendar],
  );
  const layout: EncodedLayout = { kind: 'encoded', field, length: head.length, ranges, encode, decode };
  const order = parseTokenOrder(state, head, field, encodedChoices(layout));
  declare(state, head, field);
  return tokenField({
    layout,
    order,
    read: (reader) => read(reader, field, format),
    write: (writer, value) => writeLine(writer, field, value),
    draw: (sampler) => decode(drawCode(sampler, field, format, calendar)),
  });
};

export const calendarKind: FieldKind = { parse, patternsFor: patternsIn(PATTERNS.date, PATTERNS.time) };
