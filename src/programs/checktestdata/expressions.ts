// Parses the expressions and conditions of a checktestdata script into functions.
import type { State } from './state.js';
import { type Tokens, unquote } from './tokens.js';
import {
  add,
  compare,
  divide,
  multiply,
  type Operation,
  parseFloatValue,
  power,
  remainder,
  subtract,
  toBoolean,
  toInteger,
  toText,
  type Value,
} from './values.js';

export type Expression = (state: State) => Value;

export interface Variable {
  get: Expression;
  set(state: State, value: Value): void;
}

const comparison =
  (holds: (order: number) => boolean): Operation =>
  (a, b) =>
    holds(compare(a, b));

const COMPARISONS = new Map([
  ['<', comparison((order) => order < 0)],
  ['>', comparison((order) => order > 0)],
  ['<=', comparison((order) => order <= 0)],
  ['>=', comparison((order) => order >= 0)],
  ['==', comparison((order) => order === 0)],
  ['!=', comparison((order) => order !== 0)],
]);
const SUMS = new Map(Object.entries({ '+': add, '-': subtract }));
const PRODUCTS = new Map(Object.entries({ '*': multiply, '/': divide, '%': remainder }));
const POWERS = new Map([['^', power]]);

export const parseVariable = (tokens: Tokens): Variable => {
  const name = tokens.name();
  const indexes = tokens.accept('[') ? tokens.list(() => parseExpression(tokens)) : undefined;
  if (indexes !== undefined) {
    tokens.expect(']');
  }
  const indexIn = (state: State): string => indexes?.map((index) => toInteger(index(state))).join() ?? '';
  return {
    get: (state) => state.get(name, indexIn(state)),
    set: (state, value) => state.set(name, indexIn(state), value),
  };
};

/** Each parses what is between the parentheses. */
const FUNCTIONS = new Map<string, (tokens: Tokens) => Expression>(
  Object.entries({
    STRLEN(tokens: Tokens): Expression {
      const text = parseExpression(tokens);
      return (state) => BigInt(toText(text(state)).length);
    },
    MATCH(tokens: Tokens): Expression {
      const characters = parseExpression(tokens);
      return (state) => !state.isAtEnd && toText(characters(state)).includes(state.input.charAt(state.position));
    },
    UNIQUE(tokens: Tokens): Expression {
      const names = tokens.list(() => tokens.name());
      return (state) => state.areUnique(names);
    },
    INARRAY(tokens: Tokens): Expression {
      const value = parseExpression(tokens);
      tokens.expect(',');
      const name = tokens.name();
      return (state) => state.isInArray(value(state), name);
    },
  }),
);

const parseLiteral = (tokens: Tokens): Value => {
  const { kind, text } = tokens.peek();
  if (kind !== 'number' && kind !== 'string') {
    throw tokens.unexpected('a value');
  }
  tokens.take();
  if (kind === 'string') {
    return unquote(text);
  }
  return /^\d+$/.test(text) ? BigInt(text) : parseFloatValue(text);
};

const parseOperand = (tokens: Tokens): Expression => {
  const { kind, text } = tokens.peek();
  const parseArguments = FUNCTIONS.get(text);
  if (parseArguments !== undefined) {
    tokens.take();
    return tokens.inParentheses(() => parseArguments(tokens));
  }
  if (kind === 'name') {
    return parseVariable(tokens).get;
  }
  if (text === '(') {
    return tokens.inParentheses(() => parseExpression(tokens));
  }
  if (tokens.accept('ISEOF')) {
    return (state) => state.isAtEnd;
  }
  if (tokens.accept('-')) {
    const operand = parsePower(tokens);
    return (state) => multiply(-1n, operand(state));
  }
  // As in the grammar of the original tool, `!a && b` means `!(a && b)`.
  if (tokens.accept('!')) {
    const operand = parseExpression(tokens);
    return (state) => !toBoolean(operand(state));
  }
  const value = parseLiteral(tokens);
  return () => value;
};

type Parse = (tokens: Tokens) => Expression;

/** Operators of one precedence, which apply from left to right. */
const binary =
  (operations: ReadonlyMap<string, Operation>, parseSide: Parse): Parse =>
  (tokens) => {
    let expression = parseSide(tokens);
    for (let next = operations.get(tokens.peek().text); next; next = operations.get(tokens.peek().text)) {
      tokens.take();
      const [left, operation, right] = [expression, next, parseSide(tokens)];
      expression = (state) => operation(left(state), right(state));
    }
    return expression;
  };

const parsePower = binary(POWERS, parseOperand);
const parseComparison = binary(COMPARISONS, binary(SUMS, binary(PRODUCTS, parsePower)));

/** `&&` and `||` have the same precedence. */
export const parseExpression: Parse = (tokens) => {
  let expression = parseComparison(tokens);
  while (['&&', '||'].includes(tokens.peek().text)) {
    const [left, operator, right] = [expression, tokens.take().text, parseComparison(tokens)];
    expression =
      operator === '&&'
        ? (state) => toBoolean(left(state)) && toBoolean(right(state))
        : (state) => toBoolean(left(state)) || toBoolean(right(state));
  }
  return expression;
};
