// The checks that yargs lacks. Left alone, it reads `--all=yes` as false and `-all` as `-a -l -l`, takes an operand's
// name as a flag, and suggests nothing for a mistyped flag.
import { AssizeError } from '../support/errors.js';
import { isFile } from '../support/files.js';
import { suggest } from '../support/suggest.js';
import { escapeOperand } from './operands.js';
import type { Declaration } from './yargs.js';

const LONG_FLAG = /^--([^=]+)(=.*)?$/s;
/** Switches, one more letter and perhaps its value, as in `-aj2`, `-j=2` or `-o/tmp`. */
const SHORT_FLAGS = /^-([a-z]*)([a-z])([^a-z_.].*)?$/is;
const NEGATIVE_NUMBER = /^-(\d+(\.\d+)?|\.\d+)$/;

/** The flag that `word` names, and the value attached to it. Of several one-letter flags, this is the last. */
const matchFlag = (word: string, flags: readonly Declaration[]): { flag: Declaration; value?: string } | undefined => {
  const find = (name: string) => flags.find((flag) => name === flag.name || name === flag.letter);
  const [, name, longValue] = LONG_FLAG.exec(word) ?? [];
  if (name !== undefined) {
    const isNegation = longValue === undefined && find(name.replace(/^no-/, ''))?.isSwitch;
    const flag = find(isNegation ? name.replace(/^no-/, '') : name);
    return flag && { flag, value: longValue };
  }
  const [, switches = '', letter, shortValue] = SHORT_FLAGS.exec(word) ?? [];
  const flag = letter === undefined ? undefined : find(letter);
  return flag && [...switches].every((other) => find(other)?.isSwitch) ? { flag, value: shortValue } : undefined;
};

/** The flag that `word` names, if the next word is to be its value. */
export const flagAwaitingValue = (word: string, flags: readonly Declaration[]): Declaration | undefined => {
  const match = matchFlag(word, flags);
  return match && !match.flag.isSwitch && match.value === undefined ? match.flag : undefined;
};

const unknownFlagError = (word: string, flags: readonly Declaration[], commandName: string): AssizeError => {
  if (/^[^=]*\.[a-z]\w*$/i.test(word)) {
    return new AssizeError('usage', `${word} is neither a flag of ${commandName} nor a file. Check the name.`);
  }
  const typed = word.replace(/=.*/s, '');
  const names = flags.map(({ name }) => (name === 'color' ? '--no-color' : `--${name}`));
  return new AssizeError('usage', `Unknown flag ${typed}. ${suggest(typed.replace(/^-+/, '--'), names)}`);
};

/** Whether yargs takes `word`, which starts with a dash, as the value of the flag before it. */
const isDashedValue = (word: string, previous: string): boolean =>
  NEGATIVE_NUMBER.test(word) || (!previous.startsWith('--') && /^-($|--)/.test(word));

/** Refuses unknown flags and switches with a value. Returns the words for yargs, with dashed operands escaped. */
export const checkFlags = (words: readonly string[], flags: readonly Declaration[], commandName: string): string[] =>
  words.map((word, index) => {
    const match = matchFlag(word, flags);
    if (match?.flag.isSwitch && match.value !== undefined && !/^=(true|false)$/.test(match.value)) {
      throw new AssizeError('usage', `--${match.flag.name} takes no value.`);
    }
    if (match || !word.startsWith('-')) {
      return word;
    }
    const previous = words[index - 1] ?? '';
    if (flagAwaitingValue(previous, flags)) {
      // Given an escaped word, the flag reports that its value is missing.
      return isDashedValue(word, previous) ? word : escapeOperand(word);
    }
    if (word !== '-' && !isFile(word)) {
      throw unknownFlagError(word, flags, commandName);
    }
    return escapeOperand(word);
  });
