// Lists the bounds of a notation, and tells whether an input reaches one.
import { unlessInvalid } from '../../notation/errors.js';
import { add, exact, type Int } from '../../notation/exact.js';
import type { Layout } from '../../notation/layout.js';
import type { Field, Notation } from '../../notation/notation.js';
import type { Value, Values } from '../../notation/values.js';
import { itemAt, required } from '../../support/required.js';

type Leaf = Exclude<Layout, { body: unknown }>;

/** One end of a field's range, or the limit that a `where` puts on the field's sum. `text` is like "n = 100". */
export type Bound = { field: Field; text: string } & ({ side: 'low' | 'high' } | { side: 'sum'; maxSum: Int });

export interface BoundCoverage {
  /** `forced`: reached only where the range holds a single value, as `k:1..n` does when n is 1, which tests little. */
  status: 'missed' | 'forced' | 'reached';
  /** The bound's value at the first place in the input where the range holds more than one value. */
  boundValue?: Int;
}

/** Which items of an array to change. */
const POSITIONS = ['first', 'last', 'all'] as const;

/** No string is padded beyond this length to reach a bound. */
const MAX_PADDED_LENGTH = 1e7;

/** The fields with a range that the setter chose. That leaves out constants, permutations and the ends of edges. */
const boundedLeavesOf = (layout: readonly Layout[]): Leaf[] =>
  layout.flatMap((item) => {
    if ('body' in item) {
      return boundedLeavesOf(item.kind === 'edges' ? item.body.slice(2) : item.body);
    }
    const hasNoBounds = item.kind === 'permutation' || (item.kind === 'encoded' && item.bounds === undefined);
    return hasNoBounds || item.field.low.source === item.field.high.source ? [] : [item];
  });

const nameOf = ({ name, type }: Field): string => (type === 'string' ? `len(${name})` : name);

export const boundsOf = ({ body, conditions }: Notation): Bound[] => [
  ...boundedLeavesOf(body.layout).flatMap(({ field }) =>
    (['low', 'high'] as const).map((side) => ({ field, side, text: `${nameOf(field)} = ${field[side].source}` })),
  ),
  ...conditions
    .flatMap(({ sumLimits }) => sumLimits)
    .map(({ field, max }): Bound => ({ field, side: 'sum', maxSum: max, text: `sum(${nameOf(field)}) = ${max}` })),
];

const valueOfField = (values: Values, { name }: Field): Value => required(values[name], `the value of ${name}`);

/** What a bound applies to: a number itself, or a string's length. */
const measure = (value: Value): Int => (typeof value === 'string' ? value.length : (value as Int));

const sumOf = (value: Value): Int =>
  Array.isArray(value) ? value.reduce<Int>((sum, item) => add(sum, sumOf(item)), 0) : exact(measure(value));

/** Calls `visit` for each repetition of `field`, with the other fields of its block set to that repetition's values. */
const forEachRepetition = (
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
      for (const index of (values[field.name] as Value[]).keys()) {
        for (const { name } of item.fields) {
          inner[name] = itemAt(values[name] as Value[], index);
        }
        forEachRepetition(item.body, field, inner, visit);
      }
    }
  }
};

const rangeOf = (leaf: Leaf, values: Values): readonly [Int, Int] | undefined =>
  leaf.kind === 'encoded'
    ? leaf.bounds
    : unlessInvalid(() => [leaf.field.low.evaluate(values), leaf.field.high.evaluate(values)] as const);

export const coverageOf = ({ body }: Notation, bound: Bound, input: Values): BoundCoverage => {
  const { field, side } = bound;
  if (side === 'sum') {
    return { status: sumOf(valueOfField(input, field)) >= bound.maxSum ? 'reached' : 'missed' };
  }
  const coverage: BoundCoverage = { status: 'missed' };
  forEachRepetition(body.layout, field, input, (leaf, values) => {
    const range = rangeOf(leaf, values);
    if (range === undefined || coverage.status === 'reached') {
      return;
    }
    const [low, high] = range;
    const value = valueOfField(values, field);
    const isAtBound = (item: Value): boolean => (side === 'low' ? measure(item) <= low : measure(item) >= high);
    if (low < high) {
      coverage.boundValue ??= side === 'low' ? low : high;
    }
    if (Array.isArray(value) ? value.some(isAtBound) : isAtBound(value)) {
      coverage.status = low < high ? 'reached' : 'forced';
    }
  });
  return coverage;
};

const replaceValue = (value: Value, target: Int, position: (typeof POSITIONS)[number]): Value => {
  if (Array.isArray(value)) {
    const changedIndex = position === 'first' ? 0 : value.length - 1;
    return value.map((item, index) =>
      position === 'all' || index === changedIndex ? replaceValue(item, target, position) : item,
    );
  }
  if (typeof value === 'string') {
    return target > MAX_PADDED_LENGTH ? value : value.padEnd(Number(target), value).slice(0, Number(target));
  }
  return typeof value === 'bigint' ? BigInt(target) : Number(target);
};

/** Copies of an input with the first, the last or every value of a field set to the bound. They may be invalid. */
export const editsToReach = (notation: Notation, bound: Bound, input: Values): Values[] => {
  const { boundValue } = coverageOf(notation, bound, input);
  if (boundValue === undefined) {
    return [];
  }
  const value = valueOfField(input, bound.field);
  return POSITIONS.map((position) => ({ ...input, [bound.field.name]: replaceValue(value, boundValue, position) }));
};
