import { MAX_JOBS } from '../sandbox/slots.js';
import { AssizeError } from '../support/errors.js';
import { suggest } from '../support/suggest.js';
import { parseDuration, parseSize } from '../support/units.js';
import type { Flag } from './command.js';

export const switchFlag = (describe: string, alias?: string): Flag<boolean> => ({
  describe,
  alias,
  isSwitch: true,
  read: (texts) => texts.at(-1) === 'true',
});

/** A flag that may be left out. If it is repeated, the last one counts. */
export const valueFlag = <Value>(
  describe: string,
  parse: (text: string, name: string) => Value,
  alias?: string,
): Flag<Value | undefined> => ({
  describe,
  alias,
  read: (texts, name) => texts.map((text) => parse(text, name)).at(-1),
});

export const textFlag = (describe: string, alias?: string): Flag<string | undefined> =>
  valueFlag(describe, (text) => text, alias);

export const required = <Value>(flag: Flag<Value | undefined>): Flag<Value> => ({
  ...flag,
  describe: `${flag.describe} (required)`,
  read: (texts, name) => {
    const value = flag.read(texts, name);
    if (value === undefined) {
      throw new AssizeError('usage', `Missing ${name}. ${flag.describe}.`);
    }
    return value;
  },
});

export const choiceFlag = <const Choice extends string>(
  describe: string,
  choices: readonly Choice[],
): Flag<Choice | undefined> =>
  valueFlag(describe, (text, name) => {
    const choice = choices.find((known) => known === text.toLowerCase());
    if (choice === undefined) {
      throw new AssizeError('usage', `${name} cannot be "${text}". ${suggest(text, choices)}`);
    }
    return choice;
  });

export const wholeNumber =
  (min: number, max: number) =>
  (text: string, name: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < min || Number(text) > max) {
      throw new AssizeError('usage', `${name} must be a whole number from ${min} to ${max}; got "${text}".`);
    }
    return Number(text);
  };

/** Every command takes these. */
export const COMMON_FLAGS = {
  json: switchFlag('Print one JSON document; progress goes to standard error'),
  noColor: switchFlag('Print without colour'),
  help: switchFlag('Show this help', 'h'),
};

export const jobs = valueFlag('How many programs to run at once', wholeNumber(1, MAX_JOBS), 'j');
export const seed = textFlag('Any text; the same seed gives the same tests');
export const language = textFlag("The language's id, if the file name does not tell", 'l');
export const config = textFlag('A config file that adds or changes languages');

export const isolation = choiceFlag('none: go on even if this machine cannot isolate programs', ['full', 'none']);

export const redis = textFlag('Judge on the workers at this URL, like redis://127.0.0.1:6379');

export const data = required(textFlag("The site's folder, which holds its database"));

/** Parts that a search needs, for a problem that lacks them. */
export const SUBJECT_FLAGS = {
  reference: textFlag('A solution that is right; it may be a brute force', 'r'),
  input: textFlag("The input's notation, like 'n:1..2e5; a[n]:0..1e9'", 'i'),
  generator: textFlag('A program that prints an input, given a seed', 'g'),
  validator: textFlag('A program that fails on invalid input'),
};

/** What a user may change about a problem. */
export const PROBLEM_FLAGS = {
  checker: textFlag('tokens, lines, exact, floats, floats:1e-9, yesno, or a file'),
  timeLimit: valueFlag('CPU time for each test, like 1.5s', parseDuration),
  memoryLimit: valueFlag('Memory for each test, like 64MB', parseSize),
  outputLimit: valueFlag('Output for each test, like 64MB', parseSize),
  scoring: choiceFlag("all: a group's points need all its tests; each: every test earns a share", ['all', 'each']),
};
