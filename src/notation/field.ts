// The fields of a notation and the compiled expressions over them. Each refers to the other, so they share a file.
import { required } from '../support/required.js';
import { unlessInvalid } from './errors.js';
import { exact, type Int, type Range, sameTypeAs } from './exact.js';
import type { Value, Values } from './values.js';

/** One declared name. */
export interface Field {
  readonly name: string;
  /** The declaration as written, safe to quote in a message. */
  readonly source: string;
  /** The type's name in messages. Expressions can use an `integer` and the length of a `string`, and no other. */
  readonly type: string;
  /** Contains the field's numbers, or the lengths of its strings, in every valid input. */
  readonly range: Range;
  readonly low: Expression;
  readonly high: Expression;
}

/** A function of the values of some fields. */
export interface Formula<Result> {
  /** The fields that `evaluate` reads. */
  readonly uses: readonly Field[];
  /** Throws an InputError where there is no result, as on dividing by zero. */
  evaluate(values: Values): Result;
}

export interface Expression extends Formula<Int> {
  /** The text as written, safe to quote in a message. */
  readonly source: string;
  /** Contains the result on every valid input. */
  readonly range: Range;
  /** Set if the whole expression is `sum(field)` or `sum(len(field))`. */
  readonly sumOf?: Field;
}

/** A constant upper bound on the sum of a field, or of the lengths of its strings. */
export interface SumLimit {
  readonly field: Field;
  readonly max: Int;
}

/** What follows a `where`. */
export interface Condition extends Formula<boolean> {
  /** The text as written, safe to quote in a message. */
  readonly source: string;
  /** The operands of the comparisons. */
  readonly sides: readonly Expression[];
  /** The limits on sums that the condition implies. */
  readonly sumLimits: readonly SumLimit[];
}

/** What single numbers must satisfy for the rest of the input to exist, like `m >= n - 1` for a connected graph. */
export type Constraint = Formula<boolean>;

export const isInteger = ({ type }: Field): boolean => type === 'integer';

/** Every field that any of `formulas` reads, without repeats. */
export const fieldsUsedBy = (formulas: readonly Formula<unknown>[]): Field[] => [
  ...new Set(formulas.flatMap(({ uses }) => uses)),
];

/** The value of a field that has already been read or drawn. */
export const getValue = (values: Values, { name }: Field): Value => required(values[name], name);

/** The value of an array, or of a field of a repeat that has ended. */
export const getArray = (values: Values, { name }: Field): Value[] => {
  const value = values[name];
  return required(Array.isArray(value) ? value : undefined, name);
};

/** The value of a single integer. */
export const getInteger = (values: Values, field: Field): Int => exact(getValue(values, field) as Int);

/** A copy of `values` with another value for a single integer. */
export const withInteger = (values: Values, { name }: Field, value: Int): Values => ({
  ...values,
  [name]: sameTypeAs(values[name], value),
});

/** A condition that has no value on this input, say for a division by zero, does not hold. */
export const holds = (condition: Condition, values: Values): boolean =>
  unlessInvalid(() => condition.evaluate(values)) ?? false;
