// `where max(a) >= x`.

import { shorten } from '../../support/text.js';
import { DEAD_END, InputError, unlessInvalid } from '../errors.js';
import type { Condition } from '../field.js';
import type { Chooser, Part } from '../notation.js';
import type { Reader } from '../reader.js';
import { parseLogic } from '../syntax/condition.js';
import type { Scope } from '../syntax/scope.js';
import type { Values } from '../values.js';
import { sequence } from './sequence.js';

/** A condition that has no value on this input, say for a division by zero, does not hold. */
export const holds = (condition: Condition, values: Values): boolean =>
  unlessInvalid(() => condition.evaluate(values)) ?? false;

const explain = ({ source, sides }: Condition, values: Values): string => {
  const facts = sides
    .filter(({ uses }) => uses.length > 0)
    .map((side) => `${side.source} = ${unlessInvalid(() => side.evaluate(values)) ?? 'no value'}`);
  const shown = shorten([...new Set(facts)].join(', '), 200);
  return `the condition ${source} does not hold${shown === '' ? '' : ` (${shown})`}`;
};

export const parseWhere = (scope: Scope): Part | undefined => {
  if (!scope.tokens.accept('where')) {
    return undefined;
  }
  const condition = parseLogic(scope);
  const isPerRound = scope.rounds.length > 0;
  (isPerRound ? scope.roundConditions : scope.conditions).push(condition);
  if (isPerRound && condition.uses.every(({ name }) => scope.names.get(name)!.lengths.length === 0)) {
    scope.needs.push(condition);
  }
  return {
    ...sequence([]),
    read(reader: Reader, values: Values): void {
      if (!holds(condition, values)) {
        throw new InputError(explain(condition, values), isPerRound ? Math.max(1, reader.line - 1) : undefined);
      }
    },
    draw(_chooser: Chooser, values: Values): void {
      if (isPerRound && !holds(condition, values)) {
        throw DEAD_END;
      }
    },
  };
};
