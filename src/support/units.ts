import { AssizeError } from './errors.js';

export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

const TIME_UNITS: Readonly<Record<string, number>> = {
  ms: 1,
  s: 1000,
  sec: 1000,
  m: 60_000,
  min: 60_000,
  h: 3_600_000,
};
const SIZE_UNITS: Readonly<Record<string, number>> = {
  b: 1,
  ...{ k: KIB, kb: KIB, kib: KIB },
  ...{ m: MIB, mb: MIB, mib: MIB },
  ...{ g: GIB, gb: GIB, gib: GIB },
};

const parseQuantity = (text: string, units: Readonly<Record<string, number>>): number | undefined => {
  const [, amount, unit = ''] = /^\s*(\d+(?:\.\d+)?|\.\d+)\s*([a-z]+)\s*$/.exec(text.toLowerCase()) ?? [];
  const value = Object.hasOwn(units, unit) ? Math.round(Number(amount) * units[unit]!) : 0;
  return value > 0 && Number.isSafeInteger(value) ? value : undefined;
};

const refuse = (name: string, text: string, examples: string): never => {
  throw new AssizeError('usage', `${name} must be a positive amount with a unit, like ${examples}; got "${text}".`);
};

/** Milliseconds in "1.5s". A bare number is refused: judges disagree on its unit. `name` is for the error. */
export const parseDuration = (text: string, name: string): number =>
  parseQuantity(text, TIME_UNITS) ?? refuse(name, text, '1.5s or 500ms');

/** Bytes in "64MB". As in contests, MB means MiB. `name` is for the error. */
export const parseSize = (text: string, name: string): number =>
  parseQuantity(text, SIZE_UNITS) ?? refuse(name, text, '256MB or 1GB');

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
