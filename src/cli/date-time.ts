import { AssizeError } from '../support/errors.js';
import { readDuration } from '../support/units.js';

const DATE_TIME = /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/i;

const DATE_TIME_WANTED = 'a date and time, like "2030-05-17 09:00" or 2030-05-17T09:00+02:00';

const readDateTime = (text: string): Date | undefined => {
  const [, year, month, day, time, zone = ''] = DATE_TIME.exec(text.trim()) ?? [];
  const date = new Date(`${year}-${month}-${day}T${time}${zone.toUpperCase()}`);
  // Date would read February 30 as a day in March.
  return Number.isNaN(date.getTime()) || new Date(`${year}-${month}-${day}`).getUTCDate() !== Number(day)
    ? undefined
    : date;
};

const throwBadTime = (name: string, wanted: string, text: string): never => {
  throw new AssizeError('usage', `${name} must be ${wanted}; got "${text}".`);
};

/** A date and time, in this machine's zone unless it names one. Only the year-first form is taken: others are ambiguous. */
export const parseDateTime = (text: string, name: string): Date =>
  readDateTime(text) ?? throwBadTime(name, DATE_TIME_WANTED, text);

/** A date and time, or a duration in milliseconds. */
export const parseDateTimeOrDuration = (text: string, name: string): Date | number =>
  readDuration(text) ??
  readDateTime(text) ??
  throwBadTime(name, `a length, like 5h or 1h30m, or ${DATE_TIME_WANTED}`, text);
