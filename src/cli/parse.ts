import parse, { type Arguments } from 'yargs-parser';
import { AssizeError } from '../support/errors.js';
import { isFile } from '../support/files.js';
import { suggest } from '../support/suggest.js';
import type { Command, Flag } from './command.js';
import { COMMON_FLAGS } from './flags.js';

const spell = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const usageOf = ({ name, operands }: Command): string => [name, ...Object.keys(operands)].join(' ');

/** Every flag that a command takes, with its key among the values and its name as typed, without the dashes. */
export const flagsOf = (command: Command): (Flag<unknown> & { key: string; name: string })[] =>
  Object.entries({ ...command.flags, ...COMMON_FLAGS }).map(([key, flag]) => ({ ...flag, key, name: spell(key) }));

/**
 * Yargs' parser splits the flags. Every guess of its own is off, so `007` and `1e3` stay text, and operands are not
 * declared to it, since it would parse them a second time as flags.
 */
const splitFlags = (command: Command, args: string[]): Arguments => {
  const flags = flagsOf(command);
  return parse(args, {
    boolean: flags.filter(({ isSwitch }) => isSwitch).map(({ name }) => name),
    string: flags.filter(({ isSwitch }) => !isSwitch).map(({ name }) => name),
    alias: Object.fromEntries(flags.flatMap(({ name, alias }) => (alias === undefined ? [] : [[name, alias]]))),
    configuration: {
      'boolean-negation': false,
      'camel-case-expansion': false,
      'dot-notation': false,
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'unknown-options-as-args': true,
    },
  });
};

const refuse = (message: string): never => {
  throw new AssizeError('usage', message);
};

/** The arguments that may be flags: those before `--`. */
export const flagPart = (args: readonly string[]): readonly string[] =>
  args.includes('--') ? args.slice(0, args.indexOf('--')) : args;

const refuseFlag = (word: string, command: Command): never => {
  if (/^[^=]*\.[a-z]\w*$/i.test(word)) {
    refuse(`${word} is neither a flag of assize ${command.name} nor a file. Check the name.`);
  }
  const typed = word.replace(/=.*/s, '');
  const names = flagsOf(command).map(({ name }) => `--${name}`);
  return refuse(`Unknown flag ${typed}. ${suggest(typed.replace(/^-+/, '--'), names)}`);
};

const checkOperands = (operands: readonly string[], command: Command): void => {
  const names = Object.keys(command.operands);
  const missing = names.filter((name) => name.startsWith('<')).slice(operands.length);
  const usage = `Usage: assize ${usageOf(command)}`;
  if (missing.length > 0) {
    refuse(`Missing ${missing.join(' and ')}. ${usage}`);
  }
  if (operands.length > names.length && !names.at(-1)?.includes('...')) {
    refuse(`Unexpected argument "${operands[names.length]}". ${usage}`);
  }
  if (operands.includes('')) {
    refuse(`An argument is empty. ${usage}`);
  }
};

/** A command's operands and the values of its flags. */
export const parseArguments = (
  command: Command,
  args: readonly string[],
): { operands: string[]; flags: Record<string, unknown> } => {
  const head = flagPart(args);
  // No flag has a dot in its name, so a file like "-a.cpp" can be passed without "--".
  const guarded = head.map((word) => (/^-[^=]*\./.test(word) && isFile(word) ? `./${word}` : word));
  // Yargs would read "-all" as three one-letter flags.
  const clump = guarded.find((word) => /^-[a-z]{2}/i.test(word));
  if (clump !== undefined) {
    refuseFlag(clump, command);
  }
  const parsed = splitFlags(command, guarded);
  const words = parsed._.map(String);
  const flags = flagsOf(command).map((flag) => {
    const name = `--${flag.name}`;
    const texts = [parsed[flag.name] ?? []].flat().map(String);
    if (flag.isSwitch && head.some((word) => word.startsWith(`${name}=`) && !/=(?:true|false)$/.test(word))) {
      refuse(`${name} takes no value.`);
    }
    if (texts.includes('')) {
      refuse(`${name} needs a value. ${flag.describe}.`);
    }
    return { key: flag.key, read: () => flag.read(texts, name) };
  });
  const unknown = words.find((word) => /^-./.test(word) && !isFile(word));
  if (unknown !== undefined) {
    refuseFlag(unknown, command);
  }
  const operands = [...words, ...args.slice(head.length + 1)];
  checkOperands(operands, command);
  return { operands, flags: Object.fromEntries(flags.map(({ key, read }) => [key, read()])) };
};
