import type { Part } from '../notation.js';

/** Parts that follow one another. */
export const sequence = (parts: readonly Part[]): Part => ({
  fields: parts.flatMap(({ fields }) => fields),
  layout: parts.flatMap(({ layout }) => layout),
  lengths: parts.flatMap(({ lengths }) => lengths),
  countItems: (lengthOf) => parts.reduce((total, part) => total + part.countItems(lengthOf), 0),
  read(reader, values) {
    for (const part of parts) {
      part.read(reader, values);
    }
  },
  write(writer, values) {
    for (const part of parts) {
      part.write(writer, values);
    }
  },
  draw(sampler, values) {
    for (const part of parts) {
      part.draw(sampler, values);
    }
  },
});

/** The part that does nothing: a base for parts that have no field. */
export const EMPTY_PART: Part = sequence([]);
