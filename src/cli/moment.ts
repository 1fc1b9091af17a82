import { AssizeError } from '../support/errors.js';
import { parseDuration } from '../support/units.js';

const MOMENT = /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/i;

/** A date and time, in this machine's zone unless it names one. Only the year-first form is taken: others are ambiguous. */
export const parseMoment = (text: string, name: string): Date => {
  const [, year, month, day, time, zone = ''] = MOMENT.exec(text.trim()) ?? [];
  const moment = new Date(`${year}-${month}-${day}T${time}${zone.toUpperCase()}`);
  // The engine would take February 30 for a day in March.
  if (Number.isNaN(moment.getTime()) || new Date(`${year}-${month}-${day}`).getUTCDate() !== Number(day)) {
    throw new AssizeError(
      'usage',
      `${name} must be a date and time, like "2030-05-17 09:00" or 2030-05-17T09:00+02:00; got "${text}".`,
    );
  }
  return moment;
};

/** A moment, or a duration in milliseconds from one that the caller knows. */
export const parseMomentOrDuration = (text: string, name: string): Date | number =>
  /^[\d.]+\s*[a-z]+$/i.test(text.trim()) ? parseDuration(text, name) : parseMoment(text, name);
