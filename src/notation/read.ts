import type { Notation } from './notation.js';
import { Reader } from './reader.js';
import type { Values } from './values.js';

/** Reads an input strictly. Throws an InputError at the first byte, bound or condition that is wrong. */
export const readInput = (notation: Notation, bytes: Buffer): Values => {
  const reader = new Reader(bytes);
  const values: Values = {};
  notation.body.read(reader, values);
  reader.endInput();
  return values;
};
