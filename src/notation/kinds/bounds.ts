// Bounds and counts that follow from the ones that a setter wrote.
import { add, greatest, type Int } from '../exact.js';
import type { Expression } from '../field.js';
import { constant } from '../syntax/terms.js';
import type { Values } from '../values.js';
import type { IntegerField } from './integer.js';

/** `value` in the type that the field's numbers have. */
export const heldBy = ({ isBigint }: IntegerField, value: Int): Int => (isBigint ? BigInt(value) : value);

/** `change` must never give less for a greater number. A constant is named by its value, and any other by `source`. */
export const mapBound = (bound: Expression, change: (value: Int) => Int, source: string): Expression => {
  const range = { min: change(bound.range.min), max: change(bound.range.max) };
  return bound.uses.length === 0 && range.min === range.max
    ? constant(range.min, `${range.min}`)
    : { source, uses: bound.uses, range, evaluate: (values: Values): Int => change(bound.evaluate(values)) };
};

const shiftedSource = ({ source }: Expression, step: number): string =>
  `${source} ${step < 0 ? '-' : '+'} ${Math.abs(step)}`;

export const shiftedBound = (bound: Expression, step: number): Expression =>
  step === 0 ? bound : mapBound(bound, (value) => add(value, step), shiftedSource(bound, step));

/** Like `shiftedBound`, but never negative. */
export const shiftedCount = (count: Expression, step: number): Expression =>
  step === 0 ? count : mapBound(count, (value) => greatest(0, add(value, step)), shiftedSource(count, step));
