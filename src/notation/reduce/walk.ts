// Edits an input while visiting its fields in reading order, one round of each repeat at a time.
import { itemAt } from '../../support/required.js';
import { getArray, getValue } from '../field.js';
import { type EdgesLayout, isPresent, isRepeat, type Layout, type RepeatLayout } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Value, Values } from '../values.js';

/**
 * `scope` holds each field's value in the current round, and the visitor may replace those of `layout`. `rounds` is the
 * current round of each enclosing repeat, outermost first.
 */
type Visitor = (layout: Layout, scope: Values, rounds: readonly number[]) => void;

interface Visitors {
  /** Runs before a repeat's rounds. */
  enter: Visitor;
  /** Runs after a repeat's rounds. */
  leave: Visitor | undefined;
}

const walkRounds = (
  { fields, body, position }: RepeatLayout | EdgesLayout,
  scope: Values,
  rounds: readonly number[],
  visitors: Visitors,
): void => {
  const columns = fields.map((field) => ({ field, items: [...getArray(scope, field)] }));
  const roundCount = columns[0]?.items.length ?? 0;
  for (let round = 0; round < roundCount; round++) {
    for (const { field, items } of columns) {
      scope[field.name] = itemAt(items, round);
    }
    if (position !== undefined) {
      scope[position.name] = round + 1;
    }
    walk(body, scope, [...rounds, round], visitors);
    for (const { field, items } of columns) {
      items[round] = getValue(scope, field);
    }
  }
  if (position !== undefined) {
    delete scope[position.name];
  }
  for (const { field, items } of columns) {
    scope[field.name] = items;
  }
};

const walk = (layouts: readonly Layout[], scope: Values, rounds: readonly number[], visitors: Visitors): void => {
  for (const layout of layouts) {
    if (!isPresent(layout, scope)) {
      continue;
    }
    visitors.enter(layout, scope, rounds);
    if (isRepeat(layout)) {
      walkRounds(layout, scope, rounds, visitors);
    }
    visitors.leave?.(layout, scope, rounds);
  }
};

/** A copy of `values` with the edits that `enter` and `leave` make. */
export const rewrite = (notation: Notation, values: Values, enter: Visitor, leave?: Visitor): Values => {
  const scope = { ...values };
  walk(notation.body.layout, scope, [], { enter, leave });
  return scope;
};

/** Whether `rounds` are within the given round of each of the outer repeats. */
export const isWithin = (rounds: readonly number[], outer: readonly number[]): boolean =>
  outer.every((round, depth) => rounds[depth] === round);

/** Changes a single value, or each item of an array. */
export const mapItems = <Item extends Value>(value: Value, change: (item: Item) => Value): Value =>
  Array.isArray(value) ? value.map((item) => change(item as Item)) : change(value as Item);
