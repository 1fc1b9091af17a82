import { subtract } from '../exact.js';
import { type Condition, type Expression, fieldsUsedBy, type SumLimit } from '../field.js';
import type { Values } from '../values.js';
import { parseExpression } from './expression.js';
import { COMPARISONS } from './operators.js';
import type { Scope } from './scope.js';
import type { Tokens } from './tokens.js';

const SIGNS = Object.keys(COMPARISONS);

/** A bracket may open a condition or a number. Only a condition has a comparison inside. */
const opensCondition = (tokens: Tokens): boolean => {
  let depth = Number(tokens.peek().text === '(');
  for (let ahead = 1; depth > 0 && tokens.peek(ahead).type !== 'end'; ahead++) {
    const { text } = tokens.peek(ahead);
    if (SIGNS.includes(text)) {
      return true;
    }
    depth += Number(text === '(') - Number(text === ')');
  }
  return false;
};

const budgetsOf = (left: Expression, sign: string, right: Expression): SumLimit[] => {
  const [{ sumOf: total }, limit] = sign.startsWith('>') ? [right, left] : [left, right];
  return total === undefined || limit.uses.length > 0 || !/^[<>]/.test(sign)
    ? []
    : [{ field: total, max: subtract(limit.range.max, sign.endsWith('=') ? 0 : 1) }];
};

const parseComparison = (scope: Scope): Condition => {
  const { tokens } = scope;
  const first = tokens.peek();
  const sides = [parseExpression(scope)];
  const tests: (typeof COMPARISONS)[string][] = [];
  const sumLimits: SumLimit[] = [];
  do {
    const sign = tokens.accept(...SIGNS) ?? tokens.expected(`a comparison (${SIGNS.join(' ')})`);
    tests.push(COMPARISONS[sign.text]!);
    sides.push(parseExpression(scope));
    sumLimits.push(...budgetsOf(sides.at(-2)!, sign.text, sides.at(-1)!));
  } while (SIGNS.includes(tokens.peek().text));
  const evaluate = (values: Values): boolean =>
    tests.every((test, index) => test(sides[index]!.evaluate(values), sides[index + 1]!.evaluate(values)));
  return { source: tokens.since(first), uses: fieldsUsedBy(sides), sides, sumLimits, evaluate };
};

const parseNegation = (scope: Scope): Condition => {
  const { tokens } = scope;
  const first = tokens.peek();
  if (tokens.accept('not', '!')) {
    const inner = tokens.nested(() => parseNegation(scope));
    return {
      ...inner,
      sumLimits: [],
      source: tokens.since(first),
      evaluate: (values: Values): boolean => !inner.evaluate(values),
    };
  }
  if (!opensCondition(tokens)) {
    return parseComparison(scope);
  }
  tokens.next();
  const inner = tokens.nested(() => parseLogic(scope));
  tokens.expect(')');
  return inner;
};

const parseJoined = (scope: Scope, words: string[], parseOperand: (scope: Scope) => Condition): Condition => {
  const first = scope.tokens.peek();
  const parts = [parseOperand(scope)];
  while (scope.tokens.accept(...words)) {
    parts.push(parseOperand(scope));
  }
  const quantifier = words.includes('and') ? 'every' : 'some';
  const evaluate = (values: Values): boolean => parts[quantifier]((part) => part.evaluate(values));
  const sides = parts.flatMap((part) => part.sides);
  const sumLimits = quantifier === 'every' ? parts.flatMap((part) => part.sumLimits) : [];
  return parts.length === 1
    ? parts[0]!
    : { source: scope.tokens.since(first), uses: fieldsUsedBy(parts), sides, sumLimits, evaluate };
};

const parseConjunction = (scope: Scope): Condition => parseJoined(scope, ['and', '&&'], parseNegation);

export const parseLogic = (scope: Scope): Condition => parseJoined(scope, ['or', '||'], parseConjunction);
