// Steps that leave fewer elements.
import type { Values } from '../values.js';
import { leavesOf, mapLeaves } from './columns.js';
import { applyCut, type Cut, type Dimension, extentsOf } from './cut.js';
import { allChunks, type Chunk, endChunks } from './ladders.js';
import type { Reducer } from './reducer.js';
import { type Step, settle } from './walk.js';

type Chunks = (length: number, most: number) => Iterable<Chunk>;

const MAX_CROSSED = 12;

const cutting =
  ({ notation, counts }: Reducer, values: Values, dimension: Dimension, cut: Cut): Step =>
  () =>
    applyCut(notation, counts, values, dimension, cut);

/** Characters of strings whose length no count announces. */
function* textCuts(reducer: Reducer, values: Values, chunks: Chunks): Generator<Step> {
  for (const { field } of reducer.layouts
    .filter((layout) => layout.kind === 'string')
    .filter(({ field }) => field.low !== field.high)) {
    const value = values[field.name]!;
    for (const [index, text] of leavesOf(value).entries()) {
      const letters = [...(text as string)];
      for (const { start, size } of chunks(letters.length, letters.length - Math.max(0, Number(field.low.range.min)))) {
        yield () => {
          let next = 0;
          const shorter = mapLeaves(value, (other) =>
            next++ === index ? letters.toSpliced(start, size).join('') : other,
          );
          return settle(reducer.notation, { ...values, [field.name]: shorter });
        };
      }
    }
  }
}

function* cuts(reducer: Reducer, values: Values, chunks: Chunks): Generator<Step> {
  for (const dimension of reducer.dimensions(values)) {
    const isPointedInto = reducer.layouts.some(
      (layout) => layout.kind === 'integer' && layout.field.high.uses.includes(dimension.field),
    );
    for (const chunk of chunks(dimension.count, dimension.spare)) {
      yield cutting(reducer, values, dimension, chunk);
      if (isPointedInto) {
        yield cutting(reducer, values, dimension, { ...chunk, plain: true });
      }
    }
  }
  yield* textCuts(reducer, values, chunks);
}

export const cutEnds = (reducer: Reducer, values: Values): Iterable<Step> => cuts(reducer, values, endChunks);

/** Every chunk; then, where short sequences share a count, one element from different places in each. */
export function* cutAnywhere(reducer: Reducer, values: Values): Generator<Step> {
  yield* cuts(reducer, values, allChunks);
  for (const dimension of reducer.dimensions(values).filter(({ count, spare }) => count <= MAX_CROSSED && spare > 0)) {
    const sharing = reducer.layouts.filter((layout) =>
      extentsOf(layout).some(({ uses }) => uses.includes(dimension.field)),
    );
    for (let pair = 0; sharing.length > 1 && pair < dimension.count ** 2; pair++) {
      yield cutting(reducer, values, dimension, {
        start: Math.floor(pair / dimension.count),
        laterStart: pair % dimension.count,
        size: 1,
      });
    }
  }
}
