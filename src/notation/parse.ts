import { holds } from './field.js';
import { KINDS } from './kinds/index.js';
import type { Notation } from './notation.js';
import { parseWholeCondition } from './restrict.js';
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
  const condition = parseWholeCondition(notation, text);
  return (values: Values): boolean => holds(condition, values);
};
