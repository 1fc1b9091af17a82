// Brings the value of a `sum`, a `count`, a `min` or a `max` into a range, by changing some of its terms.
import { itemAt } from '../../support/required.js';
import {
  absolute,
  add,
  clamp,
  contains,
  greatest,
  type Int,
  intersect,
  isEmpty,
  least,
  multiply,
  type Range,
  subtract,
} from '../exact.js';
import { type Condition, type Expression, type ExpressionForm, isPosition, type Loop } from '../field.js';
import { aggregate } from '../formula/aggregates.js';
import { constant } from '../formula/arithmetic.js';
import { comparison, quantified } from '../formula/conditions.js';
import { everyPosition, forEachPosition } from '../formula/loops.js';
import { numberAt } from '../formula/references.js';
import { uniform } from '../generate/distributions.js';
import { type Tally, tallyOf } from './frequencies.js';
import { moveDistinct } from './move-distinct.js';
import type { Pass } from './pass.js';

type FormOf<Kind> = ExpressionForm & { readonly kind: Kind };

/** Brings one term into a range, and returns whether it is there. */
type Mover = (pass: Pass, term: Expression, wanted: Range) => boolean;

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
const moveSum = (pass: Pass, { loop, body }: FormOf<'sum'>, target: Range, moveTerm: Mover): boolean => {
  const { draft, random, source } = pass;
  const { values } = draft;
  let sum: Int = 0;
  let terms = 0;
  let largest = body.range.min;
  forEachPosition(loop, values, () => {
    const term = body.evaluate(values);
    sum = add(sum, term);
    largest = greatest(largest, term);
    terms++;
  });
  let kept = pass.keepsLargest ? largest : undefined;
  const lowest = add(multiply(terms, body.range.min), subtract(kept ?? body.range.min, body.range.min));
  const reach = { min: lowest, max: multiply(terms, body.range.max) };
  const nearest = clamp(clamp(sum, target.min, target.max), reach.min, reach.max);
  const range = intersect(target, reach);
  const goal =
    source === undefined || isEmpty(range) || contains(range, sum) ? nearest : source(range.min, range.max, 0, 1);
  const isFalling = goal < sum;
  const end = isFalling ? body.range.min : body.range.max;
  let change = absolute(subtract(goal, sum));
  let room = absolute(subtract(isFalling ? reach.min : reach.max, sum));
  const inner = { ...pass, source: undefined, isInLoop: true };
  const moveNext = (): boolean => {
    const before = body.evaluate(values);
    const ownRoom = absolute(subtract(before, end));
    if (isFalling && before === kept) {
      kept = undefined;
    } else if (ownRoom > 0 && room > 0) {
      // Rounding at random spreads a small change over the terms.
      const exactShare = Number(change) * (Number(ownRoom) / Number(room));
      const share = change >= room ? ownRoom : least(least(ownRoom, change), wholePart(exactShare + random.fraction()));
      const moved = isFalling ? subtract(before, share) : add(before, share);
      moveTerm(inner, body, isFalling ? { min: end, max: moved } : { min: moved, max: end });
      const gained = subtract(body.evaluate(values), before);
      sum = add(sum, gained);
      change = isFalling ? add(change, gained) : subtract(change, gained);
      room = subtract(room, ownRoom);
    }
    return change > 0;
  };
  everyPosition(loop, values, moveNext, pass.isBackward);
  return contains(target, sum);
};

/** `max` is in a range if every term is at most its top, and some term at least its bottom. */
const moveExtreme = (
  pass: Pass,
  { kind, loop, body }: FormOf<'min' | 'max'>,
  target: Range,
  moveTerm: Mover,
): boolean => {
  const { values } = pass.draft;
  const isMax = kind === 'max';
  // The other extreme stays if it can, for the sake of `max(a) - min(a) <= 9`.
  const other = aggregate(isMax ? 'min' : 'max', loop, body, body.source).evaluate(values);
  const each = isMax
    ? { min: other <= target.max ? other : body.range.min, max: target.max }
    : { min: target.min, max: other >= target.min ? other : body.range.max };
  const inner = { ...pass, isInLoop: true };
  let holdsForEach = true;
  forEachPosition(loop, values, () => {
    holdsForEach = moveTerm(inner, body, each) && holdsForEach;
  });
  const some = isMax ? comparison(body, '>=', constant(target.min)) : comparison(body, '<=', constant(target.max));
  return pass.satisfy({ ...pass, source: undefined }, quantified('any', loop, some, some.source), true) && holdsForEach;
};

const moveCount = (pass: Pass, { loop, body }: FormOf<'count'>, count: Int, target: Range): boolean => {
  const change = Number(subtract(clamp(count, target.min, target.max), count));
  return flipPositions(pass, loop, body, change > 0, Math.abs(change));
};

/** In `count(a, x)`, makes `x` an element of `a`, or another number than it is. */
const moveCounted = (pass: Pass, { loop }: FormOf<'count'>, tally: Tally, isMore: boolean): boolean => {
  const { draft, random } = pass;
  const { element, position, item } = tally;
  const [first, last] = itemAt(loop, 0).evaluate(draft.values);
  if (first > last) {
    return false;
  }
  position.current = random.int(first, last);
  const other = constant((isMore ? numberAt(element) : item).evaluate(draft.values));
  return pass.satisfy({ ...pass, source: uniform(random) }, comparison(item, isMore ? '==' : '!=', other), true);
};

/** The earlier terms of a prefix sum are held by the earlier positions. */
const moveLastTerm = (pass: Pass, form: FormOf<'sum' | 'count'>, change: Range, moveTerm: Mover): boolean => {
  const { values } = pass.draft;
  const span = itemAt(form.loop, 0);
  const [first, last] = span.evaluate(values);
  if (first > last) {
    return false;
  }
  span.position.current = last;
  if (form.kind === 'count') {
    return pass.satisfy(pass, form.body, change.min > 0);
  }
  const term = form.body.evaluate(values);
  return moveTerm(pass, form.body, { min: add(term, change.min), max: add(term, change.max) });
};

export const moveAggregate = (pass: Pass, expression: Expression, target: Range, moveTerm: Mover): boolean => {
  const { draft, isInLoop } = pass;
  const { form, uses, tableUses } = expression;
  // Changing a whole array for each position of a loop, or for each round, would take quadratic time.
  if (form === undefined || !('loop' in form) || (isInLoop && !uses.some(isPosition))) {
    return false;
  }
  const value = expression.evaluate(draft.values);
  if (tableUses !== undefined && (isInLoop || !tableUses.some((field) => draft.canChange(field)))) {
    const tally = tallyOf(expression);
    if (tally !== undefined && form.kind === 'count') {
      return moveCounted(pass, form, tally, value < target.min);
    }
    const change = { min: subtract(target.min, value), max: subtract(target.max, value) };
    return form.loop[0]?.ends !== undefined && moveLastTerm(pass, form as FormOf<'sum' | 'count'>, change, moveTerm);
  }
  switch (form.kind) {
    case 'count':
      return moveCount(pass, form, value, target);
    case 'distinct':
      return moveDistinct(pass, form.loop, form.reference, target);
    case 'sum':
      return moveSum(pass, { ...form, kind: form.kind }, target, moveTerm);
    default:
      return moveExtreme(pass, { ...form, kind: form.kind }, target, moveTerm);
  }
};
