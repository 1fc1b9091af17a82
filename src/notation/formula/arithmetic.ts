// Compiles constants and operators, and works out the range of each result.
import { absolute, type Int } from '../exact.js';
import { type Expression, fieldsUsedBy } from '../field.js';
import type { Values } from '../values.js';
import { absoluteRange, operatorNamed } from './operators.js';

export const constant = (value: Int, source = `${value}`): Expression => ({
  source,
  uses: [],
  range: { min: value, max: value },
  evaluate: (): Int => value,
});

export const isConstant = ({ uses }: Expression): boolean => uses.length === 0;

/** The operator must have a range on these operands. */
export const operation = (
  left: Expression,
  operator: string,
  right: Expression,
  source = `${left.source} ${operator} ${right.source}`,
): Expression => {
  const { apply, range: rangeOf } = operatorNamed(operator);
  const range = rangeOf(left.range, right.range);
  if (typeof range === 'string') {
    throw new RangeError(range);
  }
  if (isConstant(left) && isConstant(right)) {
    return constant(apply(left.range.min, right.range.min), source);
  }
  return {
    source,
    uses: fieldsUsedBy([left, right]),
    range,
    form: { kind: 'operation', operator, left, right },
    evaluate: (values: Values): Int => apply(left.evaluate(values), right.evaluate(values)),
  };
};

export const absoluteOf = (inner: Expression, source: string): Expression => ({
  source,
  uses: inner.uses,
  range: absoluteRange(inner.range),
  places: inner.places,
  form: { kind: 'absolute', inner },
  evaluate: (values: Values): Int => absolute(inner.evaluate(values)),
});
