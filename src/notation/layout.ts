// A notation's structure as plain data, for code that rearranges a whole input. Line ends play no part in it.
import type { Expression, Field } from './notation.js';

interface Leaf {
  readonly field: Field;
  /** Undefined for a single value. */
  readonly length: Expression | undefined;
}

/** Its bounds are `field.low` and `field.high`. */
export interface IntegerLayout extends Leaf {
  readonly kind: 'integer';
  readonly distinct: boolean;
  readonly sorted: boolean;
}

/** 1 to `length`, in any order. */
export interface PermutationLayout extends Leaf {
  readonly kind: 'permutation';
  readonly length: Expression;
}

/** `field.low` and `field.high` bound the number of its characters. They are one object if that is exact. */
export interface StringLayout extends Leaf {
  readonly kind: 'string';
  /** Single characters, in the order written. */
  readonly alphabet: readonly string[];
}

/** Held as a number. */
export interface RealLayout extends Leaf {
  readonly kind: 'real';
  readonly places: number;
  readonly min: number;
  readonly max: number;
}

/** `times`. Each of `fields` holds an array with an entry for each round. */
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
  /** Whether loops, and two edges with the same ends, are forbidden. */
  readonly simple: boolean;
  readonly directed: boolean;
}

export type Layout = IntegerLayout | PermutationLayout | StringLayout | RealLayout | RepeatLayout | EdgesLayout;
