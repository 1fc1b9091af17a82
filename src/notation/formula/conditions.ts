// Compiles comparisons, `not`, `and`, `or`, `all` and `any`.
import { subtract } from '../exact.js';
import {
  type Condition,
  type Expression,
  type Field,
  fieldsUsedBy,
  type Loop,
  type Sign,
  type SumLimit,
  type Text,
} from '../field.js';
import type { Values } from '../values.js';
import { isConstant } from './arithmetic.js';
import { everyPosition, usesOfLoop } from './loops.js';
import { COMPARISONS } from './operators.js';
import { isCharacter } from './references.js';

/** Recognises `sum(n) <= 2e5`, written either way round. For `sum(k) <= n`, the limit is the greatest `n`. */
export const sumLimitsOf = (left: Expression, sign: Sign, right: Expression): SumLimit[] => {
  const [smaller, larger] =
    sign.startsWith('>') || (sign === '==' && left.sumOf === undefined) ? [right, left] : [left, right];
  if (smaller.sumOf === undefined || sign === '!=') {
    return [];
  }
  return [{ field: smaller.sumOf, max: subtract(larger.range.max, sign.endsWith('=') ? 0 : 1) }];
};

export const comparison = (left: Expression, sign: Sign, right: Expression): Condition => {
  const test = COMPARISONS[sign];
  return {
    source: `${left.source} ${sign} ${right.source}`,
    uses: fieldsUsedBy([left, right]),
    sides: [left, right],
    sumLimits: isConstant(left) || isConstant(right) ? sumLimitsOf(left, sign, right) : [],
    form: { kind: 'comparison', left, sign, right },
    evaluate: (values: Values): boolean => test(left.evaluate(values), right.evaluate(values)),
  };
};

const sortKeyOf = ({ reference }: Text): Field['sortKey'] =>
  reference === undefined || isCharacter(reference) ? undefined : reference.field.sortKey;

/** A word in quotes is ordered like the field that it is compared with. */
const orderedText = (side: Text, other: Text): Text['evaluate'] => {
  const sortKey = sortKeyOf(side) ?? sortKeyOf(other);
  return (values) => {
    const text = side.evaluate(values);
    return sortKey?.(text) ?? text;
  };
};

export const textComparison = (left: Text, sign: Sign, right: Text): Condition => {
  const test = COMPARISONS[sign];
  const first = orderedText(left, right);
  const second = orderedText(right, left);
  return {
    source: `${left.source} ${sign} ${right.source}`,
    uses: fieldsUsedBy([left, right]),
    sides: [],
    sumLimits: [],
    form: { kind: 'texts', left, sign, right },
    evaluate: (values: Values): boolean => test(first(values), second(values)),
  };
};

export const negation = (inner: Condition, source: string): Condition => ({
  source,
  uses: inner.uses,
  sides: inner.sides,
  sumLimits: [],
  form: { kind: 'not', inner },
  evaluate: (values: Values): boolean => !inner.evaluate(values),
});

export const joined = (kind: 'and' | 'or', operands: readonly Condition[], source: string): Condition => ({
  source,
  uses: fieldsUsedBy(operands),
  sides: operands.flatMap(({ sides }) => sides),
  sumLimits: kind === 'and' ? operands.flatMap(({ sumLimits }) => sumLimits) : [],
  form: { kind, operands },
  evaluate: (values: Values): boolean =>
    operands[kind === 'and' ? 'every' : 'some']((operand) => operand.evaluate(values)),
});

export const quantified = (kind: 'all' | 'any', loop: Loop, body: Condition, source: string): Condition => ({
  source,
  uses: usesOfLoop(loop, body),
  sides: [],
  sumLimits: [],
  form: { kind, loop, body },
  evaluate: (values: Values): boolean =>
    kind === 'all'
      ? everyPosition(loop, values, () => body.evaluate(values))
      : !everyPosition(loop, values, () => !body.evaluate(values)),
});
