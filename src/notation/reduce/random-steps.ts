// Random changes, for a failing input that no systematic step can simplify.
import { itemAt } from '../../support/required.js';
import { clamp } from '../exact.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { type Column, magnitude, total } from './columns.js';
import { adjustParameters } from './parameter-steps.js';
import type { ColumnChange, Reducer } from './reducer.js';

/**
 * An input with the same lengths and fresh data, none further than `radius` from the simplest value. Parameters may be
 * as large as a sum of that data.
 */
export const resample = (reducer: Reducer, values: Values, random: Random, radius: bigint): Values | undefined => {
  const redraw = (column: Column, limit: bigint): ColumnChange => {
    const [min, max] = column.range;
    const low = BigInt(clamp(-limit, min, max));
    const high = BigInt(clamp(limit, min, max));
    return [column, column.offsets.map(() => random.bigint(low, high))];
  };
  const data = reducer.data(values).map((column) => redraw(column, radius));
  const drawn = data.flatMap(([, offsets]) => offsets);
  const sum = total(drawn.map(magnitude)) + BigInt(drawn.length);
  const parameterRadius = random.pick([radius, 2n * radius, sum, 2n * sum]);
  const parameters = reducer.parameters(values).map((column) => redraw(column, parameterRadius));
  return reducer.withOffsets(values, [...data, ...parameters]);
};

/**
 * `after`, which has lost an element of `before`, with up to three values changed at random to make up for it: set to a
 * bound, drawn afresh, or given what the lost element added to the sum.
 */
export const perturb = (reducer: Reducer, before: Values, after: Values, random: Random): Values | undefined => {
  const columns = reducer.data(after);
  const columnIndex = random.int(0, Math.max(0, columns.length - 1));
  const column = columns[columnIndex];
  if (column === undefined || column.offsets.length === 0) {
    return undefined;
  }
  const [min, max] = column.range;
  const offsets = [...column.offsets];
  const sumBefore = total(itemAt(reducer.data(before), columnIndex).offsets);
  for (let changes = random.int(1, 3); changes > 0; changes--) {
    const index = random.int(0, offsets.length - 1);
    const restoresSum = itemAt(offsets, index) + sumBefore - total(offsets);
    const offset = random.pick([min, max, random.bigint(min, max), restoresSum, restoresSum]);
    offsets[index] = BigInt(clamp(offset, min, max));
  }
  const changed = reducer.withOffsets(after, [[column, offsets]]);
  if (changed === undefined || !random.chance(0.5)) {
    return changed;
  }
  const [firstAdjustment] = adjustParameters(reducer, before, changed);
  return firstAdjustment?.();
};
