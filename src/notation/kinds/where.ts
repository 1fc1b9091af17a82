// `where max(a) >= x`.

import { shorten } from '../../support/text.js';
import { DEAD_END, InputError, unlessInvalid } from '../errors.js';
import { type Condition, holds } from '../field.js';
import type { Part } from '../notation.js';
import { EMPTY_PART } from '../parts/sequence.js';
import { parseDisjunction } from '../syntax/condition.js';
import { arrayLengthsOf, type ParseState, type StatementKind } from '../syntax/parse-state.js';
import type { Values } from '../values.js';

const describeFailure = ({ source, sides }: Condition, values: Values): string => {
  const facts = sides
    .filter(({ uses }) => uses.length > 0)
    .map((side) => `${side.source} = ${unlessInvalid(() => side.evaluate(values)) ?? 'no value'}`);
  const shown = shorten([...new Set(facts)].join(', '), 200);
  return `the condition ${source} does not hold${shown === '' ? '' : ` (${shown})`}`;
};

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
  return {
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
  };
};

export const whereKind: StatementKind = { parse };
