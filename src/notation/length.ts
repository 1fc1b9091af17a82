import { InputError } from './errors.js';
import type { Expression } from './field.js';
import { parseExpression } from './syntax/expression.js';
import type { Scope } from './syntax/scope.js';
import type { Values } from './values.js';

export const parseLength = (scope: Scope): Expression => {
  const first = scope.tokens.peek();
  const length = parseExpression(scope);
  return length.range.max < 0 ? scope.tokens.fail('expected a length, but this is always negative.', first) : length;
};

/** The result is only what the input claims: allocate nothing by it. */
export const evaluateLength = (length: Expression, values: Values): number => {
  const count = length.evaluate(values);
  if (count < 0) {
    throw new InputError(`the length ${length.source} is negative`);
  }
  return Number(count);
};
