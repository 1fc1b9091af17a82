import { AssizeError } from '../support/errors.js';
import { itemAt } from '../support/required.js';
import { printableLine } from '../support/text.js';

/** How many characters to show on each side of a mistake. */
const CONTEXT = 60;

const showWithCaret = (line: string, index: number): string => {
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
    const linesBefore = text.slice(0, offset).split('\n');
    const line = linesBefore.length;
    const index = itemAt(linesBefore, line - 1).length;
    const position = `${lines.length > 1 ? `line ${line}, ` : ''}column ${index + 1}`;
    const excerpt = showWithCaret(itemAt(lines, line - 1), index);
    super('usage', `Mistake in the notation at ${position}: ${reason}\n${excerpt}`);
    this.line = line;
    this.column = index + 1;
  }
}

/** Input that does not fit its notation. `line` is undefined when the fault is in no single line. */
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

/**
 * Thrown while generating, when no value fits the choices made so far. There is one instance because dead ends are
 * common, and a stack trace costs more than a draw.
 */
export const DEAD_END = new InputError('nothing fits the choices so far');

/** Thrown for `a[p[i]]` where there is no such element. One instance, since `all(i: ...)` may skip many positions. */
export const NO_ELEMENT = new InputError('a position is outside its array');

/** The result of `attempt`, or undefined if it throws an InputError. */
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
