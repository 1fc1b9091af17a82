// From the extension's message to a companion.yaml.
import type { CompanionFile } from '../../formats/companion/load.js';
import { PLAIN_FILE_NAME } from '../../formats/io-files.js';
import { DEFAULT_LIMITS, MAX_LIMITS } from '../../model/problem.js';
import { printableLine, shorten } from '../../support/text.js';
import { formatDuration, formatSize, MIB } from '../../support/units.js';
import type { CompanionMessage } from './message.js';

const MAX_FILE_NAME_LENGTH = 100;

/** An answer with this many decimals is almost always compared with a tolerance, which the extension does not send. */
const REAL_NUMBER = /(?<!\S)-?\d{1,30}\.\d{4,}(?!\S)/;

export interface Description {
  file: CompanionFile & { title: string };
  /** What was assumed or left out. */
  notes: string[];
}

const limitWithin = (limit: number | null | undefined, max: number): number | undefined =>
  typeof limit === 'number' && limit >= 1 && limit <= max ? Math.round(limit) : undefined;

const describeLimits = (message: CompanionMessage, notes: string[]): CompanionFile['limits'] => {
  const timeMs = limitWithin(message.timeLimit, MAX_LIMITS.timeMs);
  const memoryMB = limitWithin(message.memoryLimit, MAX_LIMITS.memoryBytes / MIB);
  if (timeMs === undefined) {
    notes.push(`The page gave no usable time limit, so it is ${formatDuration(DEFAULT_LIMITS.timeMs)}.`);
  }
  if (memoryMB === undefined) {
    notes.push(`The page gave no usable memory limit, so it is ${formatSize(DEFAULT_LIMITS.memoryBytes)}.`);
  }
  return {
    time: `${(timeMs ?? DEFAULT_LIMITS.timeMs) / 1000}s`,
    memory: `${memoryMB ?? DEFAULT_LIMITS.memoryBytes / MIB}MB`,
  };
};

const describeFile = (message: CompanionMessage, side: 'input' | 'output', notes: string[]): string | undefined => {
  const { type = `std${side}`, fileName } = message[side] ?? {};
  const name = fileName?.trim() ?? '';
  if (type === 'file' && PLAIN_FILE_NAME.test(name) && name.length <= MAX_FILE_NAME_LENGTH) {
    return name;
  }
  if (!type.startsWith('std')) {
    notes.push(`The page's ${side} file has no plain name, so standard ${side} is used.`);
  }
  return undefined;
};

const asLine = (text: string): string => shorten(printableLine(text.trim()), 200);

export const describeProblem = (message: CompanionMessage): Description => {
  const { name, group, url, interactive, tests } = message;
  const notes: string[] = [];
  const limits = describeLimits(message, notes);
  const input = describeFile(message, 'input', notes);
  const namedOutput = describeFile(message, 'output', notes);
  // The input's own file would be taken for the program's output.
  const output = namedOutput === input ? undefined : namedOutput;
  const hasReals = tests.some((test) => REAL_NUMBER.test(test.output));
  if (hasReals) {
    notes.push('The answers have real numbers, so they are compared with a tolerance.');
  }
  if (interactive) {
    notes.push('It is interactive, and a page gives no interactor: the samples are given as plain input.');
  }
  const mainClass = message.languages?.java?.mainClass;
  if (mainClass && mainClass !== 'Main') {
    notes.push(`In Java, the site needs the class to be named ${asLine(mainClass)}.`);
  }
  if (tests.length === 0) {
    notes.push('The page gave no samples. Add samples/1.in and samples/1.ans.');
  }
  const file = {
    format: 1,
    title: asLine(name) || 'Problem',
    contest: group ? asLine(group) : undefined,
    url: url ? printableLine(url) : undefined,
    limits,
    files: input || output ? { input, output } : undefined,
    checker: hasReals ? 'floats' : 'tokens',
    interactive: interactive || undefined,
  } as const;
  return { file, notes };
};
