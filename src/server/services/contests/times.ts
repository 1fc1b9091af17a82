// Times as an organiser types them, in a zone of their choice.
import { DateTime, IANAZone } from 'luxon';
import { quoted } from '../../../support/text.js';
import { readDuration } from '../../../support/units.js';
import type { Schedule } from '../../db/contests.js';
import { ServiceError } from '../service-error.js';

const DATE_TIME = /^(\d{4}-?\d\d-?\d\d)[T ](\d\d(?::?\d\d){1,2}(?:[.,]\d+)?) ?(Z|[+-]\d\d(?::?\d\d)?)?$/i;

export const checkZone = (zone: string): void => {
  if (!IANAZone.isValidZone(zone)) {
    throw new ServiceError('invalid', `There is no time zone ${quoted(zone)}. Give a name like Europe/Paris or UTC.`);
  }
};

/** As `parseTime` reads it. The offset is written only if a clock change repeats the time. */
export const formatTime = (time: number, zone: string): string => {
  const local = DateTime.fromMillis(time, { zone });
  const includeOffset = local.getPossibleOffsets().length > 1;
  return local.toISO({ suppressSeconds: true, suppressMilliseconds: true, includeOffset })?.replace('T', ' ') ?? '';
};

/** Milliseconds since 1970. A time without an offset is in `zone`. `name` starts the error, as in "The start". */
export const parseTime = (text: string, zone: string, name: string): number => {
  checkZone(zone);
  const [, date, clock, offset = ''] = DATE_TIME.exec(text.trim()) ?? [];
  const iso = `${date}T${clock}${offset.toUpperCase()}`;
  const time = DateTime.fromISO(iso, { zone });
  if (!time.isValid) {
    throw new ServiceError('invalid', `${name} must be a date and time, like 2030-05-17 09:00; got ${quoted(text)}.`);
  }
  if (offset !== '') {
    return time.toMillis();
  }
  if (time.toISO({ includeOffset: false }) !== DateTime.fromISO(iso, { zone: 'UTC' }).toISO({ includeOffset: false })) {
    throw new ServiceError(
      'invalid',
      `${name}, ${text}, does not exist in ${zone}: the clocks go forward past it. Choose another time.`,
    );
  }
  const meanings = time.getPossibleOffsets().map((meaning) => formatTime(meaning.toMillis(), zone));
  if (meanings.length > 1) {
    throw new ServiceError(
      'invalid',
      `${name}, ${text}, comes twice in ${zone}: the clocks go back. Write ${meanings.join(' or ')}.`,
    );
  }
  return time.toMillis();
};

/** The end may be the contest's length, and the freeze how long before the end. An empty freeze is none. */
export const parseSchedule = (typed: Record<keyof Schedule, string>, zone: string): Schedule => {
  const parseTimeOrLength = (text: string, name: string, timeAt: (length: number) => number): number => {
    const length = readDuration(text);
    if (length === undefined && !DATE_TIME.test(text.trim())) {
      throw new ServiceError(
        'invalid',
        `${name} must be a length, like 5h or 1h30m, or a date and time, like 2030-05-17 09:00; got ${quoted(text)}.`,
      );
    }
    return length === undefined ? parseTime(text, zone, name) : timeAt(length);
  };
  const start = parseTime(typed.start, zone, 'The start');
  const end = parseTimeOrLength(typed.end, 'The end', (length) => start + length);
  const freeze =
    typed.freeze.trim() === '' ? undefined : parseTimeOrLength(typed.freeze, 'The freeze', (length) => end - length);
  return { start, end, freeze };
};
