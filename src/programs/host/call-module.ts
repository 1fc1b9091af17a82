// How each kind of module is called, and what its result means. The module host and exported programs share this.
import type { Value, Values } from '../../notation/values.js';
import { AssizeError } from '../../support/errors.js';
import { printableLine, shorten } from '../../support/text.js';
import type { CheckOutcome } from '../compare/outcome.js';
import { Rejection, TokenReader } from '../compare/token-reader.js';
import type { Checker, Solver, Validator } from '../modules/types.js';

const describeValue = (value: unknown): string => {
  if (typeof value === 'function') {
    return 'a function';
  }
  if (typeof value === 'object' && value !== null) {
    return Array.isArray(value) ? 'an array' : 'an object';
  }
  return String(value);
};

/** `name` names the module in errors, here and below. */
export const refusePromise = <Result>(name: string, result: Result): Result => {
  if (result instanceof Promise) {
    result.catch(() => undefined);
    throw new AssizeError('problem', `${name} returned a promise. Make its function synchronous.`);
  }
  return result;
};

const copyValue = (value: Value): Value => {
  if (!Array.isArray(value)) {
    return value;
  }
  return Array.isArray(value[0]) ? value.map(copyValue) : value.slice();
};

/** A module may sort or change the values that it gets, so values that are needed again are copied for it. */
export const copyValues = (values: Values): Values =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, copyValue(value)]));

/** Returns the output, with its last line end. */
export const callSolver = (name: string, solver: Solver, values: Values): string => {
  const answer = refusePromise(name, solver(values));
  if (typeof answer !== 'string' && typeof answer !== 'bigint' && !Number.isFinite(answer)) {
    throw new AssizeError(
      'problem',
      `${name} returned ${describeValue(answer)}. Return the output as a string or a number.`,
    );
  }
  if (typeof answer === 'number' && Math.abs(answer) > Number.MAX_SAFE_INTEGER) {
    throw new AssizeError(
      'problem',
      `${name} returned ${answer}, but a number past 2^53 is not exact. Return a bigint, or a string.`,
    );
  }
  const text = String(answer);
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
};

/** Returns the rule that the input breaks, if any. The validator gets a copy of `values`. */
export const callValidator = (name: string, validator: Validator, values: Values): string | undefined => {
  const result: unknown = refusePromise(name, validator(copyValues(values)));
  if (typeof result === 'string' || result === false) {
    return shorten(printableLine(result || 'the validator rejects it'), 300);
  }
  if (result !== undefined && result !== null && result !== true) {
    throw new AssizeError(
      'problem',
      `${name} returned ${describeValue(result)}. Return nothing for valid input, or the broken rule as a string.`,
    );
  }
  return undefined;
};

interface CheckerData {
  /** Called at most once, and only if the checker uses the input. */
  readValues(): Values;
  output: Buffer;
  answer: Buffer;
}

export const callChecker = (name: string, checker: Checker, data: CheckerData): CheckOutcome => {
  const output = new TokenReader(data.output);
  let values: Values | undefined;
  try {
    const result: unknown = checker({
      get input(): Values {
        values ??= data.readValues();
        return values;
      },
      output,
      answer: new TokenReader(data.answer),
    });
    if (result !== undefined && result !== true) {
      // An async checker, or one that says no by returning something, would otherwise accept everything.
      Promise.resolve(result).catch(() => undefined);
      throw new AssizeError(
        'problem',
        `${name} returned a value. A checker is synchronous, returns nothing to accept, and calls output.reject(why) to reject.`,
      );
    }
    output.end();
    return { verdict: 'AC', message: '' };
  } catch (error) {
    if (!(error instanceof Rejection)) {
      throw error;
    }
    return error.reader === output
      ? { verdict: 'WA', message: error.message, outputSpan: error.span }
      : { verdict: 'JE', message: `The checker rejects the jury's answer: ${error.message}` };
  }
};
