import { unlessInvalid } from '../errors.js';
import { clamp, exact, greatest, type Int, least } from '../exact.js';
import type { EdgesLayout, IntegerLayout, Layout, RepeatLayout } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Value, Values } from '../values.js';

/** An edit that is made only when it is asked for. It may lead to an invalid input, or to none. */
export type Step = () => Values | undefined;

/** May replace what `scope` holds for the layout's names. `rounds` counts the round of each repeat around it. */
export type Visit = (layout: Layout, scope: Values, rounds: readonly number[]) => void;

export const isRepeat = (layout: Layout): layout is RepeatLayout | EdgesLayout => 'body' in layout;

/** Every layout, parents first. */
export const flatten = (layouts: readonly Layout[]): Layout[] =>
  layouts.flatMap((layout) => (isRepeat(layout) ? [layout, ...flatten(layout.body)] : [layout]));

const walk = (layouts: readonly Layout[], scope: Values, rounds: readonly number[], visit: Visit): void => {
  for (const layout of layouts) {
    visit(layout, scope, rounds);
    if (!isRepeat(layout)) {
      continue;
    }
    const columns = layout.fields.map(({ name }) => ({ name, items: [...(scope[name] as Value[])] }));
    for (let round = 0; round < (columns[0]?.items.length ?? 0); round++) {
      for (const { name, items } of columns) {
        scope[name] = items[round]!;
      }
      walk(layout.body, scope, [...rounds, round], visit);
      for (const { name, items } of columns) {
        items[round] = scope[name]!;
      }
    }
    for (const { name, items } of columns) {
      scope[name] = items;
    }
  }
};

/** Visits an input in reading order, each name standing for its value in the current round. Returns the edited copy. */
export const rewrite = (notation: Notation, values: Values, visit: Visit): Values => {
  const scope = { ...values };
  walk(notation.body.layout, scope, [], visit);
  return scope;
};

/** Changes a single value, or each item of an array. */
export const mapItems = <Item extends Value>(value: Value, change: (item: Item) => Value): Value =>
  Array.isArray(value) ? value.map((item) => change(item as Item)) : change(value as Item);

/** `result`, as a bigint if that is how `original` is held. */
export const like = (original: Value, result: Int): Int =>
  typeof original === 'bigint' ? BigInt(result) : exact(result);

const settleInteger = ({ field, sorted }: IntegerLayout, scope: Values): void => {
  const value = scope[field.name]!;
  if (Array.isArray(value) && value.length === 0) {
    return;
  }
  const [low, high] = [
    greatest(field.low.evaluate(scope), field.range.min),
    least(field.high.evaluate(scope), field.range.max),
  ];
  const settled = mapItems<Int>(value, (item) => like(item, clamp(item, low, high)));
  scope[field.name] =
    sorted && Array.isArray(settled) ? settled.sort((a, b) => Number(a > b) - Number(a < b)) : settled;
};

/** Brings each integer back within bounds that an edit moved, and sorts what must be sorted. */
export const settle = (notation: Notation, values: Values): Values | undefined =>
  unlessInvalid(() =>
    rewrite(notation, values, (layout, scope) => {
      if (layout.kind === 'integer') {
        settleInteger(layout, scope);
      }
    }),
  );
