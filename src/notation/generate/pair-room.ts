// `m times distinct: a:1..n b:a+1..n` has room for half as many rounds as its two ranges suggest, and so has `where a < b`.
import { absolute, add, divide, greatest, type Int, intersect, multiply, only, subtract } from '../exact.js';
import {
  type Condition,
  type Constraint,
  type Expression,
  type Field,
  fieldsUsedBy,
  isInteger,
  type Sign,
} from '../field.js';
import { MIRRORED } from '../formula/operators.js';
import { conjunctsOf } from '../formula/tree.js';
import { flatten, type RepeatLayout } from '../layout.js';
import type { Notation } from '../notation.js';
import { sideRange } from '../solve/inverse.js';
import type { Values } from '../values.js';

const isNameOf = ({ form }: Expression, field: Field): boolean =>
  form?.kind === 'value' && form.reference.field === field;

/** How the condition says that `second` compares with `first`, if it does. */
const signsIn = ({ form }: Condition, first: Field, second: Field): Sign[] => {
  if (form.kind !== 'comparison') {
    return [];
  }
  if (isNameOf(form.left, second) && isNameOf(form.right, first)) {
    return [form.sign];
  }
  return isNameOf(form.left, first) && isNameOf(form.right, second) ? [MIRRORED[form.sign]] : [];
};

const roomIn = (
  { count, fields, position, distinctBy = [], body }: RepeatLayout,
  conditions: readonly Condition[],
): Constraint[] => {
  const isSingle = (field: Field): boolean =>
    isInteger(field) &&
    body.some((item) => item.kind === 'integer' && item.field === field && !item.length && !item.onlyIn);
  const [first, second] = fields.filter((field) => distinctBy.includes(field));
  if (first === undefined || second === undefined || distinctBy.length > 2 || !distinctBy.every(isSingle)) {
    return [];
  }
  const uses = fieldsUsedBy([count, first.low, first.high, second.low, second.high]).filter((used) => used !== first);
  const signs = conditions
    .filter(({ repeats, isInLineKind }) => repeats?.at(-1) === count && !isInLineKind)
    .flatMap(conjunctsOf)
    .flatMap((condition) => signsIn(condition, first, second));
  const choicesAt = (values: Values, value: Int): Int => {
    const scope = { ...values, [first.name]: value };
    const { min, max } = signs.reduce((range, sign) => intersect(range, sideRange(range, sign, only(value))), {
      min: second.low.evaluate(scope),
      max: second.high.evaluate(scope),
    });
    return greatest(0, add(subtract(max, min), 1));
  };
  const evaluate = (values: Values): boolean => {
    const [low, high] = [first.low.evaluate(values), first.high.evaluate(values)];
    const ends = add(choicesAt(values, low), choicesAt(values, high));
    // The two ends give the total only if the choices change evenly between them.
    const isEven = absolute(subtract(ends, multiply(2, choicesAt(values, divide(add(low, high), 2))))) <= 2;
    return !isEven || multiply(2, count.evaluate(values)) <= multiply(ends, add(subtract(high, low), 1));
  };
  return uses.some((used) => used === position || fields.includes(used)) ? [] : [{ uses, evaluate }];
};

/** For each repeat of distinct pairs of integers, that there are enough pairs. */
export const pairRooms = ({ body, roundConditions }: Notation): Constraint[] =>
  flatten(body.layout).flatMap((layout) => (layout.kind === 'repeat' ? roomIn(layout, roundConditions) : []));
