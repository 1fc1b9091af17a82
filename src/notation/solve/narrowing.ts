// Narrows the ranges of fields to the values that a condition leaves them. No valid input is ever ruled out.
import {
  add,
  divideDown,
  divideUp,
  greatest,
  type Int,
  intersect,
  isEmpty,
  least,
  multiply,
  negate,
  type Range,
  subtract,
} from '../exact.js';
import type { Condition, ConditionForm, Expression, ExpressionForm, Field, Position } from '../field.js';
import { MIRRORED, NEGATED, productRange } from '../formula/operators.js';
import { bisect } from '../generate/bisect.js';
import { canBe, fullRowLengths, type Knowledge, lengthRange, measuredField, rangeOf, stepRange } from './intervals.js';
import { operandRange, sideRange } from './inverse.js';

export interface Narrower extends Knowledge {
  /** Every value of the field is in `range`, which is never empty, in any input where all of `counts` are positive. */
  narrow(field: Field, range: Range, counts: readonly Expression[]): void;
}

/** Where something is known to hold. */
export interface Context {
  /** The counts of the repeats and arrays in each of whose rounds it holds. */
  readonly counts: readonly Expression[];
  /** The positions that run over those rounds. */
  readonly positions: readonly Position[];
}

export const EVERYWHERE: Context = { counts: [], positions: [] };

type LoopForm = Extract<ExpressionForm | ConditionForm, { body: unknown }>;

/** Undefined unless the loop visits every element that its body names. */
const enter = (narrower: Narrower, { loop, body }: LoopForm, context: Context): Context | undefined => {
  const lengths = fullRowLengths(narrower, loop, body);
  const positions = [...context.positions, ...loop.map(({ position }) => position)];
  return lengths && { counts: [...context.counts, ...lengths], positions };
};

/** Contains how many numbers in `item` can add up to one in `total`. It tells nothing for negative numbers. */
const termCounts = (total: Range, item: Range, own: Range): Range => ({
  min: item.max > 0 ? divideUp(total.min, item.max) : own.min,
  max: item.min > 0 ? divideDown(total.max, item.min) : own.max,
});

const hasDistinctTerms = ({ slots }: Narrower, { body: { form } }: LoopForm): boolean =>
  form?.kind === 'value' &&
  (slots.get(form.reference.field.name)?.every(({ layout }) => layout.kind === 'integer' && layout.distinct) ?? false);

/** How many different numbers from `min` up can have a sum of at most `total`. */
const mostDistinctTerms = (total: Int, min: Int): Int => {
  const fits = (count: Int): boolean =>
    multiply(count, add(multiply(2, min), subtract(count, 1))) <= multiply(2, total);
  return bisect({ passing: 0, failing: add(greatest(0, total), 2) }, fits).passing;
};

/** A sum or a count, each of whose steps adds a number in `item`. */
const narrowSteps = (narrower: Narrower, form: LoopForm, total: Range, item: Range, context: Context): void => {
  const [length, ...inner] = fullRowLengths(narrower, form.loop, form.body) ?? [];
  if (length !== undefined) {
    const row = inner.map((one) => lengthRange(narrower, one)).reduce(productRange, item);
    const counts = termCounts(total, row, lengthRange(narrower, length));
    const isRising = inner.length === 0 && item.min >= 0 && hasDistinctTerms(narrower, form);
    const max = isRising ? least(counts.max, mostDistinctTerms(total.max, item.min)) : counts.max;
    narrowExpression(narrower, length, { min: counts.min, max }, context);
  }
};

const narrowParts = (narrower: Narrower, { form }: Expression, range: Range, context: Context): void => {
  switch (form?.kind) {
    case 'operation':
      for (const isLeft of [true, false]) {
        const [operand, sibling] = isLeft ? [form.left, form.right] : [form.right, form.left];
        const own = rangeOf(narrower, operand);
        const other = rangeOf(narrower, sibling);
        narrowExpression(
          narrower,
          operand,
          operandRange(range, { operator: form.operator, isLeft, own, other }) ?? own,
          context,
        );
      }
      break;
    case 'absolute':
      narrowExpression(narrower, form.inner, { min: negate(range.max), max: range.max }, context);
      break;
    case 'count':
      narrowSteps(narrower, form, range, { min: 0, max: 1 }, context);
      break;
    case 'sum':
    case 'min':
    case 'max': {
      const item = rangeOf(narrower, form.body);
      const steps = stepRange(narrower, form.loop, form.body);
      const rest = productRange({ min: steps.min > 0 ? subtract(steps.min, 1) : 0, max: subtract(steps.max, 1) }, item);
      const each = {
        sum: { min: subtract(range.min, rest.max), max: subtract(range.max, rest.min) },
        min: { min: range.min, max: item.max },
        max: { min: item.min, max: range.max },
      };
      const inner = enter(narrower, form, context);
      if (inner !== undefined) {
        narrowExpression(narrower, form.body, each[form.kind], inner);
      }
      if (form.kind === 'sum') {
        narrowSteps(narrower, form, range, item, context);
      }
      break;
    }
    default:
  }
};

/** The expression's value is in `wanted`. Nothing changes if it cannot be, which `canBe` is there to find. */
export const narrowExpression = (narrower: Narrower, expression: Expression, wanted: Range, context: Context): void => {
  if (expression.uses.length === 0) {
    return;
  }
  const known = rangeOf(narrower, expression);
  const range = intersect(known, wanted);
  if (isEmpty(range) || (range.min === known.min && range.max === known.max)) {
    return;
  }
  const reference = measuredField(expression);
  if (reference === undefined) {
    narrowParts(narrower, expression, range, context);
  } else if (
    reference.indexes.every(({ form }) => form?.kind === 'position' && context.positions.includes(form.position))
  ) {
    narrower.narrow(reference.field, range, context.counts);
  }
};

/** The condition has the value `wanted`. */
export const narrowCondition = (narrower: Narrower, { form }: Condition, wanted: boolean, context: Context): void => {
  switch (form.kind) {
    case 'comparison': {
      const sign = wanted ? form.sign : NEGATED[form.sign];
      const { left, right } = form;
      narrowExpression(narrower, left, sideRange(rangeOf(narrower, left), sign, rangeOf(narrower, right)), context);
      narrowExpression(
        narrower,
        right,
        sideRange(rangeOf(narrower, right), MIRRORED[sign], rangeOf(narrower, left)),
        context,
      );
      break;
    }
    case 'not':
      narrowCondition(narrower, form.inner, !wanted, context);
      break;
    case 'and':
    case 'or': {
      const isOfEach = (form.kind === 'and') === wanted;
      const possible = isOfEach ? form.operands : form.operands.filter((one) => canBe(narrower, one, wanted));
      for (const operand of isOfEach || possible.length === 1 ? possible : []) {
        narrowCondition(narrower, operand, wanted, context);
      }
      break;
    }
    case 'all':
    case 'any': {
      const inner = (form.kind === 'all') === wanted ? enter(narrower, form, context) : undefined;
      if (inner !== undefined) {
        narrowCondition(narrower, form.body, wanted, inner);
      }
      break;
    }
    default:
  }
};
