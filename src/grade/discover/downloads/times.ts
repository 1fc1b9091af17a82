// The times that course systems put in names, in the language and the format of whoever downloads them.

import type { Upload } from '../path-info.js';

const LOCALES = ['en', 'fr', 'es', 'pt', 'de', 'nl', 'it', 'sv', 'da', 'nb', 'tr'];

const plainWord = (word: string): string => word.toLowerCase().normalize('NFD').replace(/\P{L}/gu, '');

let monthNames: { name: string; month: number }[] | undefined;

/** A month's number, from its name or from the start of it. */
const monthOf = (word: string): number | undefined => {
  monthNames ??= LOCALES.flatMap((locale) =>
    (['long', 'short'] as const).flatMap((style) => {
      const format = new Intl.DateTimeFormat(locale, { month: style, timeZone: 'UTC' });
      return Array.from({ length: 12 }, (_, at) => ({
        name: plainWord(format.format(Date.UTC(2000, at))),
        month: at + 1,
      }));
    }),
  );
  const start = plainWord(word);
  const months = new Set(monthNames.filter(({ name }) => name.startsWith(start)).map(({ month }) => month));
  return start.length >= 3 && months.size === 1 ? [...months][0] : undefined;
};

/** A colon cannot be in a file's name, so `9:05 PM` becomes `905 PM` or `9_05 PM`. */
const DATE_AND_CLOCK =
  /^(?<date>.*\d)[\s,]+(?:\p{L}+ )?(?<hour>\d\d?)(?:[:_.]| ?h ?)?(?<minute>\d\d)(?:[:_.]?(?<second>\d\d))?\s*(?:(?<half>[ap])\.?\s?m\.?)?$/iu;

/** Year, month and day, or undefined. `isDayFirst` settles `03-09-2026`. */
const parseDate = (text: string, isDayFirst: boolean): (number | undefined)[] | undefined => {
  const numbers = text.match(/\d+/g) ?? [];
  const year = numbers.find(({ length }) => length === 4);
  const small = numbers.filter(({ length }) => length <= 2).map(Number);
  // The last, since the day of the week may read like a month: `mar. 10 mars`.
  const month = (text.match(/\p{L}+/gu) ?? []).flatMap((word) => monthOf(word) ?? []).at(-1);
  if (year === undefined || small.length !== (month === undefined ? 2 : 1) || numbers.length !== small.length + 1) {
    return undefined;
  }
  const inOrder = isDayFirst && numbers[0] !== year ? small.toReversed() : small;
  return [Number(year), ...(month === undefined ? inOrder : [month, ...small])];
};

const parseTime = (text: string, isDayFirst: boolean): string | undefined => {
  const { date = '', hour, minute, second = '00', half } = DATE_AND_CLOCK.exec(text.trim())?.groups ?? {};
  const [year, month, day] = parseDate(date, isDayFirst) ?? [];
  const hours = half === undefined ? Number(hour) : (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0);
  const pad = (value: number | undefined): string => String(value).padStart(2, '0');
  const time = `${year}-${pad(month)}-${pad(day)}T${pad(hours)}:${minute}:${second}`;
  return year === undefined || Number.isNaN(Date.parse(time)) ? undefined : time;
};

/** Reads the times of one download, as ISO 8601. One that could mean two days is undefined, unless the others settle it. */
export const parseTimes = (texts: readonly string[]): (string | undefined)[] => {
  const readings = [true, false].map((isDayFirst) => texts.map((text) => parseTime(text, isDayFirst)));
  const counts = readings.map((times) => times.filter(Boolean).length);
  const [first = [], ...others] = readings.filter((_, at) => counts[at] === Math.max(...counts));
  return first.map((time, at) => (others.every((times) => times[at] === time) ? time : undefined));
};

/** `time` is in ISO 8601. One with no zone is ordered as UTC, so that the order is the same on every machine. */
export const uploadAt = (id: string, time: string | undefined): Upload => {
  const order = Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(time ?? '') ? `${time}` : `${time}Z`);
  return time === undefined || Number.isNaN(order) ? { id } : { id, order, time };
};
