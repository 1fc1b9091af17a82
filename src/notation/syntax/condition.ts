// Parses the condition of a `where`.
import type { Condition } from '../field.js';
import { GRAMMAR } from './expression.js';
import { cureForEnding, refuseMisspelling } from './mistakes.js';
import type { ParseState } from './parse-state.js';

export const parseDisjunction = (state: ParseState): Condition => {
  const { tokens } = state;
  const condition = GRAMMAR.condition(state);
  refuseMisspelling(tokens);
  const cure = cureForEnding(tokens.peek().text);
  if (cure !== undefined) {
    tokens.fail(cure);
  }
  return condition;
};
