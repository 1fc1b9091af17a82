// Changes a draft so that a condition holds, at the places where it fails.
import { itemAt } from '../../support/required.js';
import { add, divide, type Int, only, type Range } from '../exact.js';
import {
  type Condition,
  type ConditionForm,
  type Expression,
  holds,
  isPosition,
  type Loop,
  type Sign,
  type Span,
} from '../field.js';
import { everyPosition, forEachPosition } from '../formula/loops.js';
import { COMPARISONS, MIRRORED, NEGATED } from '../formula/operators.js';
import { conjunctsOf, hasLoop, type Term, termsIn } from '../formula/tree.js';
import { meetFrequencies } from './frequencies.js';
import { sideRange } from './inverse.js';
import { flipPositions } from './move-aggregate.js';
import { moveNumber } from './move-number.js';
import { moveTexts } from './move-text.js';
import { inChangingOrder, type Pass } from './pass.js';
import { searchCells } from './search-cells.js';
import { followTrends } from './trend.js';

type Comparison = ConditionForm & { kind: 'comparison' };

const targetsOf = ({ random }: Pass, own: Range, sign: Sign, other: Int): Range[] => {
  const signs: readonly Sign[] =
    sign === '!='
      ? random.pick([
          ['<', '>'],
          ['>', '<'],
        ] as const)
      : [sign];
  return signs.map((one) => {
    const { min, max } = sideRange(own, one, only(other));
    // A side that cannot get there still goes as far as it can.
    return min > max ? only(one.startsWith('<') ? max : min) : { min, max };
  });
};

/** Two elements in the wrong order change places, which keeps the numbers that the family drew. */
const swapSides = ({ draft, cells }: Pass, { left, right }: Comparison, sign: Sign): boolean => {
  const [a, b] = [left, right].map(({ form }) =>
    form?.kind === 'value' && form.reference.indexes.length > 0 ? draft.cellAt(form.reference) : undefined,
  );
  return (
    a !== undefined && b !== undefined && COMPARISONS[sign](draft.numberIn(b), draft.numberIn(a)) && cells.swap(a, b)
  );
};

/**
 * As in `2 * max(a) > sum(a)`. Raising the maximum raises the sum too, and lowering every term lowers the maximum. So
 * the other terms are lowered, and where they have too little room, the maximum first goes to its bound.
 */
const lowerSumBelowMaximum = (pass: Pass, { left, right }: Comparison, sign: Sign): boolean | undefined => {
  const { values } = pass.draft;
  const aggregateIn = (side: Expression, kind: string): Term | undefined =>
    termsIn(side).find(({ form }) => form?.kind === kind);
  const isLeftHigh = left.evaluate(values) > right.evaluate(values);
  const [high, low] = isLeftHigh ? [left, right] : [right, left];
  const sum = aggregateIn(high, 'sum');
  const maximum = aggregateIn(low, 'max') as Expression | undefined;
  if (sign === '!=' || !maximum?.uses.some((field) => sum?.uses.includes(field))) {
    return undefined;
  }
  const targets = targetsOf(pass, high.range, isLeftHigh ? sign : MIRRORED[sign], low.evaluate(values));
  return (
    targets.some((target) => moveNumber({ ...pass, keepsLargest: true }, high, target)) ||
    moveNumber(pass, maximum, only(maximum.range.max))
  );
};

const satisfyComparison = (pass: Pass, condition: Condition, form: Comparison, sign: Sign): boolean => {
  const { draft, source } = pass;
  const { left, right } = form;
  if (source !== undefined && swapSides(pass, form, sign)) {
    return true;
  }
  const isLowered = pass.isInLoop ? undefined : lowerSumBelowMaximum(pass, form, sign);
  if (isLowered !== undefined) {
    return isLowered;
  }
  const isMet = (): boolean => COMPARISONS[sign](left.evaluate(draft.values), right.evaluate(draft.values));
  // Where two counts are over one array, moving one moves the other, perhaps just as far.
  const meetsHalfway =
    pass.isBackward &&
    sign === '==' &&
    left.form?.kind === 'count' &&
    right.form?.kind === 'count' &&
    left.uses.some((field) => draft.canChange(field) && right.uses.includes(field));
  const moveSide = (side: Expression): boolean => {
    const other = meetsHalfway
      ? divide(add(left.evaluate(draft.values), right.evaluate(draft.values)), 2)
      : (side === left ? right : left).evaluate(draft.values);
    const targets = targetsOf(pass, side.range, side === left ? sign : MIRRORED[sign], other);
    return targets.some((target) => moveNumber(pass, side, target));
  };
  const hasMoved = inChangingOrder(pass, form).some(moveSide);
  // An aggregate may be remembered from before the change, so only the next pass can check it.
  if ((hasMoved && isMet()) || hasLoop(condition)) {
    return hasMoved;
  }
  return searchCells(pass, condition, isMet);
};

/** Gives `body` the value `wanted` at every position of the innermost span. */
const sweepRow = (pass: Pass, span: Span, body: Condition, wanted: boolean): boolean => {
  const { values } = pass.draft;
  const row = [span];
  // This stops at the first position that fails, where `followTrends` needs it.
  if (everyPosition(row, values, () => body.evaluate(values) === wanted)) {
    return true;
  }
  const isArranged = wanted && pass.source !== undefined && followTrends(pass, body, span.position);
  if (wanted && meetFrequencies(pass, row, body)) {
    return true;
  }
  const inner = { ...pass, source: isArranged ? undefined : pass.source, isInLoop: true };
  let broken = 0;
  const visit = (): void => {
    broken += Number(!satisfy(inner, body, wanted));
  };
  forEachPosition(row, values, visit, pass.isBackward);
  pass.failures.positions += broken;
  return broken === 0;
};

const sweep = (pass: Pass, loop: Loop, body: Condition, wanted: boolean): boolean => {
  let isMet = true;
  const visit = (): void => {
    isMet = sweepRow(pass, itemAt(loop, loop.length - 1), body, wanted) && isMet;
  };
  forEachPosition(loop.slice(0, -1), pass.draft.values, visit, pass.isBackward);
  return isMet;
};

/** In random order, but first those that fail latest: in `k == 1 and x < 5 or k == 2 and x > 7`, `k` stays as it is. */
const nearestFirst = ({ draft, random }: Pass, operands: readonly Condition[], wanted: boolean): Condition[] => {
  const firstFailure = (operand: Condition): number =>
    wanted ? conjunctsOf(operand).findIndex((part) => !holds(part, draft.values)) : 0;
  return random.shuffle(operands).sort((a, b) => firstFailure(b) - firstFailure(a));
};

export const satisfy = (pass: Pass, condition: Condition, wanted: boolean): boolean => {
  const { form } = condition;
  if (condition.evaluate(pass.draft.values) === wanted) {
    return true;
  }
  switch (form.kind) {
    case 'comparison':
      return satisfyComparison(pass, condition, form, wanted ? form.sign : NEGATED[form.sign]);
    case 'texts':
      return moveTexts(pass, form, wanted ? form.sign : NEGATED[form.sign]);
    case 'not':
      return satisfy(pass, form.inner, !wanted);
    case 'and':
    case 'or':
      return (form.kind === 'and') === wanted
        ? form.operands.map((operand) => satisfy(pass, operand, wanted)).every(Boolean)
        : nearestFirst(pass, form.operands, wanted).some((operand) => satisfy(pass, operand, wanted));
    default:
      if (pass.isInLoop && !condition.uses.some(isPosition)) {
        return false;
      }
      return (form.kind === 'all') === wanted
        ? sweep(pass, form.loop, form.body, wanted)
        : flipPositions(pass, form.loop, form.body, wanted, 1);
  }
};
