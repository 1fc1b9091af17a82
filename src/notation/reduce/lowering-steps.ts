// Steps that keep an input's lengths and make its values simpler.
import { required } from '../../support/required.js';
import { compare, greatest, type Int, least } from '../exact.js';
import { getArray } from '../field.js';
import type { PermutationLayout } from '../layout.js';
import type { Values } from '../values.js';
import { type Column, magnitude } from './columns.js';
import { findPlaces } from './places.js';
import type { ColumnChange, Reducer, Step } from './reducer.js';
import { allChunks, nearerZero } from './shrink-order.js';

/** With more non-zero values than this, there are too many pairs to try. */
const MAX_PAIRED_VALUES = 16;
const MAX_SWAPS = 30;
const MAX_SHIFTS = 6;

type Mapping = (offset: bigint) => bigint;

/** Coordinate compression: keeps order, ties and signs, and nothing else. */
const compress = (offsets: readonly bigint[]): Mapping => {
  const sorted = [...new Set(offsets)].sort(compare);
  const negatives = sorted.filter((offset) => offset < 0n).length;
  const ranks = new Map(sorted.map((offset, index) => [offset, BigInt(index - negatives)]));
  return (offset) => required(ranks.get(offset), 'a rank');
};

/** Ways to lower all of `offsets` at once: clear them, compress them, scale them down, or shift them toward zero. */
function* mappingsFor(offsets: readonly bigint[]): Generator<Mapping> {
  yield () => 0n;
  yield compress(offsets);
  const largest = BigInt(offsets.map(magnitude).reduce((most: Int, size) => greatest(most, size), 0));
  for (const newLargest of nearerZero(largest)) {
    yield (offset) => (offset * newLargest) / largest;
    if (newLargest > largest / 2n) {
      break;
    }
  }
  const nearest = offsets.reduce(
    (best, offset) => (magnitude(offset) < magnitude(best) ? offset : best),
    offsets[0] ?? 0n,
  );
  for (const newNearest of [...nearerZero(nearest)].slice(0, MAX_SHIFTS)) {
    yield (offset) => offset - nearest + newNearest;
  }
}

/** Lowers everything at once, then all the data, then each field. */
export function* lowerTogether(reducer: Reducer, values: Values): Generator<Step> {
  const data = reducer.data(values);
  for (const columns of [[...data, ...reducer.parameters(values)], data, ...data.map((column) => [column])]) {
    for (const mapping of mappingsFor(columns.flatMap(({ offsets }) => offsets))) {
      const lower = (column: Column): ColumnChange => [column, column.offsets.map(mapping)];
      yield () => reducer.withOffsets(values, columns.map(lower));
    }
  }
}

/** Ways to bring a permutation nearer to the sorted one. */
function* sortParts({ field }: PermutationLayout, items: readonly number[]): Generator<() => number[]> {
  for (const { start, size } of allChunks(items.length, items.length)) {
    const end = start + size;
    yield () => [...items.slice(0, start), ...items.slice(start, end).sort(compare), ...items.slice(end)];
  }
  for (const [index, item] of items.slice(0, MAX_SWAPS).entries()) {
    const wanted = Number(field.range.min) + index;
    yield () => items.with(items.indexOf(wanted), item).with(index, wanted);
  }
}

/** Takes the steps of the kinds that have their own. */
export function* simplifyStructures({ notation, layouts }: Reducer, values: Values): Generator<Step> {
  const structured = layouts.filter(({ shrink }) => shrink?.simplify !== undefined);
  for (const { layout, scope, replace } of findPlaces(notation, values, structured)) {
    for (const changes of layout.shrink?.simplify?.(scope) ?? []) {
      yield () => replace(changes);
    }
  }
}

/** Sorts parts of permutations. Then clears chunks of each other field, and lowers its values one by one. */
export function* lowerEach(reducer: Reducer, values: Values): Generator<Step> {
  const permutations = reducer.layouts.filter((layout) => layout.kind === 'permutation');
  for (const { layout, scope, replace } of findPlaces(reducer.notation, values, permutations)) {
    for (const sort of sortParts(layout, getArray(scope, layout.field) as number[])) {
      yield () => replace({ [layout.field.name]: sort() });
    }
  }
  for (const column of [...reducer.data(values), ...reducer.parameters(values)]) {
    const { offsets } = column;
    for (const { start, size } of allChunks(offsets.length, offsets.length)) {
      if (offsets.slice(start, start + size).some(Boolean)) {
        yield () => reducer.withOffsets(values, [[column, [...offsets].fill(0n, start, start + size)]]);
      }
    }
    for (const [index, offset] of offsets.entries()) {
      for (const lower of nearerZero(offset)) {
        yield () => reducer.withOffsets(values, [[column, offsets.with(index, lower)]]);
      }
    }
  }
}

interface Cell {
  column: Column;
  index: number;
  offset: bigint;
}

/** Moves those of `cells` that are in `column` toward zero by `amount`. */
const lowerCells = (column: Column, cells: readonly Cell[], amount: bigint): ColumnChange => {
  const offsets = [...column.offsets];
  for (const { index, offset } of cells.filter((cell) => cell.column === column)) {
    offsets[index] = offset < 0n ? offset + amount : offset - amount;
  }
  return [column, offsets];
};

/** Lowers two values by the same amount, which keeps their difference or, with opposite signs, their sum. */
export function* lowerPairs(reducer: Reducer, values: Values): Generator<Step> {
  const columns = [...reducer.data(values), ...reducer.parameters(values)];
  const cells = columns
    .flatMap((column) => column.offsets.map((offset, index): Cell => ({ column, index, offset })))
    .filter(({ offset }) => offset !== 0n);
  if (cells.length > MAX_PAIRED_VALUES) {
    return;
  }
  for (const [index, first] of cells.entries()) {
    for (const second of cells.slice(index + 1)) {
      const maxAmount = BigInt(least(magnitude(first.offset), magnitude(second.offset)));
      for (const amount of new Set([maxAmount, maxAmount / 2n, maxAmount / 16n, 1n].filter(Boolean))) {
        const lower = (column: Column): ColumnChange => lowerCells(column, [first, second], amount);
        yield () => reducer.withOffsets(values, columns.map(lower));
      }
    }
  }
}

/** Lowers all the occurrences of one value at once, such as a key that is added, looked up and removed. */
export function* lowerEqual(reducer: Reducer, values: Values): Generator<Step> {
  const columns = reducer.data(values);
  const numbers = columns.flatMap(({ offsets, simplest }) => offsets.map((offset) => offset + simplest));
  const seen = new Set<bigint>();
  const repeated = new Set<bigint>();
  for (const number of numbers) {
    (seen.has(number) ? repeated : seen).add(number);
  }
  for (const number of repeated.size > MAX_PAIRED_VALUES ? [] : repeated) {
    for (const lower of nearerZero(number)) {
      const change = (column: Column): ColumnChange => [
        column,
        column.offsets.map((offset) => (offset + column.simplest === number ? lower - column.simplest : offset)),
      ];
      yield () => reducer.withOffsets(values, columns.map(change));
    }
  }
}
