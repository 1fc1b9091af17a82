// Refuses a notation, or a group's condition, that is proved to have no input.
import { NotationError } from './errors.js';
import type { Notation } from './notation.js';
import { withCondition } from './restrict.js';
import { findContradiction } from './solve/contradiction.js';

/** Throws a NotationError that names the rules at odds. With `where`, the notation itself must have passed. */
export const requireSatisfiable = (notation: Notation, where?: string): Notation => {
  const found = findContradiction(where === undefined ? notation : withCondition(notation, where));
  if (found !== undefined) {
    const subject = where === undefined ? 'no input is valid' : 'no valid input meets this';
    throw new NotationError(where ?? notation.text, found.offset ?? 0, `${subject}: ${found.reason}`);
  }
  return notation;
};
