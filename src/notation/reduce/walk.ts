// Edits an input while visiting its fields in reading order, one round of each repeat at a time.
import { itemAt } from '../../support/required.js';
import { unlessInvalid } from '../errors.js';
import { clamp, compare, greatest, type Int, least, sameTypeAs } from '../exact.js';
import { getArray, getValue } from '../field.js';
import { type IntegerLayout, isRepeat, type Layout } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Value, Values } from '../values.js';

/**
 * `scope` holds each field's value in the current round, and the visitor may replace those of `layout`. `rounds` is the
 * current round of each enclosing repeat, outermost first.
 */
type Visitor = (layout: Layout, scope: Values, rounds: readonly number[]) => void;

const walk = (layouts: readonly Layout[], scope: Values, rounds: readonly number[], visit: Visitor): void => {
  for (const layout of layouts) {
    visit(layout, scope, rounds);
    if (!isRepeat(layout)) {
      continue;
    }
    const columns = layout.fields.map((field) => ({ field, items: [...getArray(scope, field)] }));
    const roundCount = itemAt(columns, 0).items.length;
    for (let round = 0; round < roundCount; round++) {
      for (const { field, items } of columns) {
        scope[field.name] = itemAt(items, round);
      }
      walk(layout.body, scope, [...rounds, round], visit);
      for (const { field, items } of columns) {
        items[round] = getValue(scope, field);
      }
    }
    for (const { field, items } of columns) {
      scope[field.name] = items;
    }
  }
};

/** A copy of `values` with the edits that `visit` makes. */
export const rewrite = (notation: Notation, values: Values, visit: Visitor): Values => {
  const scope = { ...values };
  walk(notation.body.layout, scope, [], visit);
  return scope;
};

/** Changes a single value, or each item of an array. */
export const mapItems = <Item extends Value>(value: Value, change: (item: Item) => Value): Value =>
  Array.isArray(value) ? value.map((item) => change(item as Item)) : change(value as Item);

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

/** Brings each integer back within bounds that an edit moved, and sorts what must be sorted. */
export const restoreBounds = (notation: Notation, values: Values): Values | undefined =>
  unlessInvalid(() =>
    rewrite(notation, values, (layout, scope) => {
      if (layout.kind === 'integer') {
        clampAndSort(layout, scope);
      }
    }),
  );
