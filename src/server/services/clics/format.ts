// How the Contest API writes ids and times.
import { createHash } from 'node:crypto';
import { HOUR_MS, MINUTE_MS } from '../../../support/units.js';

const VALID_ID = /^\w[\w.-]{0,35}(?<!\.)$/;

/** A name that the specification does not allow as an id is shortened, and kept unique by a hash. */
export const idOf = (name: string): string => {
  if (VALID_ID.test(name)) {
    return name;
  }
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 12);
  return `${name.replace(/\W/g, '_').slice(0, 23)}-${hash}`;
};

export const absoluteTime = (ms: number): string => new Date(ms).toISOString();

/** As in `1:05:00.000`. */
export const relativeTime = (ms: number): string => {
  const length = Math.round(Math.abs(ms));
  const rest = absoluteTime(length % HOUR_MS).slice('1970-01-01T00'.length, -1);
  return `${ms < 0 ? '-' : ''}${Math.floor(length / HOUR_MS)}${rest}`;
};

export const relativeMinutes = (minutes: number): string => relativeTime(minutes * MINUTE_MS);

/** A contest that is always open has no start, and there every contest time is 0. */
export const contestTime = (time: number, start: number | undefined): string => relativeTime(time - (start ?? time));
