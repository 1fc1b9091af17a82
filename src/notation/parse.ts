import { holds } from './field.js';
import { KINDS } from './kinds/index.js';
import type { Notation } from './notation.js';
import { parseDisjunction } from './syntax/condition.js';
import { createParseState } from './syntax/parse-state.js';
import { parseStatements } from './syntax/statements.js';
import { Tokens } from './syntax/tokens.js';
import type { Values } from './values.js';

/** Throws a NotationError at the first mistake. */
export const parseNotation = (text: string): Notation => {
  const state = createParseState(new Tokens(text), KINDS);
  const body = parseStatements(state);
  const { tokens, names, conditions, roundConditions, constraints, graphs, caseCounts } = state;
  if (tokens.peek().type !== 'end') {
    tokens.fail('this "}" closes no block.');
  }
  return { text, body, names, conditions, roundConditions, constraints, graphs, caseCounts };
};

/** Compiles a condition on a whole input, like `n <= 9`. Throws a NotationError at the first mistake. */
export const parseCondition = (notation: Notation, text: string): ((values: Values) => boolean) => {
  const tokens = new Tokens(text);
  tokens.skipBreaks();
  const condition = parseDisjunction(createParseState(tokens, KINDS, notation.names));
  tokens.skipBreaks();
  if (tokens.peek().type !== 'end') {
    tokens.expected('"and", "or" or the end of the condition');
  }
  return (values: Values): boolean => holds(condition, values);
};
