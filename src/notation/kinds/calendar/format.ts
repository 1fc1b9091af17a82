// The format of a date or a time, as in "YYYY-MM-DD". Each value has a code, and codes are in the order of time.
import { itemAt } from '../../../support/required.js';
import type { Token, Tokens } from '../../syntax/tokens.js';

export type Calendar = 'date' | 'time';

export interface Unit {
  readonly name: 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second';
  /** How the format writes it. A single letter has no leading zero. */
  readonly letters: string;
  readonly min: number;
  readonly max: number;
}

export interface Format {
  readonly text: string;
  /** The units that it has, the largest first. */
  readonly units: readonly Unit[];
  /** The units and the text between them, as written. */
  readonly pieces: readonly (Unit | string)[];
  readonly shape: RegExp;
}

/** A number for each of a format's `units`. */
export type Moment = readonly number[];

const unit = (name: Unit['name'], min: number, max: number, ...spellings: string[]): Unit[] =>
  spellings.map((letters) => ({ name, letters, min, max }));

const UNITS: Record<Calendar, readonly Unit[]> = {
  date: [
    ...unit('year', 1, 9999, 'YYYY'),
    ...unit('year', 0, 99, 'YY'),
    ...unit('month', 1, 12, 'MM', 'M'),
    ...unit('day', 1, 31, 'DD', 'D'),
  ],
  time: [...unit('hour', 0, 23, 'HH', 'H'), ...unit('minute', 0, 59, 'MM', 'M'), ...unit('second', 0, 59, 'SS', 'S')],
};

export const EXAMPLES: Record<Calendar, string> = { date: '"YYYY-MM-DD"', time: '"HH:MM"' };

const MONTH_LENGTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

const shapeOf = (piece: Unit | string): string => {
  if (typeof piece === 'string') {
    return piece.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  }
  return piece.letters.length === 1 ? `(?<${piece.name}>[1-9]?\\d)` : `(?<${piece.name}>\\d{${piece.letters.length}})`;
};

export const parseFormat = (tokens: Tokens, calendar: Calendar, token: Token): Format => {
  const text = token.text.slice(1, -1);
  const known = UNITS[calendar];
  const pieces = [...text.matchAll(/([a-z])\1*|[^a-z]+/gi)].map(
    ([piece]) => known.find(({ letters }) => letters === piece.toUpperCase()) ?? piece,
  );
  const units = known.filter((one) => pieces.includes(one));
  const isAmbiguous = (piece: Unit | string, index: number): boolean =>
    typeof piece === 'string'
      ? /[^ -/:-@[-`{-~]/.test(piece)
      : piece.letters.length === 1 && typeof pieces[index + 1] === 'object';
  const unitCount = pieces.filter((piece) => typeof piece !== 'string').length;
  const hasEachOnce = unitCount > 0 && new Set(units.map(({ name }) => name)).size === unitCount;
  if (!hasEachOnce || pieces.some(isAmbiguous) || /^ | {2}| $/.test(text)) {
    const letters = known.map((one) => one.letters).join(', ');
    tokens.fail(
      `expected a format like ${EXAMPLES[calendar]}: any of ${letters} with punctuation between. A date and a time are two fields.`,
      token,
    );
  }
  return { text, units, pieces, shape: new RegExp(`^${pieces.map(shapeOf).join('')}$`) };
};

/** The greatest value of a unit, given the larger ones. With no year, February has 29 days. */
const maxOf = ({ units }: Format, moment: Moment, { name, max }: Unit): number => {
  const month = moment[units.findIndex((other) => other.name === 'month')];
  if (name !== 'day' || month === undefined) {
    return max;
  }
  const year = moment[units.findIndex((other) => other.name === 'year')] ?? 0;
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return month === 2 && !isLeap ? 28 : (MONTH_LENGTHS[month - 1] ?? max);
};

/** Undefined if the text has another shape. The numbers may be out of range. */
export const readMoment = ({ units, shape }: Format, text: string): Moment | undefined => {
  const groups = shape.exec(text)?.groups;
  return groups && units.map(({ name }) => Number(groups[name]));
};

/** Says which number is out of range, if one is. */
export const findFault = (format: Format, moment: Moment): string | undefined => {
  for (const [index, one] of format.units.entries()) {
    const max = maxOf(format, moment, one);
    if (itemAt(moment, index) < one.min || itemAt(moment, index) > max) {
      return `the ${one.name} must be from ${one.min} to ${max}`;
    }
  }
  return undefined;
};

const sizeOf = ({ min, max }: Unit): number => max - min + 1;

/** Every month has 31 codes, so those past its end stand for its last day. */
export const toCode = ({ units }: Format, moment: Moment): number =>
  units.reduce((code, one, index) => code * sizeOf(one) + itemAt(moment, index) - one.min, 0);

export const toMoment = (format: Format, code: number): Moment => {
  const moment: number[] = [];
  let rest = code;
  for (const one of format.units.toReversed()) {
    moment.unshift(one.min + (rest % sizeOf(one)));
    rest = Math.floor(rest / sizeOf(one));
  }
  return format.units.map((one, index) => Math.min(itemAt(moment, index), maxOf(format, moment, one)));
};

export const writeMoment = ({ units, pieces }: Format, moment: Moment): string =>
  pieces
    .map((piece) =>
      typeof piece === 'string' ? piece : `${moment[units.indexOf(piece)]}`.padStart(piece.letters.length, '0'),
    )
    .join('');
