// Parses the condition of a `where`: comparisons, joined by `not`, `and` and `or`.
import { type Int, subtract } from '../exact.js';
import { type Condition, type Expression, fieldsUsedBy, type SumLimit } from '../field.js';
import { parseExpression } from './expression.js';
import { COMPARISONS } from './operators.js';
import type { ParseState } from './parse-state.js';
import type { Tokens } from './tokens.js';

const SIGNS = [...COMPARISONS.keys()];

interface Comparison {
  left: Expression;
  sign: string;
  test(a: Int, b: Int): boolean;
  right: Expression;
}

/** A bracket may open a condition or a number. Only a condition has a comparison inside. */
const opensCondition = (tokens: Tokens): boolean => {
  let depth = tokens.peek().text === '(' ? 1 : 0;
  for (let ahead = 1; depth > 0 && tokens.peek(ahead).type !== 'end'; ahead++) {
    const { text } = tokens.peek(ahead);
    if (COMPARISONS.has(text)) {
      return true;
    }
    if (text === '(') {
      depth++;
    } else if (text === ')') {
      depth--;
    }
  }
  return false;
};

/** Recognises `sum(n) <= 2e5`, written either way round. */
const sumLimitOf = ({ left, sign, right }: Comparison): SumLimit | undefined => {
  const [smaller, larger] = sign.startsWith('>') ? [right, left] : [left, right];
  if (smaller.sumOf === undefined || larger.uses.length > 0 || !/^[<>]/.test(sign)) {
    return undefined;
  }
  return { field: smaller.sumOf, max: subtract(larger.range.max, sign.endsWith('=') ? 0 : 1) };
};

/** One comparison, or a chain like `1 <= k < n`. */
const parseComparisons = (state: ParseState): Condition => {
  const { tokens } = state;
  const first = tokens.peek();
  let left = parseExpression(state);
  const sides = [left];
  const chain: Comparison[] = [];
  do {
    const test = COMPARISONS.get(tokens.peek().text) ?? tokens.expected(`a comparison (${SIGNS.join(' ')})`);
    const sign = tokens.next().text;
    const right = parseExpression(state);
    chain.push({ left, sign, test, right });
    sides.push(right);
    left = right;
  } while (COMPARISONS.has(tokens.peek().text));
  return {
    source: tokens.since(first),
    uses: fieldsUsedBy(sides),
    sides,
    sumLimits: chain.flatMap((comparison) => sumLimitOf(comparison) ?? []),
    evaluate: (values) => chain.every(({ left, test, right }) => test(left.evaluate(values), right.evaluate(values))),
  };
};

const parseNegation = (state: ParseState): Condition => {
  const { tokens } = state;
  const first = tokens.peek();
  if (tokens.accept('not', '!')) {
    const inner = tokens.nested(() => parseNegation(state));
    return { ...inner, sumLimits: [], source: tokens.since(first), evaluate: (values) => !inner.evaluate(values) };
  }
  if (!opensCondition(tokens)) {
    return parseComparisons(state);
  }
  tokens.next();
  const inner = tokens.nested(() => parseDisjunction(state));
  tokens.expect(')');
  return inner;
};

const parseJoined = (state: ParseState, words: string[], parseOperand: (state: ParseState) => Condition): Condition => {
  const first = state.tokens.peek();
  const firstOperand = parseOperand(state);
  const operands = [firstOperand];
  while (state.tokens.accept(...words)) {
    operands.push(parseOperand(state));
  }
  if (operands.length === 1) {
    return firstOperand;
  }
  const quantifier = words.includes('and') ? 'every' : 'some';
  return {
    source: state.tokens.since(first),
    uses: fieldsUsedBy(operands),
    sides: operands.flatMap(({ sides }) => sides),
    sumLimits: quantifier === 'every' ? operands.flatMap(({ sumLimits }) => sumLimits) : [],
    evaluate: (values) => operands[quantifier]((operand) => operand.evaluate(values)),
  };
};

const parseConjunction = (state: ParseState): Condition => parseJoined(state, ['and', '&&'], parseNegation);

/** A whole condition, since `or` binds loosest. */
export const parseDisjunction = (state: ParseState): Condition => parseJoined(state, ['or', '||'], parseConjunction);
