// Lengths of arrays and strings, and counts of repeats, as plain numbers.
import { InputError } from './errors.js';
import { clamp, type Int } from './exact.js';
import type { Expression } from './field.js';
import { MAX_GENERATED } from './limits.js';
import type { Values } from './values.js';

/** The result is only what the input claims, and may be huge: allocate nothing by it. */
export const evaluateLength = (length: Expression, values: Values): number => {
  const count = length.evaluate(values);
  if (count < 0) {
    throw new InputError(`the length ${length.source} is negative`);
  }
  return Number(count);
};

/** For estimating the size of a generated input, where every length past the limit is equally too long. */
export const clampLength = (length: Int): number => Number(clamp(length, 0, MAX_GENERATED + 1));
