// A target or a threshold often has to move with the data, or the failure is lost.
import { clamp } from '../exact.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { type Column, magnitude, total } from './columns.js';
import type { Reducer } from './reducer.js';
import type { Step } from './walk.js';

const MAX_MULTIPLE = 4;

/** The free fields that stand once in this input. */
export const targetsOf = (reducer: Reducer, values: Values): Column[] =>
  reducer
    .free(values)
    .filter(({ offsets }) => offsets.length === 1)
    .slice(0, 2);

/** `after`, with a free field moved by as much as a name's sum moved since `before`, or by a small multiple of that. */
export function* followData(reducer: Reducer, before: Values, after: Values): Generator<Step> {
  const sums = reducer.data(before).map(({ offsets }) => total(offsets));
  const columns = reducer.data(after);
  const changes = columns.map(({ offsets }, index) => total(offsets) - sums[index]!);
  const most = Math.min(MAX_MULTIPLE, ...columns.map(({ offsets }) => offsets.length));
  const multiples = [1, -1, ...Array.from({ length: Math.max(0, most - 1) }, (_, index) => index + 2)].map(BigInt);
  const moves = new Set([
    total(changes),
    ...multiples.flatMap((multiple) => changes.map((change) => multiple * change)),
    -1n,
    1n,
  ]);
  for (const column of targetsOf(reducer, after)) {
    for (const move of [...moves].filter(Boolean)) {
      yield () => reducer.put(after, [[column, [column.offsets[0]! + move]]]);
    }
  }
}

/** The same shape with fresh values, none further than `radius` from the simplest. A free field ranges as a sum could. */
export const resample = (reducer: Reducer, values: Values, random: Random, radius: bigint): Values | undefined => {
  const draw = ({ offsets, range: [min, max] }: Column, reach: bigint): bigint[] =>
    offsets.map(() => random.bigint(BigInt(clamp(-reach, min, max)), BigInt(clamp(reach, min, max))));
  const data = reducer.data(values).map((column) => [column, draw(column, radius)] as const);
  const cells = data.flatMap(([, offsets]) => offsets);
  const sum = total(cells.map(magnitude)) + BigInt(cells.length);
  const reach = random.pick([radius, 2n * radius, sum, 2n * sum]);
  return reducer.put(values, [
    ...data,
    ...reducer.free(values).map((column) => [column, draw(column, reach)] as const),
  ]);
};

/**
 * `after`, which has lost an element of `before`, with a value or two changed at random to make up for it: pushed to a
 * bound, drawn afresh, or given what the lost element added to the sum.
 */
export const perturb = (reducer: Reducer, before: Values, after: Values, random: Random): Values | undefined => {
  const columns = reducer.data(after);
  const index = random.int(0, Math.max(0, columns.length - 1));
  const column = columns[index];
  if (column === undefined || column.offsets.length === 0) {
    return undefined;
  }
  const [min, max] = column.range;
  const offsets = [...column.offsets];
  const sum = total(reducer.data(before)[index]!.offsets);
  for (let changes = random.int(1, 3); changes > 0; changes--) {
    const place = random.int(0, offsets.length - 1);
    const restoring = offsets[place]! + sum - total(offsets);
    offsets[place] = BigInt(clamp(random.pick([min, max, random.bigint(min, max), restoring, restoring]), min, max));
  }
  const changed = reducer.put(after, [[column, offsets]]);
  return changed && random.chance(0.5) ? [...followData(reducer, before, changed)][0]?.() : changed;
};
