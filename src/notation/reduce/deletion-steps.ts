// Steps that leave an input with fewer elements.
import { getValue } from '../field.js';
import type { Values } from '../values.js';
import { leavesOf } from './columns.js';
import { type CountOccurrence, type Deletion, deleteElements, isBoundedBy, isSizedBy } from './delete-elements.js';
import { findPlaces } from './places.js';
import type { Reducer, Step } from './reducer.js';
import { allChunks, type ChunkOrder, endChunks } from './shrink-order.js';

/** Sequences that share a count up to this size also get every pair of positions tried. */
const MAX_PAIRED_COUNT = 12;
/** In a sequence up to this long, every two elements are also deleted together. */
const MAX_COUNT_FOR_TWO = 24;

const deletionStep =
  ({ notation, counts }: Reducer, values: Values, occurrence: CountOccurrence, deletion: Deletion): Step =>
  () =>
    deleteElements(notation, counts, values, occurrence, deletion);

/** Deletes characters from strings whose length is a range, and so is given by no count. */
function* deleteCharacters({ notation, layouts }: Reducer, values: Values, chunks: ChunkOrder): Generator<Step> {
  const strings = layouts.filter((layout) => layout.kind === 'string').filter(({ field }) => field.low !== field.high);
  for (const { layout, scope, replace } of findPlaces(notation, values, strings)) {
    const { field } = layout;
    const value = getValue(scope, field);
    const minLength = Math.max(0, Number(field.low.range.min));
    for (const [index, text] of leavesOf(value).entries()) {
      const letters = [...(text as string)];
      for (const { start, size } of chunks(letters.length, letters.length - minLength)) {
        yield () => {
          const shorter = letters.toSpliced(start, size).join('');
          return replace({ [field.name]: Array.isArray(value) ? value.with(index, shorter) : shorter });
        };
      }
    }
  }
}

function* deleteChunks(
  reducer: Reducer,
  values: Values,
  occurrence: CountOccurrence,
  chunks: ChunkOrder,
): Generator<Step> {
  const hasIndexes = reducer.layouts.some((layout) => isBoundedBy(layout, occurrence.field));
  for (const chunk of chunks(occurrence.count, occurrence.maxDeleted)) {
    yield deletionStep(reducer, values, occurrence, chunk);
    if (hasIndexes) {
      yield deletionStep(reducer, values, occurrence, { ...chunk, keepIndexes: true });
    }
  }
}

function* inTurn<Item>(sources: readonly Iterator<Item>[]): Generator<Item> {
  const queue = [...sources];
  // The loop also visits what is pushed during it.
  for (const source of queue) {
    const next = source.next();
    if (!next.done) {
      yield next.value;
      queue.push(source);
    }
  }
}

/** The counts of one test case take turns, since an array may be unable to shrink while many queries refer to it. */
export function* deleteFromEnds(reducer: Reducer, values: Values): Generator<Step> {
  const byCase = new Map<string, CountOccurrence[]>();
  for (const occurrence of reducer.findCounts(values)) {
    const key = occurrence.rounds.join();
    byCase.set(key, [...(byCase.get(key) ?? []), occurrence]);
  }
  for (const occurrences of byCase.values()) {
    yield* inTurn(occurrences.map((occurrence) => deleteChunks(reducer, values, occurrence, endChunks)));
  }
  yield* deleteCharacters(reducer, values, endChunks);
}

/** Deletes every chunk. Then, where short sequences share a count, one element from a different position in each. */
export function* deleteAnywhere(reducer: Reducer, values: Values): Generator<Step> {
  for (const occurrence of reducer.findCounts(values)) {
    yield* deleteChunks(reducer, values, occurrence, allChunks);
  }
  yield* deleteCharacters(reducer, values, allChunks);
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

/** Deletes two elements that are apart, since a query that adds something can often go only with the one that removes it. */
export function* deletePairs(reducer: Reducer, values: Values): Generator<Step> {
  const { notation, counts } = reducer;
  for (const occurrence of reducer.findCounts(values)) {
    const { count, maxDeleted } = occurrence;
    if (maxDeleted < 2 || count > MAX_COUNT_FOR_TWO) {
      continue;
    }
    for (let second = count - 1; second >= 2; second--) {
      for (let first = second - 2; first >= 0; first--) {
        yield () => {
          const shorter = deleteElements(notation, counts, values, occurrence, { start: second, size: 1 });
          const lowered = { ...occurrence, count: count - 1 };
          return shorter && deleteElements(notation, counts, shorter, lowered, { start: first, size: 1 });
        };
      }
    }
  }
}
