import { AssizeError } from './errors.js';

export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

/** Each unit's size, with its spellings. */
type Units = readonly { size: number; names: readonly string[] }[];

const TIME_UNITS: Units = [
  { size: 1, names: ['ms'] },
  { size: 1000, names: ['s', 'sec'] },
  { size: 60_000, names: ['m', 'min'] },
  { size: 3_600_000, names: ['h'] },
];
const SIZE_UNITS: Units = [
  { size: 1, names: ['b'] },
  { size: KIB, names: ['k', 'kb', 'kib'] },
  { size: MIB, names: ['m', 'mb', 'mib'] },
  { size: GIB, names: ['g', 'gb', 'gib'] },
];

const parseQuantity = (text: string, units: Units): number | undefined => {
  const [, amount, name = ''] = /^\s*(\d+(?:\.\d+)?|\.\d+)\s*([a-z]+)\s*$/.exec(text.toLowerCase()) ?? [];
  const unit = units.find(({ names }) => names.includes(name));
  if (unit === undefined) {
    return undefined;
  }
  const value = Math.round(Number(amount) * unit.size);
  return value > 0 && Number.isSafeInteger(value) ? value : undefined;
};

const throwBadQuantity = (name: string, text: string, examples: string): never => {
  throw new AssizeError('usage', `${name} must be a positive amount with a unit, like ${examples}; got "${text}".`);
};

/** Milliseconds in "1.5s". A bare number is refused: judges disagree on its unit. `name` is for the error. */
export const parseDuration = (text: string, name: string): number =>
  parseQuantity(text, TIME_UNITS) ?? throwBadQuantity(name, text, '1.5s or 500ms');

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
