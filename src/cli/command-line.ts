import { isFile } from '../support/files.js';
import { nearest } from '../support/suggest.js';
import { type CliCommand, nameOf } from './command.js';
import { COMMANDS, findCommand } from './commands.js';
import { parseLeniently } from './yargs.js';

/** What can be known of a command line before it is checked. That includes how to print an error in it. */
export interface CommandLine {
  command: CliCommand | undefined;
  /** The arguments before `--`, without the command's name. */
  words: string[];
  /** The arguments after `--`. */
  lastOperands: string[];
  isJson: boolean;
  allowsColor: boolean;
  wantsHelp: boolean;
  wantsVersion: boolean;
  /** The first word that is no flag, if no command has that name. */
  unknownCommand: string | undefined;
}

/** These mean a flag only as the first word: `assize judge -v` must not print the version and report success. */
const FIRST_WORD_ALIASES = new Map([
  ['help', '--help'],
  ['version', '--version'],
  ['-v', '--version'],
  ['-V', '--version'],
]);

/** Like any switch, `--no-color` may be given `true` or `false`. Yargs allows no value on a negated switch. */
const removeNoColorValues = (words: readonly string[]): string[] =>
  words
    .filter((word, index) => !(words[index - 1] === '--no-color' && /^(true|false)$/.test(word)))
    .filter((word) => word !== '--no-color=false')
    .map((word) => (word === '--no-color=true' ? '--no-color' : word));

/** No flag has a dot in its name, so a file like `-a.cpp` needs no `--`, even as the value of a flag. */
const prefixDashedFile = (word: string): string => (/^-[^=]*\./.test(word) && isFile(word) ? `./${word}` : word);

/** A command's flags may come before its name. Yargs does not know them yet there, so it cannot find the name itself. */
const indexOfCommand = (words: readonly string[]): number => {
  if (!words[0]?.startsWith('-')) {
    return 0;
  }
  // `completion` has no flags of its own, so beside another command's name it is a value, as in `--out completion`.
  const index = words.findIndex((word) => word !== 'completion' && findCommand(word));
  return index === -1 ? words.indexOf('completion') : index;
};

/** Before the command is known, a flag's value looks like any other word. So one that resembles a command comes first. */
const findIntendedCommand = (words: readonly string[]): string | undefined => {
  const plain = words.filter((word) => !word.startsWith('-'));
  const resemblesCommand = (word: string): boolean => nearest(word, COMMANDS.map(nameOf)) !== undefined;
  return (words[0]?.startsWith('-') ? plain.find(resemblesCommand) : undefined) ?? plain[0];
};

export const readCommandLine = (args: readonly string[]): CommandLine => {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const head = args.slice(0, end).map((word, index) => (index === 0 && FIRST_WORD_ALIASES.get(word)) || word);
  const index = indexOfCommand(head);
  const command = findCommand(head[index]);
  const words = removeNoColorValues(command ? head.toSpliced(index, 1) : head).map(prefixDashedFile);
  const { json, color, help, version } = parseLeniently(words, command);
  return {
    command,
    words,
    lastOperands: args.slice(end + 1),
    isJson: json === true,
    allowsColor: color !== false,
    wantsHelp: help === true || words.includes('--help') || words.includes('-h') || args.length === 0,
    wantsVersion: version === true || words.includes('--version'),
    unknownCommand: command ? undefined : findIntendedCommand(words),
  };
};
