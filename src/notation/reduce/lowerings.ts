// Steps that leave smaller values.
import type { Value, Values } from '../values.js';
import { type Column, magnitude } from './columns.js';
import { allChunks, nearerZero } from './ladders.js';
import type { Reducer } from './reducer.js';
import { type Step, settle } from './walk.js';

const MAX_PAIRED = 16;
const MAX_SWAPPED = 30;

const ascending = (a: bigint, b: bigint): number => Number(a > b) - Number(a < b);

/** Keeps order, ties and signs, and nothing else. */
const ranking = (offsets: readonly bigint[]): ((offset: bigint) => bigint) => {
  const sorted = [...new Set(offsets)].sort(ascending);
  const negatives = sorted.filter((offset) => offset < 0n).length;
  const ranks = new Map(sorted.map((offset, index) => [offset, BigInt(index - negatives)]));
  return (offset) => ranks.get(offset)!;
};

/** Changes that keep the values of some columns in proportion or in order. */
function* changesFor(offsets: readonly bigint[]): Generator<(offset: bigint) => bigint> {
  yield () => 0n;
  yield ranking(offsets);
  const largest = offsets.map(magnitude).sort(ascending).at(-1) ?? 0n;
  for (const top of nearerZero(largest)) {
    yield (offset) => (offset * top) / largest;
    if (top > largest / 2n) {
      break;
    }
  }
  const nearest = offsets.reduce((least, offset) => (magnitude(offset) < magnitude(least) ? offset : least), largest);
  for (const rest of [...nearerZero(nearest)].slice(0, 6)) {
    yield (offset) => offset - nearest + rest;
  }
}

/** Lowers everything at once, then all the data, then each name. */
export function* lowerTogether(reducer: Reducer, values: Values): Generator<Step> {
  const data = reducer.data(values);
  for (const columns of [[...data, ...reducer.free(values)], data, ...data.map((column) => [column])]) {
    for (const change of changesFor(columns.flatMap(({ offsets }) => offsets))) {
      yield () =>
        reducer.put(
          values,
          columns.map((column) => [column, column.offsets.map(change)]),
        );
    }
  }
}

/** Each permutation inside `value`, with a way to put another in its place. */
function* permutationsIn(
  value: Value[],
  put: (value: Value[]) => Values,
): Generator<[Value[], (value: Value[]) => Values]> {
  if (!Array.isArray(value[0])) {
    yield [value, put];
    return;
  }
  for (const [round, inner] of value.entries()) {
    yield* permutationsIn(inner as Value[], (other) => put(value.with(round, other)));
  }
}

function* sortPermutations(reducer: Reducer, values: Values): Generator<Step> {
  for (const { field } of reducer.layouts.filter((layout) => layout.kind === 'permutation')) {
    for (const [items, put] of permutationsIn(values[field.name] as Value[], (value) => ({
      ...values,
      [field.name]: value,
    }))) {
      for (const { start, size } of allChunks(items.length, items.length)) {
        const sorted = (): Value[] => items.slice(start, start + size).sort((a, b) => Number(a) - Number(b));
        yield () =>
          settle(reducer.notation, put([...items.slice(0, start), ...sorted(), ...items.slice(start + size)]));
      }
      for (let place = 0; place < Math.min(items.length, MAX_SWAPPED); place++) {
        yield () =>
          settle(reducer.notation, put(items.with(items.indexOf(place + 1), items[place]!).with(place, place + 1)));
      }
    }
  }
}

/** Clears chunks of each name, then lowers its values one by one. */
export function* lowerEach(reducer: Reducer, values: Values): Generator<Step> {
  yield* sortPermutations(reducer, values);
  for (const column of [...reducer.data(values), ...reducer.free(values)]) {
    const { offsets } = column;
    for (const { start, size } of allChunks(offsets.length, offsets.length)) {
      if (offsets.slice(start, start + size).some(Boolean)) {
        yield () => reducer.put(values, [[column, [...offsets].fill(0n, start, start + size)]]);
      }
    }
    for (const [index, offset] of offsets.entries()) {
      for (const lower of nearerZero(offset)) {
        yield () => reducer.put(values, [[column, offsets.with(index, lower)]]);
      }
    }
  }
}

/** Lowers two values by the same amount, which keeps their difference or, with opposite signs, their sum. */
export function* lowerPairs(reducer: Reducer, values: Values): Generator<Step> {
  const columns = [...reducer.data(values), ...reducer.free(values)];
  const cells = columns.flatMap((column) =>
    column.offsets.flatMap((offset, index) => (offset === 0n ? [] : [{ column, index, offset }])),
  );
  const pairs =
    cells.length > MAX_PAIRED
      ? []
      : cells.flatMap((cell, place) => cells.slice(place + 1).map((other) => [cell, other]));
  for (const pair of pairs) {
    const room = pair.map(({ offset }) => magnitude(offset)).sort(ascending)[0]!;
    for (const amount of new Set([room, room / 2n, room / 16n, 1n].filter(Boolean))) {
      const lowered = (column: Column): bigint[] =>
        column.offsets.map((offset, index) =>
          pair.some((cell) => cell.column === column && cell.index === index)
            ? offset - (offset < 0n ? -amount : amount)
            : offset,
        );
      yield () =>
        reducer.put(
          values,
          columns.map((column) => [column, lowered(column)]),
        );
    }
  }
}
