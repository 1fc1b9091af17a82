// Lowers a count and keeps the input consistent: shortens every array, string and repeat of that length, and shifts
// every number that is an index into them.
import { required } from '../../support/required.js';
import { unlessInvalid } from '../errors.js';
import { type Int, sameTypeAs, subtract } from '../exact.js';
import { type Expression, type Field, getArray, getValue } from '../field.js';
import { flatten, type IntegerLayout, isRepeat, isRoundNumber, type Layout } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Values } from '../values.js';
import { deleteVertices } from './delete-vertices.js';
import { arraysOf, restoreBounds } from './restore.js';
import type { Chunk } from './shrink-order.js';
import { isWithin, mapItems, rewrite } from './walk.js';

/** One occurrence of a count in an input: `n` in the second test case, say. */
export interface CountOccurrence {
  field: Field;
  /** The round of each repeat around the occurrence, outermost first. */
  rounds: readonly number[];
  count: number;
  /** How far the count is above its lower bound. */
  maxDeleted: number;
}

export interface Deletion extends Chunk {
  /** Where to delete in every sequence after the first. By default, at `start` too. */
  laterStart?: number;
  /** Leave indexes as they are, and drop the edges of a deleted vertex instead of merging it into a neighbour. */
  keepIndexes?: boolean;
}

/** A layout's own array length, repeat count, number of vertices and exact string length, where it has them. */
export const lengthsOf = (layout: Layout): Expression[] => {
  const lengths = [...(layout.shrink?.lengths ?? [])];
  if (isRepeat(layout)) {
    return [...lengths, layout.count, ...(layout.kind === 'edges' ? [layout.vertices] : [])];
  }
  if (layout.length !== undefined) {
    lengths.push(layout.length);
  }
  if (layout.kind === 'string' && layout.field.low === layout.field.high) {
    lengths.push(layout.field.high);
  }
  return lengths;
};

export const isSizedBy = (layout: Layout, count: Field): boolean =>
  lengthsOf(layout).some(({ uses }) => uses.includes(count));

/** Whether the layout's numbers may be indexes into sequences of this count, as in `l:1..n`, or `p:1..i` in round `i`. */
export const isBoundedBy = (layout: Layout, count: Field): boolean =>
  layout.kind === 'integer' &&
  layout.field.high.uses.some((used) => used === count || (isRoundNumber(used) && used.high.uses.includes(count)));

/** Keeps `length` items. Where one step of the count is worth several items, as in `2*n`, the start scales too. */
const shortenTo = <Item>(items: readonly Item[], length: number, { start, size }: Chunk): Item[] => {
  const lost = Math.max(0, items.length - length);
  return items.toSpliced(Math.min(Math.floor((start * lost) / size), items.length - lost), lost);
};

/** The permutation that has the same order as `items`. */
const toPermutation = (items: readonly number[], first: number): number[] => {
  const ranks = new Map(items.toSorted((a, b) => a - b).map((item, index) => [item, first + index]));
  return items.map((item) => required(ranks.get(item), 'a rank'));
};

const shiftIndexes = ({ field }: IntegerLayout, scope: Values, { start, size }: Chunk): void => {
  const countsFromOne = field.range.min >= 1;
  const first = countsFromOne ? start + 1 : start;
  scope[field.name] = mapItems<Int>(getValue(scope, field), (item) => {
    const shifted = item >= first + size ? subtract(item, size) : first;
    return item < first ? item : sameTypeAs(item, shifted);
  });
};

/** Shortens one layout to fit `count`, which `scope` already holds lowered. */
const shortenLayout = (layout: Layout, scope: Values, count: Field, deletion: Deletion): void => {
  if (layout.kind === 'edges' && layout.vertices.uses.includes(count)) {
    deleteVertices(layout, scope, deletion, !deletion.keepIndexes);
    return;
  }
  const newLength = (length: Expression): number => Math.max(0, Number(length.evaluate(scope)));
  const arrayLength = isRepeat(layout) ? layout.count : layout.length;
  if (arrayLength?.uses.includes(count)) {
    const length = newLength(arrayLength);
    for (const field of arraysOf(layout)) {
      const items = shortenTo(getArray(scope, field), length, deletion);
      scope[field.name] =
        layout.kind === 'permutation' ? toPermutation(items as number[], Number(field.range.min)) : items;
    }
  }
  if (layout.kind === 'string' && layout.field.high.uses.includes(count)) {
    const { field } = layout;
    const length = newLength(field.high);
    const shorten = (text: string): string => shortenTo([...text], length, deletion).join('');
    scope[field.name] = mapItems(getValue(scope, field), shorten);
  }
};

/** `counts` are all the fields that lengths depend on. Those are never shifted as indexes. */
export const deleteElements = (
  notation: Notation,
  counts: ReadonlySet<Field>,
  values: Values,
  occurrence: CountOccurrence,
  deletion: Deletion,
): Values | undefined => {
  const { field } = occurrence;
  let start = deletion.start;
  const done = new Set<Layout>();
  const edited = unlessInvalid(() =>
    rewrite(notation, values, (layout, scope, rounds) => {
      if (!isWithin(rounds, occurrence.rounds) || done.has(layout)) {
        return;
      }
      if (layout.shrink?.deleteElements !== undefined && isSizedBy(layout, field)) {
        layout.shrink.deleteElements(scope, { ...deletion, count: field, start });
        start = deletion.laterStart ?? deletion.start;
        for (const inner of isRepeat(layout) ? flatten(layout.body) : []) {
          done.add(inner);
        }
        return;
      }
      if (layout.kind === 'integer' && layout.field === field) {
        scope[field.name] = sameTypeAs(scope[field.name], occurrence.count - deletion.size);
        return;
      }
      if (isSizedBy(layout, field) || layout.kind === 'string') {
        shortenLayout(layout, scope, field, { ...deletion, start });
        start = deletion.laterStart ?? deletion.start;
      }
      if (
        layout.kind === 'integer' &&
        isBoundedBy(layout, field) &&
        !counts.has(layout.field) &&
        !deletion.keepIndexes
      ) {
        shiftIndexes(layout, scope, deletion);
      }
    }),
  );
  return edited && restoreBounds(notation, edited);
};
