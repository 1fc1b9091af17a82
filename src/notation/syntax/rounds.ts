// The fields that go with a repeat or an array but are not in the input: a position, and a count that is left out.
import { greatest, least } from '../exact.js';
import type { Expression, Field } from '../field.js';
import { indexField } from '../kinds/integer.js';
import type { PositionField } from '../layout.js';
import { parseLength } from './expression.js';
import { declare, type ParseState } from './parse-state.js';
import type { Token } from './tokens.js';

/** Runs `parse` with `name` standing for a position from 1 to `count`. Afterwards the name is free again. */
export const withPosition = <Result>(
  state: ParseState,
  name: Token,
  count: Expression,
  parse: (position: Field) => Result,
): Result => {
  const position: PositionField = { ...indexField(name.text, name.text, count), isRoundNumber: true };
  declare(state, { name, length: undefined }, position);
  const result = parse(position);
  state.names.delete(name.text);
  return result;
};

/** Parses from the `..` after `low`. The declaration starts at `first`. */
export const parseCountRange = (state: ParseState, name: string, first: Token, low: Expression): Field => {
  const { tokens } = state;
  tokens.expect('..');
  const high = parseLength(state);
  const range = { min: greatest(0, low.range.min), max: least(high.range.max, Number.MAX_SAFE_INTEGER) };
  if (range.min > range.max) {
    tokens.fail('this range is empty: expected the lower bound first.', first);
  }
  return { name, source: `${low.source}..${high.source}`, type: 'integer', range, low, high };
};
