// Turns a condition on the whole input into one on each round, for counts: those cannot change once they are drawn.
import type { Condition, Expression } from '../field.js';
import { absoluteOf, operation } from './arithmetic.js';
import { comparison, joined, negation } from './conditions.js';
import { createReference, isArray, lengthOf, numberAt } from './references.js';
import { rowLengthsOf } from './tree.js';

/** `isInRow` says that the expression is in a loop over whole rows, whose indexes all mean the current round. */
const expressionInRound = (expression: Expression, isInRow: boolean): Expression | undefined => {
  const { form, uses, source } = expression;
  switch (form?.kind) {
    case undefined:
      return uses.length === 0 ? expression : undefined;
    case 'value':
    case 'length': {
      const { field, indexes, lengths } = form.reference;
      const isOfRound =
        indexes.length === lengths.length && indexes.every((index) => isInRow && index.form?.kind === 'position');
      const single = createReference({ field, lengths: [] }, [], field.name);
      if (!isOfRound || isArray(form.reference) || field.type !== (form.kind === 'length' ? 'string' : 'integer')) {
        return undefined;
      }
      return form.kind === 'value' ? numberAt(single) : lengthOf(single, source);
    }
    case 'operation': {
      const left = expressionInRound(form.left, isInRow);
      const right = expressionInRound(form.right, isInRow);
      return left && right && operation(left, form.operator, right, source);
    }
    case 'absolute': {
      const inner = expressionInRound(form.inner, isInRow);
      return inner && absoluteOf(inner, source);
    }
    case 'sum':
    case 'min':
    case 'max': {
      const lengths = rowLengthsOf(form.loop, form.body);
      const term = lengths && expressionInRound(form.body, true);
      // Each round gets an equal share of a sum.
      return form.kind === 'sum'
        ? term && lengths?.reduce((product, length) => operation(product, '*', length), term)
        : term;
    }
    default:
      return undefined;
  }
};

/** A condition on single integers and lengths of strings. If it holds in every round, `condition` is likely to hold. */
export const conditionInRound = (condition: Condition, isInRow = false): Condition | undefined => {
  const { form, source } = condition;
  switch (form.kind) {
    case 'comparison': {
      const left = expressionInRound(form.left, isInRow);
      const right = expressionInRound(form.right, isInRow);
      return left && right && { ...comparison(left, form.sign, right), source };
    }
    case 'not': {
      const inner = conditionInRound(form.inner, isInRow);
      return inner && negation(inner, source);
    }
    case 'and':
    case 'or': {
      const operands = form.operands.flatMap((operand) => conditionInRound(operand, isInRow) ?? []);
      return operands.length === form.operands.length ? joined(form.kind, operands, source) : undefined;
    }
    case 'all':
    case 'any':
      return rowLengthsOf(form.loop, form.body) && conditionInRound(form.body, true);
    default:
      return undefined;
  }
};
