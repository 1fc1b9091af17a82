import { showBytes } from '../support/text.js';
import { formatDuration, formatSize } from '../support/units.js';
import type { Limit, RunLimits, RunResult } from './run.js';

const SIGNAL_MEANINGS: Readonly<Record<string, string>> = {
  SIGSEGV: 'an invalid memory access',
  SIGBUS: 'an invalid memory access',
  SIGABRT: 'a failed assertion or an uncaught exception',
  SIGFPE: 'an arithmetic error, such as division by zero',
  SIGILL: 'an illegal instruction, often a function with no return',
  SIGTRAP: 'a trap, often from undefined behaviour',
  SIGKILL: 'sent by the program itself',
};

const describeLimit = (limit: Limit, limits: RunLimits): string =>
  ({
    cpu: `used more than ${formatDuration(limits.cpuMs)} of CPU time`,
    wall: `was still waiting or sleeping after ${formatDuration(limits.wallMs)}, the wall limit`,
    memory: `used more than ${formatSize(limits.memoryBytes)} of memory`,
    stdout: `wrote more than ${formatSize(limits.outputBytes)} of output`,
    stderr: `wrote more than ${formatSize(limits.outputBytes)} to standard error`,
    files: `wrote more than ${formatSize(limits.fileBytes ?? limits.outputBytes)} of files`,
    threads: 'started more than 256 threads or processes',
  })[limit];

/** How a run ended, as the rest of a sentence about the program: "exited with code 3". */
export const describeEnd = (result: RunResult, limits: RunLimits): string => {
  if (result.exceeded !== undefined) {
    return describeLimit(result.exceeded, limits);
  }
  if (result.signal === undefined) {
    return `exited with code ${result.exitCode}`;
  }
  const meaning = SIGNAL_MEANINGS[result.signal];
  return `was killed by ${result.signal}${meaning === undefined ? '' : ` (${meaning})`}`;
};

const KEPT_CHARACTERS = 2000;

/** The start and the end of a program's messages, safe to show. */
export const showMessages = (bytes: Buffer): string => {
  const text = showBytes(bytes).trimEnd();
  return text.length <= 2 * KEPT_CHARACTERS
    ? text
    : `${text.slice(0, KEPT_CHARACTERS)}\n[...]\n${text.slice(-KEPT_CHARACTERS)}`;
};
