import { AssizeError } from '../../support/errors.js';
import { shorten } from '../../support/text.js';

export type Settings = Readonly<Record<string, unknown>>;

/** Anything but a map counts as an empty one. */
export const asMap = (value: unknown): Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Settings) : {};

export const badSetting = (path: string, key: string, rule: string, value: unknown): AssizeError =>
  new AssizeError('problem', `${path}: \`${key}\` must be ${rule}; got ${shorten(JSON.stringify(value ?? null), 60)}.`);

/** A list, or a string of words. */
export const wordsOf = (value: unknown): string[] =>
  [value ?? []]
    .flat()
    .flatMap((item) => String(item).split(/\s+/))
    .filter((word) => word !== '');

export const numberIn = (path: string, key: string, value: unknown, least = Number.NEGATIVE_INFINITY): number => {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number !== 'number' || !Number.isFinite(number) || number < least) {
    throw badSetting(path, key, Number.isFinite(least) ? `a number of at least ${least}` : 'a number', value);
  }
  return number;
};

export const choiceIn = <Choice extends string>(
  path: string,
  key: string,
  value: unknown,
  choices: readonly Choice[],
): Choice => {
  if (!choices.includes(value as Choice)) {
    throw badSetting(path, key, `one of ${choices.join(', ')}`, value);
  }
  return value as Choice;
};
