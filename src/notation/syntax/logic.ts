// Parses comparisons, `all` and `any`, joined by `not`, `and` and `or`.
import { itemAt } from '../../support/required.js';
import type { Condition, Sign } from '../field.js';
import { comparison, joined, negation, textComparison } from '../formula/conditions.js';
import { COMPARISONS, isSign } from '../formula/operators.js';
import { parseQuantifier } from './aggregate.js';
import { cureForSign, IMPLICATION, refuseMisspelling } from './mistakes.js';
import type { Grammar, Scope } from './scope.js';
import { inSameUnits } from './terms.js';
import { checkTexts, parseText, startsText } from './text.js';
import type { Token, Tokens } from './tokens.js';

const QUANTIFIERS = ['all', 'any'];

/** A bracket may open a condition or a number. Only a condition has a comparison outside every call. */
const opensCondition = (tokens: Tokens): boolean => {
  // For each bracket that is open, whether it is in a call.
  const open = tokens.peek().text === '(' ? [false] : [];
  for (let ahead = 1; open.length > 0 && tokens.peek(ahead).type !== 'end'; ahead++) {
    const { text } = tokens.peek(ahead);
    const before = tokens.peek(ahead - 1).text;
    const isInCall = open.at(-1) === true;
    if (!isInCall && (isSign(text) || (text === '(' && QUANTIFIERS.includes(before)))) {
      return true;
    }
    if (text === '(') {
      open.push(isInCall || before === 'count');
    } else if (text === ')') {
      open.pop();
    }
  }
  return false;
};

const parseSign = (tokens: Tokens): Sign => {
  refuseMisspelling(tokens);
  const { text } = tokens.peek();
  const cure = cureForSign(text);
  if (cure !== undefined) {
    tokens.fail(`expected a comparison. ${cure}`);
  }
  if (!isSign(text)) {
    return tokens.expected(`a comparison (${Object.keys(COMPARISONS).join(' ')})`);
  }
  tokens.next();
  return text;
};

/** One comparison, or a chain like `1 <= k < n`. `place` is where the right side starts. */
const parseChain = <Side>(
  tokens: Tokens,
  parseSide: () => Side,
  compare: (left: Side, sign: Sign, right: Side, place: Token) => Condition,
): Condition => {
  const first = tokens.peek();
  const chain: Condition[] = [];
  let left = parseSide();
  do {
    const sign = parseSign(tokens);
    const place = tokens.peek();
    const right = parseSide();
    chain.push(compare(left, sign, right, place));
    left = right;
  } while (isSign(tokens.peek().text));
  const source = tokens.since(first);
  return chain.length === 1 ? { ...itemAt(chain, 0), source } : joined('and', chain, source);
};

const parseComparisons = (scope: Scope, grammar: Grammar): Condition => {
  if (!startsText(scope)) {
    return parseChain(
      scope.tokens,
      () => grammar.number(scope),
      (left, sign, right, place) => {
        const [a, b] = inSameUnits(scope.tokens, place, left, right);
        return comparison(a, sign, b);
      },
    );
  }
  return parseChain(
    scope.tokens,
    () => parseText(scope, grammar),
    (left, sign, right, place) => {
      checkTexts(scope, [left, right], sign, place);
      return textComparison(left, sign, right);
    },
  );
};

const parseNegation = (scope: Scope, grammar: Grammar): Condition => {
  const { tokens } = scope;
  const first = tokens.peek();
  if (first.text === 'if' && !scope.names.has('if')) {
    tokens.fail(`a condition has no "if". ${IMPLICATION}`);
  }
  if (tokens.accept('not', '!')) {
    const inner = tokens.nested(() => parseNegation(scope, grammar));
    return negation(inner, tokens.since(first));
  }
  if (QUANTIFIERS.some((word) => tokens.acceptCall(word))) {
    return tokens.nested(() => parseQuantifier(scope, grammar, first));
  }
  if (!opensCondition(tokens)) {
    return parseComparisons(scope, grammar);
  }
  tokens.next();
  const inner = tokens.nested(() => parseLogic(scope, grammar));
  tokens.expect(')');
  return inner;
};

const parseJoined = (tokens: Tokens, kind: 'and' | 'or', parseOperand: () => Condition): Condition => {
  const first = tokens.peek();
  const operands: Condition[] = [];
  do {
    const { offset } = tokens.peek();
    operands.push({ ...parseOperand(), offset });
  } while (tokens.accept(kind, kind === 'and' ? '&&' : '||'));
  return operands.length === 1
    ? itemAt(operands, 0)
    : { ...joined(kind, operands, tokens.since(first)), offset: first.offset };
};

/** A whole condition. `or` binds loosest. */
export const parseLogic = (scope: Scope, grammar: Grammar): Condition =>
  parseJoined(scope.tokens, 'or', () => parseJoined(scope.tokens, 'and', () => parseNegation(scope, grammar)));
