// Brings an expression's value into a range, by working backward through its operators to the numbers that it reads.
import {
  absolute,
  add,
  clamp,
  contains,
  divide,
  greatest,
  type Int,
  isEmpty,
  least,
  multiply,
  negate,
  only,
  type Range,
  remainder,
  subtract,
} from '../exact.js';
import type { Expression, ExpressionForm } from '../field.js';
import { operandRange } from './inverse.js';
import { moveAggregate } from './move-aggregate.js';
import { inChangingOrder, type Pass } from './pass.js';

type FormOf<Kind> = ExpressionForm & { readonly kind: Kind };

const MAX_TRIAL_DIVISOR = 300;

/** The two nearest values whose remainder is in `target`. */
const dividendsNear = (dividend: Int, divisor: Int, target: Range): Range[] => {
  const wanted = clamp(remainder(dividend, divisor), target.min, target.max);
  const near = add(multiply(divide(dividend, divisor), divisor), wanted);
  return [near, near > dividend ? subtract(near, absolute(divisor)) : add(near, absolute(divisor))].map(only);
};

/** Those up to MAX_TRIAL_DIVISOR, and their cofactors. */
const divisorsOf = (value: Int): Int[] => {
  const divisors: Int[] = [];
  for (let small = 1; small <= MAX_TRIAL_DIVISOR && small * small <= value; small++) {
    if (remainder(value, small) === 0) {
      divisors.push(small, divide(value, small));
    }
  }
  return divisors;
};

const moveOperands = (pass: Pass, form: FormOf<'operation'>, target: Range): boolean => {
  const { values } = pass.draft;
  const { operator, left, right } = form;
  if (operator === '%') {
    const dividend = left.evaluate(values);
    return (
      dividendsNear(dividend, right.evaluate(values), target).some((near) => moveNumber(pass, left, near)) ||
      pass.random.shuffle(divisorsOf(subtract(dividend, target.min))).some((one) => moveNumber(pass, right, only(one)))
    );
  }
  const needsBoth =
    (operator === 'min' && least(left.evaluate(values), right.evaluate(values)) < target.min) ||
    (operator === 'max' && greatest(left.evaluate(values), right.evaluate(values)) > target.max);
  return inChangingOrder(pass, form)[needsBoth ? 'every' : 'some']((operand) => {
    const isLeft = operand === left;
    const other = only((isLeft ? right : left).evaluate(values));
    const range = operandRange(target, { operator, isLeft, own: operand.range, other });
    return range !== undefined && !isEmpty(range) && moveNumber(pass, operand, range);
  });
};

const moveAbsolute = (pass: Pass, { inner }: FormOf<'absolute'>, { min, max }: Range): boolean => {
  const sides = [
    { min, max },
    { min: negate(max), max: negate(min) },
  ];
  const ranges = min <= 0 ? [{ min: negate(max), max }] : sides;
  const isBelow = pass.source === undefined ? inner.evaluate(pass.draft.values) < 0 : pass.random.chance(0.5);
  return (isBelow ? ranges.toReversed() : ranges).some((range) => moveNumber(pass, inner, range));
};

/** Returns whether the value is now in `wanted`. If it is not, it may still have come nearer. */
export const moveNumber = (pass: Pass, expression: Expression, wanted: Range): boolean => {
  const { draft, cells, source, isBackward } = pass;
  const { form, range } = expression;
  const value = expression.evaluate(draft.values);
  if (contains(wanted, value)) {
    return true;
  }
  if (form === undefined || isEmpty(wanted)) {
    return false;
  }
  const target = { min: clamp(wanted.min, range.min, range.max), max: clamp(wanted.max, range.min, range.max) };
  const move = (): boolean => {
    switch (form.kind) {
      case 'value': {
        const cell = draft.cellAt(form.reference);
        return cell !== undefined && cells.moveInto(cell, target, source, isBackward);
      }
      case 'operation':
        return moveOperands(pass, form, target);
      case 'absolute':
        return moveAbsolute(pass, form, target);
      default:
        return moveAggregate(pass, expression, target, moveNumber);
    }
  };
  return move() && contains(wanted, target.min);
};
