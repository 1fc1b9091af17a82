import type { ArgumentsCamelCase, InferredOptionTypes, Options } from 'yargs';
import { MAX_JOBS } from '../sandbox/slots.js';
import { AssizeError } from '../support/errors.js';
import { itemAt } from '../support/required.js';
import { suggest } from '../support/suggest.js';
import { parseDuration, parseSize } from '../support/units.js';
import { isEscapedOperand } from './operands.js';

/** Makes a yargs option from the flag's name, like `--jobs`. Errors need the name, and yargs does not give it to `coerce`. */
type Flag<Option extends Options = Options> = (name: string) => Option;

type OptionsOf<Flags extends Record<string, Flag>> = { [Key in keyof Flags]: ReturnType<Flags[Key]> };

export type FlagValues<Flags extends Record<string, Flag>> = ArgumentsCamelCase<InferredOptionTypes<OptionsOf<Flags>>>;

/** What yargs gives for a flag with a value: a list if the flag was repeated, and '' where the value was left out. */
type RawValue = string | string[];

interface ValueOption<Value> extends Options {
  describe: string;
  coerce(raw: RawValue): Value;
}

/** The argument for yargs' `options()`. */
export const toOptions = <Flags extends Record<string, Flag>>(flags: Flags): OptionsOf<Flags> =>
  Object.fromEntries(Object.entries(flags).map(([key, flag]) => [key, flag(`--${key}`)])) as OptionsOf<Flags>;

export const switchFlag = (describe: string, alias?: string) => () =>
  ({ describe, alias, type: 'boolean', default: false }) as const;

/** A flag that may be repeated, and gives every value. Yargs' own array type would also take the operands after it. */
export const listFlag =
  (describe: string, alias?: string): Flag<ValueOption<string[]>> =>
  (name) => ({
    describe,
    alias,
    type: 'string',
    coerce: (raw) => {
      const texts = [raw].flat();
      if (texts.some((text) => text === '' || isEscapedOperand(text))) {
        throw new AssizeError('usage', `${name} needs a value. ${describe}.`);
      }
      return texts;
    },
  });

/** A flag with one value. If the flag is repeated, every value is checked and the last one counts. */
export const valueFlag =
  <Value>(describe: string, parse: (text: string, name: string) => Value, alias?: string): Flag<ValueOption<Value>> =>
  (name) => {
    const list = listFlag(describe, alias)(name);
    const coerce = (raw: RawValue): Value => {
      const values = list.coerce(raw).map((text) => parse(text, name));
      return itemAt(values, values.length - 1);
    };
    return { ...list, coerce };
  };

export const textFlag = (describe: string, alias?: string): Flag<ValueOption<string>> =>
  valueFlag(describe, (text) => text, alias);

export const requiredFlag =
  <Value>(flag: Flag<ValueOption<Value>>): Flag<ValueOption<Value> & { demandOption: string }> =>
  (name) => {
    const option = flag(name);
    return {
      ...option,
      describe: `${option.describe} (required)`,
      demandOption: `Missing ${name}. ${option.describe}.`,
    };
  };

/** Tells yargs the values that a flag can have, so that the shell can complete them. */
export const withChoices =
  <Value extends string>(flag: Flag<ValueOption<Value>>, choices: readonly Value[]): Flag<ValueOption<Value>> =>
  (name) => ({ ...flag(name), choices });

/** A flag whose value is one of `choices`, in any letter case. */
export const choiceFlag = <const Choice extends string>(
  describe: string,
  choices: readonly Choice[],
): Flag<ValueOption<Choice>> => {
  const parse = (text: string, name: string): Choice => {
    const choice = choices.find((known) => known === text.toLowerCase());
    if (choice === undefined) {
      throw new AssizeError('usage', `${name} cannot be "${text}". ${suggest(text, choices)}`);
    }
    return choice;
  };
  return withChoices(valueFlag(describe, parse), choices);
};

export const wholeNumber =
  (min: number, max: number) =>
  (text: string, name: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < min || Number(text) > max) {
      throw new AssizeError('usage', `${name} must be a whole number from ${min} to ${max}; got "${text}".`);
    }
    return Number(text);
  };

export const jobs = valueFlag('How many programs to run at once', wholeNumber(1, MAX_JOBS), 'j');
export const seed = textFlag('Any text; the same seed gives the same tests');
export const language = textFlag("The language's id, if the file name does not show it", 'l');
export const encoding = textFlag('Convert sources that are not UTF-8 from this, like cp1251');
export const config = textFlag('A config file that adds or changes languages');

export const isolation = choiceFlag('none: go on even if this machine cannot isolate programs', ['full', 'none']);

export const redis = textFlag('Judge on the workers at this URL, like redis://127.0.0.1:6379');

export const data = requiredFlag(textFlag("The site's folder, which holds its database"));

/** The parts that a search for a failing input needs, for a problem that lacks them. */
export const SEARCH_FLAGS = {
  reference: textFlag('A correct solution; it may be a brute force', 'r'),
  input: textFlag("The input's notation, like 'n:1..2e5; a[n]:0..1e9'", 'i'),
  generator: textFlag('A program that prints an input, given a seed', 'g'),
  validator: textFlag('A program that fails on invalid input'),
};

/** What a plain folder of tests cannot say about itself. */
export const FOLDER_FLAGS = {
  'input-file': textFlag('A file that a program may read in place of standard input, like sum.in'),
  'output-file': textFlag('A file that a program may write in place of standard output'),
  'input-pattern': textFlag("The inputs in a folder of tests, like 'q*.txt', if their names do not show it"),
  'answer-pattern': textFlag("Their answers, like 'key/*.txt'"),
};

/** What a user may change about a problem. */
export const PROBLEM_FLAGS = {
  checker: textFlag('tokens, lines, exact, floats, floats:1e-9, yesno, or a file'),
  'time-limit': valueFlag('CPU time for each test, like 1.5s', parseDuration),
  'memory-limit': valueFlag('Memory for each test, like 64MB', parseSize),
  'output-limit': valueFlag('Output for each test, like 64MB', parseSize),
  scoring: choiceFlag("all: a group's points need all its tests; each: every test earns a share", ['all', 'each']),
  ...FOLDER_FLAGS,
};
