import type { Expression, Field } from '../field.js';
import type { Layout } from '../layout.js';
import { evaluateLength } from '../length.js';
import type { Chooser, Part } from '../notation.js';
import type { Reader } from '../reader.js';
import type { Value, Values } from '../values.js';
import type { Writer } from '../writer.js';

/** How to handle one value of a field. */
export interface Word {
  readonly field: Field;
  readonly layout: Layout;
  /** The number of its characters, where they count toward the size of an input. */
  readonly size?: Expression;
  read(reader: Reader, values: Values): Value;
  write(writer: Writer, value: unknown): void;
  draw(chooser: Chooser, values: Values): Value;
}

/** One word, or an array of them if there is a `length`. */
export const words = ({ field, layout, size, read, write, draw }: Word, length: Expression | undefined): Part => {
  const fill = (values: Values, loop: (count: number, visit: () => void) => void, make: () => Value): void => {
    const items: Value[] = [];
    if (length !== undefined) {
      loop(evaluateLength(length, values), () => items.push(make()));
    }
    values[field.name] = length === undefined ? make() : items;
  };
  return {
    fields: [field],
    layout: [layout],
    lengths: [length, size].filter((one) => one !== undefined),
    // A word in an array also costs a round.
    weigh: (lengthOf: (length: Expression) => number): number => {
      const each = size === undefined ? 1 : lengthOf(size) + 1;
      return length === undefined ? each : lengthOf(length) * (each + 1);
    },
    read: (reader: Reader, values: Values): void => fill(values, reader.each.bind(reader), () => read(reader, values)),
    write(writer: Writer, values: Values): void {
      if (length === undefined) {
        write(writer, values[field.name]);
      } else {
        const items = writer.itemsOf(field, length, values);
        writer.each(items.length, (index) => write(writer, items[index]));
      }
    },
    draw: (chooser: Chooser, values: Values): void =>
      fill(values, chooser.repeat.bind(chooser), () => draw(chooser, values)),
  };
};
