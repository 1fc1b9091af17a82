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
  power,
  type Range,
  remainder,
  subtract,
} from '../exact.js';
import type { Expression, ExpressionForm, Reference } from '../field.js';
import { isConstant } from '../formula/arithmetic.js';
import { bisect } from '../generate/bisect.js';
import { operandRange } from './inverse.js';
import { moveAggregate } from './move-aggregate.js';
import { inChangingOrder, type Pass } from './pass.js';

type FormOf<Kind> = ExpressionForm & { readonly kind: Kind };

const MAX_TRIAL_DIVISOR = 300;
const POINTER_TRIES = 4;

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

/** The exponent, if the operation is a constant power of its left side, as `k * k` and `k^3` are. */
const powerOf = ({ operator, left, right }: FormOf<'operation'>): Int | undefined => {
  if (operator === '*') {
    return left.source === right.source && !left.source.endsWith('…') ? 2 : undefined;
  }
  return operator === '^' && isConstant(right) && right.range.min > 0 ? right.range.min : undefined;
};

/** The numbers of `own`, which has no negative ones, whose power is in `target`. It may be empty. */
const rootsOf = (target: Range, exponent: Int, own: Range): Range => {
  const lastUpTo = (limit: Int): Int => {
    const passes = (root: Int): boolean => root < own.min || (root <= own.max && power(root, exponent) <= limit);
    const guess = Math.floor(
      Math.min(Number.MAX_SAFE_INTEGER - 1, Math.max(0, Number(limit)) ** (1 / Number(exponent))),
    );
    return passes(guess) && !passes(guess + 1)
      ? guess
      : bisect({ passing: subtract(own.min, 1), failing: add(own.max, 1) }, passes).passing;
  };
  return { min: add(lastUpTo(subtract(target.min, 1)), 1), max: lastUpTo(target.max) };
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
  const exponent = powerOf(form);
  if (exponent !== undefined && left.range.min >= 0) {
    return moveNumber(pass, left, rootsOf(target, exponent, left.range));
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

/**
 * In `all(i: p[p[i]] == i)`, changing an element that an earlier position relies on would undo that one. The inner
 * element is then first pointed at a place that no position has passed.
 */
const moveElement = (pass: Pass, reference: Reference, target: Range): boolean => {
  const { draft, cells, random, source, isBackward } = pass;
  let cell = draft.cellAt(reference);
  const index = reference.indexes.at(-1);
  const inner = index?.form?.kind === 'value' ? index.form.reference : undefined;
  const pointer = pass.isInLoop && inner?.field === reference.field ? draft.cellAt(inner) : undefined;
  if (cell !== undefined && index !== undefined && pointer?.items === cell.items) {
    const taken = pass.pointedAt.get(cell.items) ?? new Set<number>();
    pass.pointedAt.set(cell.items, taken);
    const [first, last] = isBackward ? [0, pointer.index] : [pointer.index, cell.items.length - 1];
    const isFree = (place: number): boolean => place >= first && place <= last && !taken.has(place);
    if (!isFree(cell.index)) {
      const place = random.ints(POINTER_TRIES, first, last).find(isFree) ?? pointer.index;
      moveNumber(pass, index, only(place + 1));
      cell = draft.cellAt(reference);
    }
    taken.add(cell?.index ?? pointer.index);
  }
  return cell !== undefined && cells.moveInto(cell, target, source, isBackward);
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
      case 'value':
        return moveElement(pass, form.reference, target);
      case 'length': {
        // Only while lengths are planned does a string's name hold a number, which can change.
        const isPlanned = typeof form.reference.evaluate(draft.values) === 'number';
        const cell = isPlanned ? draft.cellAt(form.reference) : undefined;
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
