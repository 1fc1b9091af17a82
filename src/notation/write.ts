import type { Notation } from './notation.js';
import type { Values } from './values.js';
import { Writer } from './writer.js';

/** Throws an InputError for a missing name or a wrong type or length. Bounds and conditions are left to `readInput`. */
export const writeInput = (notation: Notation, values: Values): Buffer => {
  const writer = new Writer();
  // The values are copied because a repeat overwrites its names in each round.
  notation.body.write(writer, { ...values });
  return writer.bytes();
};
