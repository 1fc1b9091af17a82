// Which of a notation's bounds an input reaches.
import { unlessInvalid } from '../../notation/errors.js';
import { add, exact, type Int } from '../../notation/exact.js';
import type { Layout } from '../../notation/layout.js';
import type { Field, Notation } from '../../notation/notation.js';
import type { Value, Values } from '../../notation/values.js';

type Leaf = Exclude<Layout, { body: unknown }>;

export interface Bound {
  field: Field;
  /** `sum` is a limit that a `where` puts on the field's total. */
  side: 'low' | 'high' | 'sum';
  /** Like "n = 100". */
  text: string;
  /** Set for a sum. */
  most?: Int;
}

export interface Sighting {
  /** `forced`: reached only where the two bounds meet, as `k:1..n` is when n is 1, which tests little. */
  reach: 'none' | 'forced' | 'free';
  /** What the bound came to where the field first had a choice. */
  target?: Int;
}

/** The numbers of vertices and of a permutation are not the setter's bounds. */
const leavesOf = (layout: readonly Layout[]): Leaf[] =>
  layout.flatMap((item) => {
    if ('body' in item) {
      return leavesOf(item.kind === 'edges' ? item.body.slice(2) : item.body);
    }
    const hasNoBounds = item.kind === 'permutation' || (item.kind === 'encoded' && item.bounds === undefined);
    return hasNoBounds || item.field.low.source === item.field.high.source ? [] : [item];
  });

const nameOf = ({ name, type }: Field): string => (type === 'string' ? `len(${name})` : name);

export const boundsOf = ({ body, conditions }: Notation): Bound[] => [
  ...leavesOf(body.layout).flatMap(({ field }) =>
    (['low', 'high'] as const).map((side) => ({ field, side, text: `${nameOf(field)} = ${field[side].source}` })),
  ),
  ...conditions
    .flatMap(({ sumLimits }) => sumLimits)
    .map(({ field, max: most }): Bound => ({ field, side: 'sum', most, text: `sum(${nameOf(field)}) = ${most}` })),
];

const measure = (value: Value): Int => (typeof value === 'string' ? value.length : (value as Int));

const totalOf = (value: Value): Int =>
  Array.isArray(value) ? value.reduce<Int>((sum, item) => add(sum, totalOf(item)), 0) : exact(measure(value));

/** Visits `field` in each round, with `values` as its bounds see them there. */
const walk = (
  layout: readonly Layout[],
  field: Field,
  values: Values,
  visit: (leaf: Leaf, values: Values) => void,
): void => {
  for (const item of layout) {
    if (!('body' in item)) {
      if (item.field === field) {
        visit(item, values);
      }
    } else if (item.fields.includes(field)) {
      const inner = { ...values };
      for (const round of (values[field.name] as Value[]).keys()) {
        for (const { name } of item.fields) {
          inner[name] = (values[name] as Value[])[round]!;
        }
        walk(item.body, field, inner, visit);
      }
    }
  }
};

export const sight = ({ body }: Notation, { field, side, most }: Bound, whole: Values): Sighting => {
  if (side === 'sum') {
    return { reach: totalOf(whole[field.name]!) >= most! ? 'free' : 'none' };
  }
  const sighting: Sighting = { reach: 'none' };
  walk(body.layout, field, whole, (leaf, values) => {
    const range =
      leaf.kind === 'encoded'
        ? leaf.bounds
        : unlessInvalid(() => [field.low.evaluate(values), field.high.evaluate(values)]);
    if (range === undefined || sighting.reach === 'free') {
      return;
    }
    const [low, high] = range as [Int, Int];
    const value = values[field.name]!;
    const isAt = (item: Value): boolean => (side === 'low' ? measure(item) <= low : measure(item) >= high);
    if (low < high) {
      sighting.target ??= side === 'low' ? low : high;
    }
    if (Array.isArray(value) ? value.some(isAt) : isAt(value)) {
      sighting.reach = low < high ? 'free' : 'forced';
    }
  });
  return sighting;
};

const MAX_STRETCH = 1e7;

/** A copy of `value` with its first, its last or every item moved to `target`. */
export const moveTo = (value: Value, target: Int, which: 'first' | 'last' | 'all'): Value => {
  if (Array.isArray(value)) {
    const place = which === 'first' ? 0 : value.length - 1;
    return value.map((item, index) => (which === 'all' || index === place ? moveTo(item, target, which) : item));
  }
  if (typeof value === 'string') {
    return target > MAX_STRETCH ? value : value.padEnd(Number(target), value).slice(0, Number(target));
  }
  return typeof value === 'bigint' ? BigInt(target) : Number(target);
};
