// `where max(a) >= x`.
import { DEAD_END, InputError } from '../errors.js';
import { type Condition, holds } from '../field.js';
import { describeFailure } from '../formula/failure.js';
import { conditionInRound } from '../formula/in-round.js';
import { conjunctsOf, hasLoop, isSolvable } from '../formula/tree.js';
import type { Part, Sampler } from '../notation.js';
import { EMPTY_PART } from '../parts/sequence.js';
import { parseDisjunction } from '../syntax/condition.js';
import type { ParseState, StatementKind } from '../syntax/parse-state.js';

export interface RepairingSampler extends Sampler {
  /** Changes the round that is being drawn, if it must, so that the condition holds. Returns whether it does. */
  meet?(condition: Condition): boolean;
}

export const conditionPart = (condition: Condition): Part => {
  const isPerRound = condition.repeats !== undefined;
  return {
    ...EMPTY_PART,
    read(reader, values) {
      if (!holds(condition, values)) {
        const line = isPerRound ? Math.max(1, reader.line - 1) : undefined;
        throw new InputError(describeFailure(condition, values), line);
      }
    },
    draw(sampler: RepairingSampler, values) {
      if (isPerRound && !(sampler.meet?.(condition) ?? holds(condition, values))) {
        throw DEAD_END;
      }
    },
  };
};

const parse = (state: ParseState): Part | undefined => {
  const { tokens, openRepeats, isInLineKind } = state;
  if (!tokens.accept('where')) {
    return undefined;
  }
  const parsed = parseDisjunction(state);
  if (openRepeats.length === 0) {
    state.conditions.push(parsed);
    return conditionPart(parsed);
  }
  const condition = { ...parsed, repeats: [...openRepeats], isInLineKind };
  state.roundConditions.push(condition);
  // A condition on single numbers can guide how they are drawn.
  const guides = conjunctsOf(parsed).filter((one) => isSolvable(one) && !hasLoop(one) && conditionInRound(one));
  state.constraints.push(...guides);
  return conditionPart(condition);
};

export const whereKind: StatementKind = { parse };
