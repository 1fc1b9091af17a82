// Parses the condition of a `where`.
import type { Condition } from '../field.js';
import { GRAMMAR } from './expression.js';
import { refuseMisspelling } from './mistakes.js';
import type { ParseState } from './parse-state.js';

export const parseDisjunction = (state: ParseState): Condition => {
  const { tokens } = state;
  const condition = GRAMMAR.condition(state);
  refuseMisspelling(tokens);
  if (tokens.peek().text === ',') {
    tokens.fail('join conditions with "and".');
  }
  if (tokens.peek().text === 'for') {
    tokens.fail('for a condition on every element, write all(i: a[i] > 0).');
  }
  return condition;
};
