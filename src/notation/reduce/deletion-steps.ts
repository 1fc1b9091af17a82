// Steps that leave an input with fewer elements.
import { getValue } from '../field.js';
import type { Values } from '../values.js';
import { leavesOf, mapLeaves } from './columns.js';
import { type CountOccurrence, type Deletion, deleteElements, isBoundedBy, isSizedBy } from './delete-elements.js';
import type { Reducer, Step } from './reducer.js';
import { allChunks, type ChunkOrder, endChunks } from './shrink-order.js';
import { restoreBounds } from './walk.js';

/** Sequences that share a count up to this size also get every pair of positions tried. */
const MAX_PAIRED_COUNT = 12;

const deletionStep =
  ({ notation, counts }: Reducer, values: Values, occurrence: CountOccurrence, deletion: Deletion): Step =>
  () =>
    deleteElements(notation, counts, values, occurrence, deletion);

/** Deletes characters from strings whose length is a range, and so is given by no count. */
function* deleteCharacters(reducer: Reducer, values: Values, chunks: ChunkOrder): Generator<Step> {
  for (const layout of reducer.layouts) {
    if (layout.kind !== 'string' || layout.field.low === layout.field.high) {
      continue;
    }
    const { field } = layout;
    const value = getValue(values, field);
    const minLength = Math.max(0, Number(field.low.range.min));
    for (const [index, text] of leavesOf(value).entries()) {
      const letters = [...(text as string)];
      for (const { start, size } of chunks(letters.length, letters.length - minLength)) {
        yield () => {
          let next = 0;
          const shorter = mapLeaves(value, (other) =>
            next++ === index ? letters.toSpliced(start, size).join('') : other,
          );
          return restoreBounds(reducer.notation, { ...values, [field.name]: shorter });
        };
      }
    }
  }
}

function* deleteChunks(reducer: Reducer, values: Values, chunks: ChunkOrder): Generator<Step> {
  for (const occurrence of reducer.findCounts(values)) {
    const hasIndexes = reducer.layouts.some((layout) => isBoundedBy(layout, occurrence.field));
    for (const chunk of chunks(occurrence.count, occurrence.maxDeleted)) {
      yield deletionStep(reducer, values, occurrence, chunk);
      if (hasIndexes) {
        yield deletionStep(reducer, values, occurrence, { ...chunk, keepIndexes: true });
      }
    }
  }
  yield* deleteCharacters(reducer, values, chunks);
}

export const deleteFromEnds = (reducer: Reducer, values: Values): Iterable<Step> =>
  deleteChunks(reducer, values, endChunks);

/** Deletes every chunk. Then, where short sequences share a count, one element from a different position in each. */
export function* deleteAnywhere(reducer: Reducer, values: Values): Generator<Step> {
  yield* deleteChunks(reducer, values, allChunks);
  for (const occurrence of reducer.findCounts(values)) {
    const { field, count, maxDeleted } = occurrence;
    const isShared = reducer.layouts.filter((layout) => isSizedBy(layout, field)).length > 1;
    if (!isShared || count > MAX_PAIRED_COUNT || maxDeleted <= 0) {
      continue;
    }
    for (let start = 0; start < count; start++) {
      for (let laterStart = 0; laterStart < count; laterStart++) {
        yield deletionStep(reducer, values, occurrence, { start, laterStart, size: 1 });
      }
    }
  }
}
