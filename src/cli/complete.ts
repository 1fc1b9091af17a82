// Answers the script that `assize completion` prints. Given no completions, the shell offers file names.
import { builtInProblems } from '../formats/built-in.js';
import { listFolder } from '../support/files.js';
import { flagAwaitingValue } from './check-flags.js';
import { type CliCommand, nameOf } from './command.js';
import { readCommandLine } from './command-line.js';
import { createParser } from './parse.js';
import { captureOutput, type Declaration, declarationsOf, parseLeniently } from './yargs.js';

export const COMPLETION_FLAG = '--get-yargs-completions';

/** Yargs' own completions, which in zsh have descriptions. */
const completeWithYargs = (words: readonly string[]): string[] =>
  captureOutput(createParser(), [COMPLETION_FLAG, 'assize', ...words]).split('\n');

/** The flag or operand that the word after `words` is a value for. */
const nextDeclaration = (words: readonly string[], command: CliCommand): Declaration | undefined => {
  const { flags, operands } = declarationsOf(command);
  return flagAwaitingValue(words.at(-1) ?? '', flags) ?? operands[parseLeniently(words, command)._.length];
};

const completeProblem = (prefix: string): string[] => {
  const ids = builtInProblems().filter((id) => id.startsWith(prefix));
  // Files that match too are added, or the shell would turn "p" into "potions" for someone who means "prog.cpp".
  return ids.length === 0 || prefix === '' ? ids : [...ids, ...listFolder('.')];
};

const candidatesFor = (current: string, before: readonly string[]): readonly string[] => {
  if (before.includes('--')) {
    return [];
  }
  const { command, words, unknownCommand } = readCommandLine(before);
  if (current.startsWith('-')) {
    const prefix = current.startsWith('--no-') ? '--no-' : '--';
    const flags = completeWithYargs(command ? [nameOf(command), prefix] : [prefix]);
    // Yargs also lists each one-letter form with two dashes, as in --a.
    return flags.filter((flag) => !/^--(no-)?[a-z](:|$)/.test(flag));
  }
  if (command === undefined) {
    return unknownCommand === undefined ? completeWithYargs(['']) : [];
  }
  const next = nextDeclaration(words, command);
  return next?.name === 'problem' ? completeProblem(current) : (next?.choices ?? []);
};

/** `typed` is the command line so far: `assize`, the finished words, and the word to complete. */
export const complete = (typed: readonly string[]): string[] => {
  const current = typed.at(-1) ?? '';
  // Bash splits --flag=value into three words.
  const before = typed.slice(1, -1).filter((word) => word !== '=');
  return candidatesFor(current, before).filter((candidate) => candidate.startsWith(current));
};
