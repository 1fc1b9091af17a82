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
  /** The type's name in messages. Expressions compute with an `integer` or a `real`, and take the rest as text. */
  readonly type: string;
  /** Contains the field's numbers, or the lengths of its strings, in every valid input. */
  readonly range: Range;
  readonly low: Expression;
  readonly high: Expression;
  /** Set on a real. Its range and bounds count in units of this decimal place. */
  readonly places?: number;
  /** Every value, for a choice of words. */
  readonly words?: readonly string[];
  /** For text with an order of its own, such as a date: a string that sorts as the value does, if `text` is one. */
  readonly sortKey?: (text: string) => string | undefined;
}

/** The `i` of `all(i: ...)`. It is in no input, so it holds its own value. */
export interface Position extends Field {
  current: number;
  /** How many times its loop has started. */
  runs: number;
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
  /** Set on a real. Its result and range count in units of this decimal place. */
  readonly places?: number | undefined;
  /** Set if the whole expression is `sum(field)` or `sum(len(field))`. */
  readonly sumOf?: Field;
  /** How the value is computed. Undefined for a constant, and for what can only be evaluated. */
  readonly form?: ExpressionForm;
  /** Set on an aggregate that keeps a table, and reads its arrays again only when one of these changes. */
  readonly tableUses?: readonly Field[];
  /** Where a length or a bound starts in the notation. */
  readonly offset?: number;
}

/** A name with its indexes, if it has any: `n`, `a[i + 1]` or `s[1]`. */
export interface Reference extends Formula<Value> {
  readonly source: string;
  readonly field: Field;
  /** Each counts from 1. One past the field's arrays picks a character. */
  readonly indexes: readonly Expression[];
  /** The lengths of the arrays around the field's values, outermost first. */
  readonly lengths: readonly Expression[];
}

/** One side of a comparison of strings: a word in quotes, or else a reference. */
export interface Text extends Formula<string> {
  readonly source: string;
  readonly reference?: Reference;
}

/** The values of one position. */
export interface Span extends Formula<readonly [first: number, last: number]> {
  readonly position: Position;
  /** Contains the number of values. */
  readonly size: Range;
  /** The ends in `i in 2..n`. Without them, the position runs over the elements that exist. */
  readonly ends?: readonly [first: Expression, last: Expression];
}

/** What an aggregate runs over, outermost first. */
export type Loop = readonly Span[];

export type ExpressionForm =
  | { readonly kind: 'value' | 'length'; readonly reference: Reference }
  | { readonly kind: 'position'; readonly position: Position }
  | { readonly kind: 'operation'; readonly operator: string; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'absolute'; readonly inner: Expression }
  | { readonly kind: 'sum' | 'min' | 'max'; readonly loop: Loop; readonly body: Expression }
  | { readonly kind: 'count'; readonly loop: Loop; readonly body: Condition }
  | { readonly kind: 'distinct'; readonly loop: Loop; readonly reference: Reference };

export type Sign = '<' | '<=' | '>' | '>=' | '==' | '!=';

export type ConditionForm =
  | { readonly kind: 'comparison'; readonly left: Expression; readonly sign: Sign; readonly right: Expression }
  | { readonly kind: 'texts'; readonly left: Text; readonly sign: Sign; readonly right: Text }
  | { readonly kind: 'not'; readonly inner: Condition }
  | { readonly kind: 'and' | 'or'; readonly operands: readonly Condition[] }
  | { readonly kind: 'all' | 'any'; readonly loop: Loop; readonly body: Condition };

/** A constant upper bound on the sum of a field, or of the lengths of its strings. */
export interface SumLimit {
  readonly field: Field;
  readonly max: Int;
}

/** What follows a `where`. */
export interface Condition extends Formula<boolean> {
  /** The text as written, safe to quote in a message. */
  readonly source: string;
  /** The operands of the comparisons of numbers, outside `all` and `any`. */
  readonly sides: readonly Expression[];
  /** The limits on sums that the condition implies. */
  readonly sumLimits: readonly SumLimit[];
  readonly form: ConditionForm;
  /** Where it starts in its text. */
  readonly offset?: number;
  /** For a `where` that holds in each round, the counts of the repeats around it, outermost first. */
  readonly repeats?: readonly Expression[];
  /** Set if it holds only in the rounds of one kind of line. */
  readonly isInLineKind?: boolean;
}

/** What single numbers must satisfy for the rest of the input to exist, like `m >= n - 1` for a connected graph. */
export type Constraint = Formula<boolean> | Condition;

export const isCondition = (constraint: Constraint): constraint is Condition => 'form' in constraint;

export const isInteger = ({ type }: Field): boolean => type === 'integer';

export const isText = ({ type }: Field): boolean => type !== 'integer' && type !== 'real';

export const isPosition = (field: Field): field is Position => 'current' in field;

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
