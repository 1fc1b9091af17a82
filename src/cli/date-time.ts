import { AssizeError } from '../support/errors.js';
import { parseDuration } from '../support/units.js';

const DATE_TIME = /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/i;

/** A date and time, in this machine's zone unless it names one. Only the year-first form is taken: others are ambiguous. */
export const parseDateTime = (text: string, name: string): Date => {
  const [, year, month, day, time, zone = ''] = DATE_TIME.exec(text.trim()) ?? [];
  const date = new Date(`${year}-${month}-${day}T${time}${zone.toUpperCase()}`);
  // Date would read February 30 as a day in March.
  if (Number.isNaN(date.getTime()) || new Date(`${year}-${month}-${day}`).getUTCDate() !== Number(day)) {
    throw new AssizeError(
      'usage',
      `${name} must be a date and time, like "2030-05-17 09:00" or 2030-05-17T09:00+02:00; got "${text}".`,
    );
  }
  return date;
};

/** A date and time, or a duration in milliseconds. */
export const parseDateTimeOrDuration = (text: string, name: string): Date | number =>
  /^[\d.]+\s*[a-z]+$/i.test(text.trim()) ? parseDuration(text, name) : parseDateTime(text, name);
