// The bounds in `where` conditions: each inequality should be tight in some test.
import { unlessInvalid } from '../../notation/errors.js';
import { absolute, divide, subtract } from '../../notation/exact.js';
import type { Condition, Loop } from '../../notation/field.js';
import { everyPosition } from '../../notation/formula/loops.js';
import { conjunctsOf } from '../../notation/formula/tree.js';
import { showUnits } from '../../notation/formula/units.js';
import { isRepeat, type Layout } from '../../notation/layout.js';
import type { Notation } from '../../notation/notation.js';
import type { Values } from '../../notation/values.js';
import type { Bound } from './bound-coverage.js';

/** A product or a sum may be unable to meet a constant exactly, so it is enough to come within this part of it. */
const CLOSE_ENOUGH = 100;

type Inequality = Pick<Bound, 'text'> & { isTight(scope: Values): boolean };

/** `loop` has the positions of the `all` around the condition. */
const inequalitiesIn = ({ form }: Condition, loop: Loop): Inequality[] => {
  if (form.kind === 'and') {
    return form.operands.flatMap((operand) => inequalitiesIn(operand, loop));
  }
  if (form.kind === 'all') {
    return inequalitiesIn(form.body, [...loop, ...form.loop]);
  }
  if (form.kind !== 'comparison' || !/[<>]/.test(form.sign)) {
    return [];
  }
  const { left, sign, right } = form;
  const [smaller, larger] = sign.startsWith('<') ? [left, right] : [right, left];
  const limit = [left, right].find(({ uses }) => uses.length === 0);
  const leastGap = sign.endsWith('=') ? 0 : 1;
  const tolerance = limit === undefined ? 0 : divide(absolute(limit.range.max), CLOSE_ENOUGH);
  const isSlack = (scope: Values): boolean =>
    subtract(subtract(larger.evaluate(scope), smaller.evaluate(scope)), leastGap) > tolerance;
  const step = leastGap === 0 ? '' : ` ${smaller === left ? '-' : '+'} ${showUnits(1, left.places)}`;
  return [
    {
      text: `${left.source} ${tolerance > 0 ? 'within 1% of' : '='} ${right.source}${tolerance > 0 ? '' : step}`,
      isTight: (scope) => unlessInvalid(() => everyPosition(loop, scope, () => isSlack(scope))) === false,
    },
  ];
};

/** The layout, `depth` repeats down, that has the last of the condition's fields. */
const findPlace = (layouts: readonly Layout[], condition: Condition, depth: number): Layout | undefined => {
  const isUsed = (layout: Layout): boolean =>
    (isRepeat(layout) ? layout.fields : [layout.field]).some((field) => condition.uses.includes(field));
  const last = layouts.findLast(isUsed);
  return last !== undefined && isRepeat(last) && depth > 0 ? findPlace(last.body, condition, depth - 1) : last;
};

export const conditionBounds = ({ body, conditions, roundConditions }: Notation): Bound[] => {
  const boundsIn = (condition: Condition, place: Layout | undefined): Bound[] =>
    inequalitiesIn(condition, []).map(({ text, isTight }) => ({
      text,
      source: `where ${condition.source}`,
      place,
      isOptional: true,
      coverageIn: (scope) => ({ status: isTight(scope) ? 'reached' : 'missed' }),
    }));
  return [
    // A limit on a sum has a bound of its own, which must be met exactly.
    ...conditions.flatMap(conjunctsOf).flatMap((one) => (one.sumLimits.length > 0 ? [] : boundsIn(one, undefined))),
    ...roundConditions.flatMap((condition) => {
      const place = findPlace(body.layout, condition, condition.repeats?.length ?? 0);
      return place === undefined ? [] : conjunctsOf(condition).flatMap((one) => boundsIn(one, place));
    }),
  ];
};
