// Makes the part for a field from functions that handle one token, so that a kind need not deal with arrays.
import type { Expression } from '../field.js';
import type { EncodedLayout, StringLayout } from '../layout.js';
import { evaluateLength } from '../length.js';
import type { Part, Sampler } from '../notation.js';
import type { Reader } from '../reader.js';
import type { Value, Values } from '../values.js';
import type { Writer } from '../writer.js';

export interface TokenField {
  readonly layout: EncodedLayout | StringLayout;
  /** The length of one token, if its characters count toward the size of an input. */
  readonly characters?: Expression;
  read(reader: Reader, values: Values): Value;
  /** `value` may come from a problem's generator, so its type must be checked. */
  write(writer: Writer, value: unknown): void;
  draw(sampler: Sampler, values: Values): Value;
}

/** One token, or an array of them if the layout has a length. */
export const tokenField = ({ layout, characters, read, write, draw }: TokenField): Part => {
  const { field, length } = layout;
  const single: Part = {
    fields: [field],
    layout: [layout],
    lengths: characters === undefined ? [] : [characters],
    countItems: (lengthOf) => (characters === undefined ? 1 : lengthOf(characters) + 1),
    read(reader, values) {
      values[field.name] = read(reader, values);
    },
    write(writer, values) {
      write(writer, values[field.name]);
    },
    draw(sampler, values) {
      values[field.name] = draw(sampler, values);
    },
  };
  if (length === undefined) {
    return single;
  }
  return {
    ...single,
    lengths: [length, ...single.lengths],
    // The sampler draws the array as a repeat, and counts one more item for each round.
    countItems: (lengthOf) => lengthOf(length) * (single.countItems(lengthOf) + 1),
    read(reader, values) {
      const items: Value[] = [];
      reader.forEachIndex(evaluateLength(length, values), () => items.push(read(reader, values)));
      values[field.name] = items;
    },
    write(writer, values) {
      const items = writer.checkedArray(field, length, values);
      writer.forEachIndex(items.length, (index) => write(writer, items[index]));
    },
    draw(sampler, values) {
      const items: Value[] = [];
      sampler.repeat(evaluateLength(length, values), () => items.push(draw(sampler, values)));
      values[field.name] = items;
    },
  };
};
