// Brings an expression's value into a range, by working backward through its operators to the numbers that it reads.
import {
  absolute,
  add,
  clamp,
  contains,
  divide,
  greatest,
  type Int,
  intersect,
  isEmpty,
  least,
  multiply,
  negate,
  only,
  type Range,
  remainder,
  subtract,
} from '../exact.js';
import { type Condition, type Expression, type ExpressionForm, isPosition, type Loop } from '../field.js';
import { constant } from '../formula/arithmetic.js';
import { comparison, quantified } from '../formula/conditions.js';
import { everyPosition, forEachPosition } from '../formula/loops.js';
import { operandRange } from './inverse.js';
import { inChangingOrder, type Pass } from './pass.js';

type FormOf<Kind> = ExpressionForm & { readonly kind: Kind };

/** How many positions may fail to change, besides one for each that does. */
const SPARE_FAILURES = 20;

/** Gives `body` the value `wanted` at `count` more of the loop's positions, chosen at random. */
export const flipPositions = (pass: Pass, loop: Loop, body: Condition, wanted: boolean, count: number): boolean => {
  const { values } = pass.draft;
  const inner = { ...pass, isInLoop: true };
  let candidates = 0;
  forEachPosition(loop, values, () => {
    candidates += Number(body.evaluate(values) !== wanted);
  });
  let missing = count;
  let failuresLeft = SPARE_FAILURES + count;
  everyPosition(loop, values, () => {
    if (body.evaluate(values) !== wanted && pass.random.fraction() * candidates-- < missing) {
      const hasFlipped = pass.satisfy(inner, body, wanted);
      missing -= Number(hasFlipped);
      failuresLeft -= Number(!hasFlipped);
    }
    return missing > 0 && failuresLeft > 0;
  });
  return missing === 0;
};

const wholePart = (value: number): Int => (value > Number.MAX_SAFE_INTEGER ? BigInt(value) : Math.floor(value));

/** Each term gives up a share of the change in proportion to its room, so the terms keep their shape. */
const moveSum = (pass: Pass, { loop, body }: FormOf<'sum'>, target: Range): boolean => {
  const { draft, random, source } = pass;
  const { values } = draft;
  let sum: Int = 0;
  let terms = 0;
  forEachPosition(loop, values, () => {
    sum = add(sum, body.evaluate(values));
    terms++;
  });
  const reach = { min: multiply(terms, body.range.min), max: multiply(terms, body.range.max) };
  const nearest = clamp(clamp(sum, target.min, target.max), reach.min, reach.max);
  const range = intersect(target, reach);
  const goal =
    source === undefined || isEmpty(range) || contains(range, sum) ? nearest : source(range.min, range.max, 0, 1);
  const isFalling = goal < sum;
  const end = isFalling ? body.range.min : body.range.max;
  let change = absolute(subtract(goal, sum));
  let room = absolute(subtract(isFalling ? reach.min : reach.max, sum));
  const inner = { ...pass, source: undefined, isInLoop: true };
  const moveTerm = (): boolean => {
    const before = body.evaluate(values);
    const ownRoom = absolute(subtract(before, end));
    if (ownRoom > 0 && room > 0) {
      // Rounding at random spreads a small change over the terms.
      const exactShare = Number(change) * (Number(ownRoom) / Number(room));
      const share = change >= room ? ownRoom : least(least(ownRoom, change), wholePart(exactShare + random.fraction()));
      const moved = isFalling ? subtract(before, share) : add(before, share);
      moveNumber(inner, body, isFalling ? { min: end, max: moved } : { min: moved, max: end });
      const gained = subtract(body.evaluate(values), before);
      sum = add(sum, gained);
      change = isFalling ? add(change, gained) : subtract(change, gained);
      room = subtract(room, ownRoom);
    }
    return change > 0;
  };
  everyPosition(loop, values, moveTerm, pass.isBackward);
  return contains(target, sum);
};

/** `max` is in a range if every term is at most its top, and some term at least its bottom. */
const moveExtreme = (pass: Pass, { kind, loop, body }: FormOf<'min' | 'max'>, { min, max }: Range): boolean => {
  const atLeast = comparison(body, '>=', constant(min));
  const atMost = comparison(body, '<=', constant(max));
  const [each, some] = kind === 'max' ? [atMost, atLeast] : [atLeast, atMost];
  const holdsForEach = pass.satisfy(pass, quantified('all', loop, each, each.source), true);
  return pass.satisfy({ ...pass, source: undefined }, quantified('any', loop, some, some.source), true) && holdsForEach;
};

const moveCount = (pass: Pass, { loop, body }: FormOf<'count'>, count: Int, target: Range): boolean => {
  const change = Number(subtract(clamp(count, target.min, target.max), count));
  return flipPositions(pass, loop, body, change > 0, Math.abs(change));
};

/** The two nearest values whose remainder is in `target`. */
const dividendsNear = (dividend: Int, divisor: Int, target: Range): Range[] => {
  const wanted = clamp(remainder(dividend, divisor), target.min, target.max);
  const near = add(multiply(divide(dividend, divisor), divisor), wanted);
  return [near, near > dividend ? subtract(near, absolute(divisor)) : add(near, absolute(divisor))].map(only);
};

const moveOperands = (pass: Pass, form: FormOf<'operation'>, target: Range): boolean => {
  const { values } = pass.draft;
  const { operator, left, right } = form;
  if (operator === '%') {
    return dividendsNear(left.evaluate(values), right.evaluate(values), target).some((near) =>
      moveNumber(pass, left, near),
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
  return (inner.evaluate(pass.draft.values) < 0 ? ranges.toReversed() : ranges).some((range) =>
    moveNumber(pass, inner, range),
  );
};

/** Returns whether the value is now in `wanted`. If it is not, it may still have come nearer. */
export const moveNumber = (pass: Pass, expression: Expression, wanted: Range): boolean => {
  const { draft, cells, source, isBackward, isInLoop } = pass;
  const { form, uses, range } = expression;
  const value = expression.evaluate(draft.values);
  if (contains(wanted, value)) {
    return true;
  }
  // Changing a whole array for each position of a loop would take quadratic time.
  if (form === undefined || isEmpty(wanted) || (isInLoop && 'loop' in form && !uses.some(isPosition))) {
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
      case 'sum':
        return moveSum(pass, { ...form, kind: form.kind }, target);
      case 'min':
      case 'max':
        return moveExtreme(pass, { ...form, kind: form.kind }, target);
      case 'count':
        return moveCount(pass, form, value, target);
      default:
        return false;
    }
  };
  return move() && contains(wanted, target.min);
};
