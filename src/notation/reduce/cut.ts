// Deletes elements and keeps the rest in step: the count that announced them, every array, string and repeat of that
// length, and every number that points into them.
import { unlessInvalid } from '../errors.js';
import { type Int, subtract } from '../exact.js';
import type { IntegerLayout, Layout } from '../layout.js';
import type { Expression, Field, Notation } from '../notation.js';
import type { Value, Values } from '../values.js';
import { cutVertices } from './cut-vertices.js';
import { isRepeat, like, mapItems, rewrite, settle } from './walk.js';

/** One count in one place: `n` in the second case, say. */
export interface Dimension {
  field: Field;
  rounds: readonly number[];
  count: number;
  /** How many it can lose before it is at its lower bound. */
  spare: number;
}

export interface Cut {
  start: number;
  size: number;
  /** Where to cut every sequence after the first. By default, at `start` too. */
  laterStart?: number;
  /** Leave numbers that are bounded by the count as they are, and drop the edges of a vertex that goes. */
  plain?: boolean;
}

/** The expressions that say how much of a layout there is. */
export const extentsOf = (layout: Layout): Expression[] => {
  if (isRepeat(layout)) {
    return layout.kind === 'edges' ? [layout.count, layout.vertices] : [layout.count];
  }
  const exactText = layout.kind === 'string' && layout.field.low === layout.field.high;
  return [...(layout.length === undefined ? [] : [layout.length]), ...(exactText ? [layout.field.high] : [])];
};

/** Keeps `length` items. Where one step of the count is worth several items, as in `2*n`, the place scales too. */
const without = <Item>(items: readonly Item[], length: number, start: number, size: number): Item[] => {
  const lost = Math.max(0, items.length - length);
  return items.toSpliced(Math.min(Math.floor((start * lost) / size), items.length - lost), lost);
};

const ranksOf = (items: readonly number[]): number[] => {
  const ranks = new Map(items.toSorted((a, b) => a - b).map((item, index) => [item, index + 1]));
  return items.map((item) => ranks.get(item)!);
};

const shiftPointers = ({ field }: IntegerLayout, scope: Values, { start, size }: Cut): void => {
  const first = start + Number(field.range.min >= 1);
  scope[field.name] = mapItems<Int>(scope[field.name]!, (item) => {
    const shifted = item >= first + size ? subtract(item, size) : first;
    return item < first ? item : like(item, shifted);
  });
};

const cutLayout = (layout: Layout, scope: Values, count: Field, start: number, { size, plain }: Cut): void => {
  const lengthOf = (extent: Expression | undefined): number | undefined =>
    extent?.uses.includes(count) ? Math.max(0, Number(extent.evaluate(scope))) : undefined;
  if (layout.kind === 'edges' && layout.vertices.uses.includes(count)) {
    cutVertices(layout, scope, start, size, !plain);
    return;
  }
  const length = lengthOf(isRepeat(layout) ? layout.count : layout.length);
  for (const { name } of length === undefined ? [] : isRepeat(layout) ? layout.fields : [layout.field]) {
    const items = without(scope[name] as Value[], length!, start, size);
    scope[name] = layout.kind === 'permutation' ? ranksOf(items as number[]) : items;
  }
  const characters = layout.kind === 'string' ? lengthOf(layout.field.high) : undefined;
  if (layout.kind === 'string' && characters !== undefined) {
    const { name } = layout.field;
    scope[name] = mapItems<string>(scope[name]!, (text) => without([...text], characters, start, size).join(''));
  }
};

/** `counts` are the fields that any length is made of. */
export const applyCut = (
  notation: Notation,
  counts: ReadonlySet<Field>,
  values: Values,
  dimension: Dimension,
  cut: Cut,
): Values | undefined => {
  const { field } = dimension;
  let sequences = 0;
  const edited = unlessInvalid(() =>
    rewrite(notation, values, (layout, scope, rounds) => {
      if (!dimension.rounds.every((round, depth) => rounds[depth] === round)) {
        return;
      }
      if (layout.kind === 'integer' && layout.field === field) {
        scope[field.name] = like(scope[field.name]!, dimension.count - cut.size);
        return;
      }
      if (extentsOf(layout).some(({ uses }) => uses.includes(field)) || layout.kind === 'string') {
        cutLayout(layout, scope, field, sequences++ === 0 ? cut.start : (cut.laterStart ?? cut.start), cut);
      }
      const points = layout.kind === 'integer' && layout.field.high.uses.includes(field) && !counts.has(layout.field);
      if (points && !cut.plain) {
        shiftPointers(layout, scope, cut);
      }
    }),
  );
  return edited && settle(notation, edited);
};
