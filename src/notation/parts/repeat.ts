// Lines that repeat. During a round each of their names holds that round's value, and afterwards an array of all.
import { type Expression, type Field, getValue } from '../field.js';
import { onePerName, writtenFields } from '../layout.js';
import { evaluateLength } from '../length.js';
import type { Part, Sampler } from '../notation.js';
import type { Reader } from '../reader.js';
import type { Value, Values } from '../values.js';
import { createRoundDrawer } from './redraw.js';
import { fieldChecks, type RoundOrder, RoundTable, roundOrderCheck, sortRounds } from './round-order.js';

export interface RepeatOptions {
  /** The name for the round's number. */
  readonly position?: Field;
  readonly order?: RoundOrder;
  /** Set if the rounds are the elements of an array, and so share a line. */
  readonly isInline?: boolean;
  /** Whether a round that was drawn must not be used. */
  readonly refuses?: (values: Values) => boolean;
}

/** One field's values, with an item for each round. */
interface Column {
  readonly field: Field;
  readonly items: Value[];
}

const emptyColumn = (field: Field): Column => ({ field, items: [] });

const saveRound = (columns: readonly Column[], values: Values): void => {
  for (const { field, items } of columns) {
    items.push(getValue(values, field));
  }
};

const loadRound = (columns: readonly Column[], values: Values, round: number): void => {
  for (const { field, items } of columns) {
    const item = items[round];
    if (item === undefined) {
      // A generator left a hole in its array, which the field reports as a missing value.
      delete values[field.name];
    } else {
      values[field.name] = item;
    }
  }
};

const setPosition = ({ position }: RepeatOptions, values: Values, round: number): void => {
  if (position !== undefined) {
    values[position.name] = round + 1;
  }
};

const endRounds = (columns: readonly Column[], values: Values, { position }: RepeatOptions): void => {
  if (position !== undefined) {
    delete values[position.name];
  }
  for (const { field, items } of columns) {
    values[field.name] = items;
  }
};

/** Reads rounds for as long as `hasRound`, which is given how many have been read. */
export const readRounds = (
  reader: Reader,
  values: Values,
  body: Part,
  options: RepeatOptions,
  hasRound: (done: number) => boolean,
): void => {
  const columns = onePerName(body.fields).map(emptyColumn);
  const checks = fieldChecks(reader, body, values);
  if (options.order !== undefined) {
    checks.push(roundOrderCheck(values, options.order));
  }
  reader.forEachWhile(hasRound, (round) => {
    const { line } = reader;
    setPosition(options, values, round);
    body.read(reader, values);
    if (!options.isInline) {
      reader.endRound(line);
    }
    for (const check of checks) {
      check(line);
    }
    saveRound(columns, values);
  });
  endRounds(columns, values, options);
};

/** Returns a function that draws the next round into `values`. */
const roundDrawer = (sampler: Sampler, values: Values, body: Part, { order, refuses }: RepeatOptions): (() => void) => {
  const fields = order?.distinct;
  if (fields === undefined) {
    return refuses === undefined ? () => body.draw(sampler, values) : createRoundDrawer(sampler, body, values, refuses);
  }
  const rounds = new RoundTable(fields);
  const isRepeated = (): boolean => rounds.add(values, 0) !== undefined;
  return createRoundDrawer(sampler, body, values, () => refuses?.(values) || isRepeated(), fields);
};

/** The body may be any whole lines, another repeat included. */
export const repeat = (count: Expression, body: Part, options: RepeatOptions = {}): Part => {
  const fields = onePerName(body.fields);
  const written = writtenFields(body);
  return {
    fields: body.fields,
    layout: [
      {
        kind: 'repeat',
        count,
        position: options.position,
        sortedBy: options.order?.sorted,
        distinctBy: options.order?.distinct,
        fields,
        body: body.layout,
      },
    ],
    lengths: [count, ...body.lengths],
    countItems: (lengthOf) => lengthOf(count) * body.countItems(lengthOf),
    read(reader, values) {
      const rounds = evaluateLength(count, values);
      readRounds(reader, values, body, options, (done) => done < rounds);
    },
    write(writer, values) {
      const columns = written.map((field): Column => ({ field, items: writer.checkedArray(field, count, values) }));
      writer.forEachIndex(evaluateLength(count, values), (round) => {
        setPosition(options, values, round);
        loadRound(columns, values, round);
        body.write(writer, values);
      });
      endRounds(columns, values, options);
    },
    draw(sampler, values) {
      const rounds = evaluateLength(count, values);
      const columns = fields.map(emptyColumn);
      const drawRound = roundDrawer(sampler, values, body, options);
      let round = 0;
      sampler.repeat(rounds, () => {
        setPosition(options, values, round);
        drawRound();
        saveRound(columns, values);
        round++;
      });
      endRounds(columns, values, options);
      if (options.order?.sorted) {
        sortRounds(fields, options.order.sorted, values);
      }
    },
  };
};
