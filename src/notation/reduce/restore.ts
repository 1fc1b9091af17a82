// Makes an edited input fit its notation again, where small changes can.
import { unlessInvalid } from '../errors.js';
import { clamp, compare, greatest, type Int, least, sameTypeAs } from '../exact.js';
import { type Field, getArray, getValue } from '../field.js';
import { type IntegerLayout, isRepeat, type Layout } from '../layout.js';
import { evaluateLength } from '../length.js';
import type { Notation } from '../notation.js';
import { sortRounds } from '../parts/round-order.js';
import type { Values } from '../values.js';
import { mapItems, rewrite } from './walk.js';

/** The fields whose values are arrays of the layout's own length or count. */
export const arraysOf = (layout: Layout): readonly Field[] => (isRepeat(layout) ? layout.fields : [layout.field]);

/** A length shrinks without a deletion if its count is brought within bounds, or depends on the round's number. */
const truncate = (layout: Layout, scope: Values): void => {
  const length = isRepeat(layout) ? layout.count : layout.length;
  if (length === undefined) {
    return;
  }
  const count = evaluateLength(length, scope);
  for (const field of arraysOf(layout)) {
    const items = getArray(scope, field);
    if (items.length > count) {
      scope[field.name] = items.slice(0, count);
    }
  }
};

const clampAndSort = ({ field, sorted }: IntegerLayout, scope: Values): void => {
  const value = getValue(scope, field);
  if (Array.isArray(value) && value.length === 0) {
    return;
  }
  const low = greatest(field.low.evaluate(scope), field.range.min);
  const high = least(field.high.evaluate(scope), field.range.max);
  const clamped = mapItems<Int>(value, (item) => sameTypeAs(item, clamp(item, low, high)));
  scope[field.name] = sorted && Array.isArray(clamped) ? (clamped as Int[]).sort(compare) : clamped;
};

const fitBounds = (layout: Layout, scope: Values): void => {
  truncate(layout, scope);
  if (layout.kind === 'integer') {
    clampAndSort(layout, scope);
  }
};

const fitStructure = (layout: Layout, scope: Values): void => {
  if (layout.kind === 'repeat' && layout.sortedBy !== undefined) {
    sortRounds(layout.fields, layout.sortedBy, scope);
  }
  layout.shrink?.restore?.(scope);
};

/** Brings lengths and integers back within bounds that an edit moved, sorts what must be, and lets each kind do so. */
export const restoreBounds = (notation: Notation, values: Values): Values | undefined =>
  unlessInvalid(() => rewrite(notation, values, fitBounds, fitStructure));
