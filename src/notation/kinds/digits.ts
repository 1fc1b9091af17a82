// `a:digits(1..1e6, signed)`: an integer of any length, held as text.
import { required } from '../../support/required.js';
import { shorten } from '../../support/text.js';
import { DEAD_END } from '../errors.js';
import { greatest } from '../exact.js';
import type { Field } from '../field.js';
import type { Part, Sampler } from '../notation.js';
import { parseTokenOrder } from '../parts/order.js';
import type { Choices } from '../parts/ordered-values.js';
import { restoringEach, tokenField } from '../parts/token-field.js';
import type { Random } from '../random.js';
import type { Reader } from '../reader.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../syntax/parse-state.js';
import type { Values } from '../values.js';
import { mapBound } from './bounds.js';
import { patternsIn, withPatterns } from './edge-cases.js';
import { parseOptions } from './options.js';
import { rangeOfEach } from './stated-ranges.js';
import { writeWord } from './string.js';
import { allStrings } from './text/all-strings.js';
import { checkLetters } from './text/alphabet.js';
import { charactersOf, checkLength, drawLength, parseLengthRange, textField } from './text/length.js';
import { drawLetters } from './text/letters.js';

const DIGITS = [...'0123456789'];

/** `any` is zero or more. */
type Sign = 'any' | 'signed' | 'positive';

/** Runs of zeros and nines, through which a carry or a borrow travels far. */
const longCarries = (random: Random, length: number): string => {
  let text = '';
  while (text.length < length) {
    text += random.int(1, 8) + random.pick(['0', '9']).repeat(random.magnitude(0, length - text.length));
  }
  return text.slice(0, length);
};

const PATTERNS = new Map<string, (random: Random, length: number) => string>([
  ['power-of-ten', (_random, length) => '1'.padEnd(length, '0')],
  ['all-nines', (_random, length) => '9'.repeat(length)],
  ['long-carries', longCarries],
]);

/** The nearest text that is an integer with no leading zero. */
const toInteger = (text: string, sign: Sign): string => {
  const digits = text.replace(/^-/, '').replaceAll('-', '9');
  const isZero = digits === '0' && sign !== 'positive';
  return isZero ? digits : (text.startsWith('-') ? '-' : '') + digits.replace(/^0|^$/, '1');
};

const countDigits = (text: string): number => text.length - Number(text.startsWith('-'));

/** The sign, the length and then the digits. For a negative number, the last two count downward. */
const sortKey = (text: string): string | undefined => {
  const [, sign, digits] = /^(-(?!0)|)(0|[1-9]\d*)$/.exec(text) ?? [];
  const key = digits && `${digits.length}`.padStart(10, '0') + digits;
  return key && (sign === '' ? `1${key}` : `0${key.replace(/\d/g, (digit) => `${9 - Number(digit)}`)}`);
};

const digitChoices = (field: Field, sign: Sign): Choices => {
  const strings = allStrings(field, DIGITS);
  const signs = sign === 'signed' ? ['', '-'] : [''];
  return {
    keyOf: (text) => required(sortKey(text as string), 'an integer'),
    count: (values) => signs.length * Number(strings.count(values)),
    drawOther: (random, values, taken) =>
      toInteger(random.pick(signs) + strings.drawOther(random, values, (taken as string).replace('-', '')), sign),
    *list(values) {
      for (const digits of strings.list(values)) {
        yield* signs.map((minus) => toInteger(minus + digits, sign));
      }
    },
  };
};

const readDigits = (reader: Reader, field: Field, sign: Sign, values: Values): string => {
  const text = reader.token(field);
  const digits = sign === 'signed' ? text.replace(/^-/, '') : text;
  if (!/^\d/.test(digits)) {
    reader.rejectToken(`${sign === 'signed' ? 'an integer' : 'digits'} for ${reader.label(field)} (${field.source})`);
  }
  checkLetters(reader, field, text, /(?!^)\D/u);
  if (digits.startsWith('0') && (text !== '0' || sign === 'positive')) {
    const zeroFault = sign === 'positive' ? 'must be positive' : 'must be written 0';
    const fault = digits === '0' ? zeroFault : 'has a leading zero';
    reader.fail(`${reader.label(field)} = ${shorten(text, 30)} ${fault} (${field.source})`);
  }
  checkLength(reader, field, values, digits.length, 'digit');
  return text;
};

const drawDigits = (sampler: Sampler, field: Field, sign: Sign, values: Values): string => {
  const length = drawLength(sampler, field, values, 1);
  if (length === 0) {
    throw DEAD_END;
  }
  const pattern = sampler.pattern(PATTERNS);
  sampler.reserve(pattern === undefined ? 0 : length);
  const digits = pattern?.(sampler.random, length) ?? drawLetters(sampler, field, length, DIGITS);
  return toInteger((sign === 'signed' && sampler.random.chance(0.5) ? '-' : '') + digits, sign);
};

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  const word = tokens.acceptCall('digits');
  if (word === undefined) {
    return undefined;
  }
  const { low, high, range } = parseLengthRange(state);
  const [sign = 'any', otherSign] = parseOptions<Sign>(tokens, 'digits', ['signed', 'positive']);
  if (otherSign !== undefined || range.max < 1) {
    tokens.fail(range.max < 1 ? 'an integer has at least one digit.' : 'choose one of signed and positive.', word);
  }
  const lengths = { low, high, range: { min: greatest(1, range.min), max: range.max } };
  const text = textField(head.name.text, tokens.since(head.name), lengths);
  const field = withPatterns({ ...text, type: 'digits', sortKey }, PATTERNS);
  const order = parseTokenOrder(state, head, field, digitChoices(field, sign));
  declare(state, head, field);
  const shortest = low.range.min < 1 && low !== high ? mapBound(low, (length) => greatest(1, length), low.source) : low;
  // The shrinker takes a sign for one of the digits, and so may leave one digit too few.
  const restore = (value: string, scope: Values): string => {
    const integer = toInteger(value, sign);
    return integer.startsWith('-') ? integer.padEnd(Number(low.evaluate(scope)) + 1, '0') : integer;
  };
  return tokenField({
    layout: {
      kind: 'string',
      field,
      length: head.length,
      alphabet: sign === 'signed' ? [...DIGITS, '-'] : DIGITS,
      ranges: [{ ...rangeOfEach(field, `the number of digits of ${field.name}`, countDigits), low: shortest }],
      shrink: restoringEach(field, restore),
    },
    characters: charactersOf(field),
    order,
    read: (reader, values) => readDigits(reader, field, sign, values),
    write: (writer, value) => writeWord(writer, field, typeof value === 'bigint' ? `${value}` : value),
    draw: (sampler, values) => drawDigits(sampler, field, sign, values),
  });
};

export const digitsKind: FieldKind = { parse, patternsFor: patternsIn(PATTERNS) };
