// Steps that move a parameter, such as a target sum, along with the data. Changing the data alone often loses the
// failure.
import { itemAt } from '../../support/required.js';
import type { Values } from '../values.js';
import { type Column, total } from './columns.js';
import type { Reducer, Step } from './reducer.js';

const MAX_PARAMETERS = 2;
const MAX_MULTIPLE = 4;

/** The first few parameters that occur only once in this input. */
export const singleParameters = (reducer: Reducer, values: Values): Column[] =>
  reducer
    .parameters(values)
    .filter(({ offsets }) => offsets.length === 1)
    .slice(0, MAX_PARAMETERS);

/** `after`, with a parameter moved as a field's sum or length moved since `before`, or by a small multiple of that. */
export function* adjustParameters(reducer: Reducer, before: Values, after: Values): Generator<Step> {
  const columnsBefore = reducer.data(before).map(({ offsets }) => offsets);
  const columns = reducer.data(after);
  const changes = columns.map(({ offsets }, index) => total(offsets) - total(itemAt(columnsBefore, index)));
  const lengthChanges = columns.map(({ offsets }, index) =>
    BigInt(offsets.length - itemAt(columnsBefore, index).length),
  );
  const maxMultiple = Math.min(MAX_MULTIPLE, ...columns.map(({ offsets }) => offsets.length));
  const multiples = [1n, -1n];
  for (let multiple = 2n; multiple <= maxMultiple; multiple++) {
    multiples.push(multiple);
  }
  const moves = new Set([
    total(changes),
    ...multiples.flatMap((multiple) => changes.map((change) => multiple * change)),
    ...lengthChanges,
    -1n,
    1n,
  ]);
  moves.delete(0n);
  for (const column of singleParameters(reducer, after)) {
    for (const move of moves) {
      yield () => reducer.withOffsets(after, [[column, [itemAt(column.offsets, 0) + move]]]);
    }
  }
}
