// Evaluates expressions and conditions over ranges of values. Every answer errs toward "it can".
import { unlessInvalid } from '../errors.js';
import { greatest, intersect, isEmpty, only, type Range } from '../exact.js';
import type { Condition, Expression, Field, Loop, Reference, Text } from '../field.js';
import { stepsOf } from '../formula/aggregates.js';
import { absoluteRange, COMPARISONS, NEGATED, operatorNamed, productRange } from '../formula/operators.js';
import { isArray, isCharacter } from '../formula/references.js';
import { referencesIn, rowLengthsOf, type Term } from '../formula/tree.js';
import { sideRange } from './inverse.js';
import { choicesOf, type Slots } from './slots.js';

export interface Knowledge {
  readonly slots: Slots;
  /** Contains every number of the field, or the length of each of its strings. */
  rangeOf(field: Field): Range;
}

/** Whether `reference.field.range` is that of the number or the length that `form` stands for. */
export const measuredField = ({ form }: Expression): Reference | undefined => {
  const isLength = form?.kind === 'length' && form.reference.field.type === 'string' && !isArray(form.reference);
  return form?.kind === 'value' || isLength ? form.reference : undefined;
};

/** As `rowLengthsOf`, unless a kind of line leaves some rounds without one of the names. */
export const fullRowLengths = ({ slots }: Knowledge, loop: Loop, body: Term): readonly Expression[] | undefined =>
  referencesIn(body).some(({ field }) => slots.get(field.name)?.some(({ layout }) => layout.onlyIn !== undefined))
    ? undefined
    : rowLengthsOf(loop, body);

export const lengthRange = (knowledge: Knowledge, length: Expression): Range => {
  const { min, max } = rangeOf(knowledge, length);
  return { min: greatest(0, min), max: greatest(0, max) };
};

export const stepRange = (knowledge: Knowledge, loop: Loop, body: Term): Range =>
  fullRowLengths(knowledge, loop, body)
    ?.map((length) => lengthRange(knowledge, length))
    .reduce(productRange) ?? { min: 0, max: stepsOf(loop).max };

const computeRange = (knowledge: Knowledge, expression: Expression): Range | string => {
  const { form } = expression;
  switch (form?.kind) {
    case 'value':
    case 'length':
      return measuredField(expression) ? knowledge.rangeOf(form.reference.field) : expression.range;
    case 'operation': {
      const { apply, range } = operatorNamed(form.operator);
      const a = rangeOf(knowledge, form.left);
      const b = rangeOf(knowledge, form.right);
      const value = a.min === a.max && b.min === b.max ? unlessInvalid(() => apply(a.min, b.min)) : undefined;
      return value === undefined ? range(a, b) : only(value);
    }
    case 'absolute':
      return absoluteRange(rangeOf(knowledge, form.inner));
    case 'sum':
      return productRange(stepRange(knowledge, form.loop, form.body), rangeOf(knowledge, form.body));
    case 'min':
    case 'max':
      return rangeOf(knowledge, form.body);
    case 'count':
      return canBe(knowledge, form.body, true) ? { ...stepRange(knowledge, form.loop, form.body), min: 0 } : only(0);
    default:
      return expression.range;
  }
};

/** Contains every value of the expression, and is never empty. */
export const rangeOf = (knowledge: Knowledge, expression: Expression): Range => {
  const computed = computeRange(knowledge, expression);
  const range = typeof computed === 'string' ? expression.range : intersect(computed, expression.range);
  return isEmpty(range) ? expression.range : range;
};

/** Every value of a word, a character or a choice. */
const optionsOf = ({ slots }: Knowledge, text: Text): readonly string[] | undefined => {
  const { reference } = text;
  if (reference === undefined) {
    return [text.evaluate({})];
  }
  const [slot, ...others] = slots.get(reference.field.name) ?? [];
  const isListed =
    slot !== undefined && others.length === 0 && isCharacter(reference) === (slot.layout.kind === 'string');
  return isListed ? choicesOf(slot) : undefined;
};

/** False only if the condition never has the value `wanted`. */
export const canBe = (knowledge: Knowledge, { form }: Condition, wanted: boolean): boolean => {
  switch (form.kind) {
    case 'comparison': {
      const left = rangeOf(knowledge, form.left);
      const sign = wanted ? form.sign : NEGATED[form.sign];
      return !isEmpty(intersect(left, sideRange(left, sign, rangeOf(knowledge, form.right))));
    }
    case 'texts': {
      const [left, right] = [form.left, form.right].map((text) => optionsOf(knowledge, text));
      const test = COMPARISONS[form.sign];
      const hasWord = form.left.reference === undefined || form.right.reference === undefined;
      return !hasWord || !left || !right || left.some((a) => right.some((b) => test(a, b) === wanted));
    }
    case 'not':
      return canBe(knowledge, form.inner, !wanted);
    case 'and':
    case 'or':
      return form.operands[(form.kind === 'and') === wanted ? 'every' : 'some']((one) => canBe(knowledge, one, wanted));
    default: {
      const steps = stepRange(knowledge, form.loop, form.body);
      const isOfEach = (form.kind === 'all') === wanted;
      return isOfEach
        ? steps.min < 1 || canBe(knowledge, form.body, wanted)
        : steps.max > 0 && canBe(knowledge, form.body, wanted);
    }
  }
};
