import { AssizeError } from './errors.js';

export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Each unit's size, with its spellings. */
type Units = readonly { size: number; names: readonly string[] }[];

const TIME_UNITS: Units = [
  { size: 1, names: ['ms', 'msec', 'millisecond', 'milliseconds'] },
  { size: 1000, names: ['s', 'sec', 'secs', 'second', 'seconds'] },
  { size: MINUTE_MS, names: ['m', 'min', 'mins', 'minute', 'minutes'] },
  { size: HOUR_MS, names: ['h', 'hr', 'hrs', 'hour', 'hours'] },
  { size: DAY_MS, names: ['d', 'day', 'days'] },
  { size: 7 * DAY_MS, names: ['w', 'week', 'weeks'] },
];
const SIZE_UNITS: Units = [
  { size: 1, names: ['b'] },
  { size: KIB, names: ['k', 'kb', 'kib'] },
  { size: MIB, names: ['m', 'mb', 'mib'] },
  { size: GIB, names: ['g', 'gb', 'gib'] },
];

/** One amount with its unit, or several whose units get smaller, as in "1h 30m". */
const parseQuantity = (text: string, units: Units): number | undefined => {
  let total = 0;
  let lastSize = Number.POSITIVE_INFINITY;
  for (const part of text.toLowerCase().split(/(?<=[a-z])(?:,| and)?\s*(?=\d)/)) {
    const [, amount, name = ''] = /^\s*(\d+(?:\.\d+)?|\.\d+)\s*([a-z]+)\s*$/.exec(part) ?? [];
    const unit = units.find(({ names }) => names.includes(name));
    if (unit === undefined || unit.size >= lastSize) {
      return undefined;
    }
    total += Number(amount) * unit.size;
    lastSize = unit.size;
  }
  const value = Math.round(total);
  return value > 0 && Number.isSafeInteger(value) ? value : undefined;
};

/** Milliseconds, or undefined if the text is no duration. */
export const readDuration = (text: string): number | undefined => parseQuantity(text, TIME_UNITS);

const throwBadQuantity = (name: string, text: string, examples: string): never => {
  throw new AssizeError('usage', `${name} must be a positive amount with a unit, like ${examples}; got "${text}".`);
};

/** Milliseconds in "1.5s" or "1h30m". A bare number is refused: judges disagree on its unit. `name` is for the error. */
export const parseDuration = (text: string, name: string): number =>
  readDuration(text) ?? throwBadQuantity(name, text, '1.5s or 500ms');

/** Bytes in "64MB". As in contests, MB means MiB. `name` is for the error. */
export const parseSize = (text: string, name: string): number =>
  parseQuantity(text, SIZE_UNITS) ?? throwBadQuantity(name, text, '256MB or 1GB');

const rounded = (value: number, places: number): number => Number(value.toFixed(places));

export const formatDuration = (ms: number): string => {
  if (ms < 999.5) {
    return `${rounded(ms, ms < 10 ? 1 : 0)} ms`;
  }
  const seconds = Math.round(ms / 1000);
  return seconds < 120 ? `${rounded(ms / 1000, ms < 10_000 ? 2 : 0)} s` : `${Math.round(seconds / 60)} min`;
};

/** The length of a contest or the like, to the second, as in "1 h 30 min". `parseDuration` reads it back. */
export const formatLength = (ms: number): string => {
  const parts = {
    d: Math.floor(ms / DAY_MS),
    h: Math.floor((ms % DAY_MS) / HOUR_MS),
    min: Math.floor((ms % HOUR_MS) / MINUTE_MS),
    s: Math.floor((ms % MINUTE_MS) / 1000),
  };
  const words = Object.entries(parts).flatMap(([unit, count]) => (count === 0 ? [] : `${count} ${unit}`));
  return words.join(' ') || '0 min';
};

export const formatSize = (bytes: number): string => {
  if (bytes < KIB) {
    return `${bytes} B`;
  }
  if (bytes < MIB) {
    return `${rounded(bytes / KIB, 0)} KB`;
  }
  return bytes < GIB ? `${rounded(bytes / MIB, 1)} MB` : `${rounded(bytes / GIB, 2)} GB`;
};

/** "1 test", "2,000 tests". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;
