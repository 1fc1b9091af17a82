import { AssizeError } from '../support/errors.js';
import { printableLine } from '../support/text.js';

const CONTEXT = 60;

const pointAt = (line: string, index: number): string => {
  const before = (index > CONTEXT ? '…' : '') + printableLine(line.slice(Math.max(0, index - CONTEXT), index));
  const after = printableLine(line.slice(index, index + CONTEXT)) + (line.length > index + CONTEXT ? '…' : '');
  return `  ${before}${after}\n  ${' '.repeat(before.length)}^`;
};

/** A mistake in the notation. Lines and columns count from 1. */
export class NotationError extends AssizeError {
  override name = 'NotationError';
  readonly line: number;
  readonly column: number;

  constructor(text: string, offset: number, reason: string) {
    const lines = text.split('\n');
    const before = text.slice(0, offset).split('\n');
    const index = before.at(-1)!.length;
    const place = `${lines.length > 1 ? `line ${before.length}, ` : ''}column ${index + 1}`;
    super('usage', `Mistake in the notation at ${place}: ${reason}\n${pointAt(lines[before.length - 1]!, index)}`);
    this.line = before.length;
    this.column = index + 1;
  }
}

/** Input that does not fit its notation. `line` is undefined when no one line is to blame. */
export class InputError extends AssizeError {
  override name = 'InputError';
  readonly line: number | undefined;
  readonly reason: string;

  constructor(reason: string, line?: number) {
    super('usage', line === undefined ? reason : `line ${line}: ${reason}`);
    this.line = line;
    this.reason = reason;
  }
}

/** Ends a draw that cannot go on. Made once: dead ends are common, and a stack trace costs more than a draw. */
export const DEAD_END = new InputError('nothing fits the choices so far');

/** The result of `attempt`, or undefined if it meets input that does not fit. */
export const unlessInvalid = <Result>(attempt: () => Result): Result | undefined => {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof InputError) {
      return undefined;
    }
    throw error;
  }
};
