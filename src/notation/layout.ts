// A notation's structure without its line ends, for code that inspects or edits a whole input, such as the reducer.
import type { Int } from './exact.js';
import type { Expression, Field } from './field.js';
import type { Reader } from './reader.js';
import type { Value, Values } from './values.js';

/** A count has been lowered by `size`, and the elements after the first `start` are to go. */
export interface ElementDeletion {
  readonly count: Field;
  readonly start: number;
  readonly size: number;
  /** Drop what refers to a deleted element, instead of moving it to a neighbour. The shrinker tries both. */
  readonly keepIndexes?: boolean;
}

/**
 * How a kind with a structure of its own shrinks. `scope` holds each name's value in the current round. Replace a value
 * there, and never edit one in place. An edit may give an invalid input, which is then dropped.
 */
export interface ShrinkRules {
  /** Further lengths that size the values, as `n` in `brackets(n)`. */
  readonly lengths?: readonly Expression[];
  /** Replaces the usual deletion for this layout and its body. `scope` already holds the lowered count. */
  deleteElements?(scope: Values, deletion: ElementDeletion): void;
  /** Runs after any edit, to bring back what it broke, such as a matrix's symmetry. */
  restore?(scope: Values): void;
  /** Simpler values for the layout's own fields, the largest change first. The usual steps then leave those alone. */
  simplify?(scope: Values): Iterable<Values>;
  /** Goes with `simplify`, each of whose results must have fewer elements, or as many and a smaller distance. */
  measure?(scope: Values): { elements: number; distance: Int };
}

/** One kind of line: the rounds in which `field` holds `word`. */
export interface LineKind {
  readonly field: Field;
  readonly word: string;
}

/** A range that the setter wrote. `verify` checks that some test reaches each of its ends. */
export interface StatedRange {
  /** What is bounded, as in `n` or `len(s)`. */
  readonly name: string;
  /** The declaration as written. */
  readonly source: string;
  readonly low: Expression;
  readonly high: Expression;
  /** Set if only this end is worth a test. */
  readonly only?: 'low' | 'high';
  /** The bounded numbers in the current round. For a repeat, `scope` holds the values of all its rounds. */
  measure(scope: Values): readonly Int[];
}

interface BaseLayout {
  /** Set if the bounds to reach are not simply those of the layout's field. */
  readonly ranges?: readonly StatedRange[];
  readonly shrink?: ShrinkRules;
  /** For a rule across the rounds of the enclosing repeat. Called as that starts. The result checks each round. */
  readonly checkRounds?: (reader: Reader, values: Values) => () => void;
  /** Set inside a kind of line. In other rounds the layout's names are ABSENT, or belong to another kind. */
  readonly onlyIn?: LineKind;
}

interface FieldLayout extends BaseLayout {
  readonly field: Field;
  /** The length of the array. Undefined for a single value. */
  readonly length: Expression | undefined;
}

/** Integers from `field.low` to `field.high`. */
export interface IntegerLayout extends FieldLayout {
  readonly kind: 'integer';
  readonly distinct: boolean;
  readonly sorted: boolean;
  /** Set on a count that is not written in the input, but follows from it. */
  readonly isImplied?: true;
}

/** `length` numbers in a row from `field.range.min`, in any order. */
export interface PermutationLayout extends FieldLayout {
  readonly kind: 'permutation';
  readonly length: Expression;
}

/** Strings of `field.low` to `field.high` characters. For an exact length, those two are the same object. */
export interface StringLayout extends FieldLayout {
  readonly kind: 'string';
  /** Single characters, in the order written. */
  readonly alphabet: readonly string[];
  /** Set if no two strings of the innermost array or repeat are equal. */
  readonly distinct?: boolean | undefined;
}

/** Values of any other kind, such as reals. Each has a code in `field.range`, and codes near zero count as simple. */
export interface EncodedLayout extends FieldLayout {
  readonly kind: 'encoded';
  encode(value: Value): Int;
  decode(code: Int): Value;
}

/** A `times`. Each of `fields` holds an array with an entry for each round. */
export interface RepeatLayout extends BaseLayout {
  readonly kind: 'repeat';
  readonly count: Expression;
  /** The name that holds the round's number, from 1, during a round. It is no part of the input. */
  readonly position?: Field;
  /** Set if the rounds come in rising order of these fields. */
  readonly sortedBy?: readonly Field[];
  /** Set if no two rounds agree in all of these fields. */
  readonly distinctBy?: readonly Field[];
  readonly fields: readonly Field[];
  readonly body: readonly Layout[];
}

/**
 * A tree or a graph: a repeat whose rounds are edges. `body` starts with the integers `from` and `to`, and the first
 * vertex is `from.range.min`.
 */
export interface EdgesLayout extends Omit<RepeatLayout, 'kind'> {
  readonly kind: 'edges';
  readonly vertices: Expression;
  readonly from: Field;
  readonly to: Field;
  /** Whether loops and repeated edges are both forbidden. */
  readonly simple: boolean;
  readonly directed: boolean;
}

/** Values that only their own `shrink` rules can simplify. An array of them loses elements like any other. */
export interface OpaqueLayout extends FieldLayout {
  readonly kind: 'opaque';
}

export type Layout =
  IntegerLayout | PermutationLayout | StringLayout | EncodedLayout | OpaqueLayout | RepeatLayout | EdgesLayout;

export const isRepeat = (layout: Layout): layout is RepeatLayout | EdgesLayout => 'body' in layout;

/** `layouts` and all that they contain, parents first. */
export const flatten = (layouts: readonly Layout[]): Layout[] =>
  layouts.flatMap((layout) => (isRepeat(layout) ? [layout, ...flatten(layout.body)] : [layout]));

/** Whether the layout is part of the current round. */
export const isPresent = ({ onlyIn }: Layout, scope: Values): boolean =>
  onlyIn === undefined || scope[onlyIn.field.name] === onlyIn.word;

/** One field for each name. Several kinds of line may each declare the same name. */
export const onePerName = (fields: readonly Field[]): Field[] => [
  ...new Map(fields.map((field) => [field.name, field])).values(),
];

/** One field for each name whose values stand in the input. */
export const writtenFields = ({ fields, layout }: { fields: readonly Field[]; layout: readonly Layout[] }): Field[] => {
  const implied = flatten(layout).flatMap((item) => (item.kind === 'integer' && item.isImplied ? [item.field] : []));
  return onePerName(fields.filter((field) => !implied.includes(field)));
};

/** A round's number, or an element's position. */
export interface PositionField extends Field {
  readonly isRoundNumber: true;
}

export const isRoundNumber = (field: Field): field is PositionField => 'isRoundNumber' in field;
