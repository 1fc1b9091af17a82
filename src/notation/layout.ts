// A notation's structure without its line ends, for code that inspects or edits a whole input, such as the reducer.
import type { Int } from './exact.js';
import type { Expression, Field } from './field.js';
import type { Value } from './values.js';

interface FieldLayout {
  readonly field: Field;
  /** The length of the array. Undefined for a single value. */
  readonly length: Expression | undefined;
}

/** Integers from `field.low` to `field.high`. */
export interface IntegerLayout extends FieldLayout {
  readonly kind: 'integer';
  readonly distinct: boolean;
  readonly sorted: boolean;
}

/** 1 to `length`, in any order. */
export interface PermutationLayout extends FieldLayout {
  readonly kind: 'permutation';
  readonly length: Expression;
}

/** Strings of `field.low` to `field.high` characters. For an exact length, those two are the same object. */
export interface StringLayout extends FieldLayout {
  readonly kind: 'string';
  /** Single characters, in the order written. */
  readonly alphabet: readonly string[];
}

/** Values of any other kind, such as reals. Each has a code in `field.range`, and codes near zero count as simple. */
export interface EncodedLayout extends FieldLayout {
  readonly kind: 'encoded';
  /** The least and the greatest value, if the values are numbers. `verify` checks that some test reaches each. */
  readonly bounds?: readonly [min: number, max: number];
  encode(value: Value): Int;
  decode(code: Int): Value;
}

/** A `times`. Each of `fields` holds an array with an entry for each round. */
export interface RepeatLayout {
  readonly kind: 'repeat';
  readonly count: Expression;
  readonly fields: readonly Field[];
  readonly body: readonly Layout[];
}

/** A tree or a graph: a repeat whose rounds are edges. `body` starts with the integers `from` and `to`. */
export interface EdgesLayout extends Omit<RepeatLayout, 'kind'> {
  readonly kind: 'edges';
  readonly vertices: Expression;
  readonly from: Field;
  readonly to: Field;
  /** Whether loops and repeated edges are both forbidden. */
  readonly simple: boolean;
  readonly directed: boolean;
}

export type Layout = IntegerLayout | PermutationLayout | StringLayout | EncodedLayout | RepeatLayout | EdgesLayout;

export const isRepeat = (layout: Layout): layout is RepeatLayout | EdgesLayout => 'body' in layout;

/** `layouts` and all that they contain, parents first. */
export const flatten = (layouts: readonly Layout[]): Layout[] =>
  layouts.flatMap((layout) => (isRepeat(layout) ? [layout, ...flatten(layout.body)] : [layout]));
