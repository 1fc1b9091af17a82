// `where max(a) >= x`.

import { DEAD_END, InputError } from '../errors.js';
import { type Condition, holds } from '../field.js';
import { describeFailure } from '../formula/failure.js';
import type { Part } from '../notation.js';
import { EMPTY_PART } from '../parts/sequence.js';
import { parseDisjunction } from '../syntax/condition.js';
import { arrayLengthsOf, type ParseState, type StatementKind } from '../syntax/parse-state.js';

export const conditionPart = (condition: Condition, isPerRound: boolean): Part => ({
  ...EMPTY_PART,
  read(reader, values) {
    if (!holds(condition, values)) {
      throw new InputError(describeFailure(condition, values), isPerRound ? Math.max(1, reader.line - 1) : undefined);
    }
  },
  draw(_sampler, values) {
    if (isPerRound && !holds(condition, values)) {
      throw DEAD_END;
    }
  },
});

const parse = (state: ParseState): Part | undefined => {
  if (!state.tokens.accept('where')) {
    return undefined;
  }
  const condition = parseDisjunction(state);
  const isPerRound = state.openRepeats.length > 0;
  (isPerRound ? state.roundConditions : state.conditions).push(condition);
  // A condition on single numbers can guide how they are drawn. One on arrays can only be checked afterwards.
  if (isPerRound && condition.uses.every((field) => arrayLengthsOf(state.names, field).length === 0)) {
    state.constraints.push(condition);
  }
  return conditionPart(condition, isPerRound);
};

export const whereKind: StatementKind = { parse };
