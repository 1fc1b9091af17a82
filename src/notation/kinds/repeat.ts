import type { Int } from '../exact.js';
import type { Expression } from '../field.js';
import { evaluateLength } from '../length.js';
import type { Chooser, Part } from '../notation.js';
import type { Reader } from '../reader.js';
import type { Value, Values } from '../values.js';
import type { Writer } from '../writer.js';
import { watchOrder } from './order.js';

const assign = ({ fields }: Part, values: Values, valueAt: (column: number) => Value): void => {
  for (let column = 0; column < fields.length; column++) {
    values[fields[column]!.name] = valueAt(column);
  }
};

/** Lets `run` make the rounds, calling `keep` after each, and leaves each name holding the values of all of them. */
const collect = (body: Part, values: Values, run: (keep: () => void) => void): void => {
  const columns = body.fields.map((): Value[] => []);
  run(() => {
    for (let column = 0; column < columns.length; column++) {
      columns[column]!.push(values[body.fields[column]!.name]!);
    }
  });
  assign(body, values, (column) => columns[column]!);
};

/** A check, for after each round, of the single numbers that are `distinct` or `sorted` across the rounds. */
const watchColumns = (reader: Reader, { layout }: Part, values: Values): (() => void)[] =>
  layout.flatMap((item) => {
    if (item.kind !== 'integer' || item.length !== undefined || !(item.distinct || item.sorted)) {
      return [];
    }
    const check = watchOrder(reader, item.field, item);
    return (): void => reader.aboutLastLine(() => check(values[item.field.name] as Int));
  });

/** The body may be any whole lines, another repeat included. */
export const repeat = (count: Expression, body: Part): Part => ({
  fields: body.fields,
  layout: [{ kind: 'repeat', count, fields: body.fields, body: body.layout }],
  lengths: [count, ...body.lengths],
  weigh: (lengthOf: (length: Expression) => number): number => lengthOf(count) * body.weigh(lengthOf),
  read(reader: Reader, values: Values): void {
    const checks = watchColumns(reader, body, values);
    collect(body, values, (keep) =>
      reader.each(evaluateLength(count, values), () => {
        const { line } = reader;
        body.read(reader, values);
        reader.endRound(line);
        for (const check of checks) {
          check();
        }
        keep();
      }),
    );
  },
  write(writer: Writer, values: Values): void {
    const columns = body.fields.map((field) => writer.itemsOf(field, count, values));
    writer.each(evaluateLength(count, values), (round) => {
      assign(body, values, (column) => columns[column]![round]!);
      body.write(writer, values);
    });
    assign(body, values, (column) => columns[column]!);
  },
  draw(chooser: Chooser, values: Values): void {
    collect(body, values, (keep) =>
      chooser.repeat(evaluateLength(count, values), () => {
        body.draw(chooser, values);
        keep();
      }),
    );
  },
});
