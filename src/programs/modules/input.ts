import type { Notation } from '../../notation/notation.js';
import { readInput } from '../../notation/read.js';
import type { Values } from '../../notation/values.js';
import { AssizeError } from '../../support/errors.js';

/** The input by name, for a module. Each call reads it anew, so a module may sort or change what it gets. */
export const valuesFor = (modulePath: string, notation: Notation | undefined, input: Buffer): Values => {
  if (notation === undefined) {
    throw new AssizeError(
      'problem',
      `${modulePath} needs the input by name, but nothing describes the input. Give its notation.`,
    );
  }
  return readInput(notation, input);
};
