// Reads the values in a Kattis package's YAML files. `path` and `key` name the value in an error.

import { AssizeError } from '../../support/errors.js';
import { shorten } from '../../support/text.js';

export type Settings = Readonly<Record<string, unknown>>;

export const isSettings = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const settingsOrEmpty = (value: unknown): Settings => (isSettings(value) ? value : {});

/** `rule` completes the words "must be". */
export const badSetting = (path: string, key: string, rule: string, value: unknown): AssizeError =>
  new AssizeError('problem', `${path}: \`${key}\` must be ${rule}; got ${shorten(JSON.stringify(value ?? null), 60)}.`);

/** The words of a text, or of every item of a list. */
export const wordsOf = (value: unknown): string[] =>
  [value ?? []].flat().flatMap((item) => String(item).match(/\S+/g) ?? []);

/** A list's items, which keep their spaces as a program's arguments must, or else the words of a text. */
export const readList = (path: string, key: string, value: unknown): string[] => {
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) {
    return value.map(String);
  }
  if (typeof value === 'object' && value !== null) {
    throw badSetting(path, key, 'text or a list of texts', value);
  }
  return wordsOf(value);
};

export const readMap = (path: string, key: string, value: unknown): Settings => {
  const map = value ?? {};
  if (!isSettings(map)) {
    throw badSetting(path, key, 'a set of keys and values', value);
  }
  return map;
};

export const readNumber = (path: string, key: string, value: unknown, min = Number.NEGATIVE_INFINITY): number => {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number !== 'number' || !Number.isFinite(number) || number < min) {
    throw badSetting(path, key, Number.isFinite(min) ? `a number of at least ${min}` : 'a number', value);
  }
  return number;
};

export const readChoice = <Choice extends string>(
  path: string,
  key: string,
  value: unknown,
  choices: readonly Choice[],
): Choice => {
  const choice = choices.find((other) => other === value);
  if (choice === undefined) {
    throw badSetting(path, key, `one of ${choices.join(', ')}`, value);
  }
  return choice;
};
