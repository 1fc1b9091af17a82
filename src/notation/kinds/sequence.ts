import type { Expression } from '../field.js';
import type { Chooser, Part } from '../notation.js';
import type { Reader } from '../reader.js';
import type { Values } from '../values.js';
import type { Writer } from '../writer.js';

/** Parts that follow one another. With none, it is the part that does nothing. */
export const sequence = (parts: readonly Part[]): Part => ({
  fields: parts.flatMap(({ fields }) => fields),
  layout: parts.flatMap(({ layout }) => layout),
  lengths: parts.flatMap(({ lengths }) => lengths),
  weigh: (lengthOf: (length: Expression) => number): number =>
    parts.reduce((total, part) => total + part.weigh(lengthOf), 0),
  read(reader: Reader, values: Values): void {
    for (const part of parts) {
      part.read(reader, values);
    }
  },
  write(writer: Writer, values: Values): void {
    for (const part of parts) {
      part.write(writer, values);
    }
  },
  draw(chooser: Chooser, values: Values): void {
    for (const part of parts) {
      part.draw(chooser, values);
    }
  },
});
