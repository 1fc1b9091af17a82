// Notations that have the same fields as another, and fewer valid inputs.
import { NotationError } from './errors.js';
import type { Condition, Sign } from './field.js';
import { countOf } from './formula/aggregates.js';
import { constant, operation } from './formula/arithmetic.js';
import { comparison, joined, negation, quantified } from './formula/conditions.js';
import { conjunctsOf, hasLoop, isSolvable, referencesIn } from './formula/tree.js';
import { KINDS } from './kinds/index.js';
import { conditionPart } from './kinds/where.js';
import type { Notation } from './notation.js';
import { sequence } from './parts/sequence.js';
import { parseDisjunction } from './syntax/condition.js';
import { createParseState } from './syntax/parse-state.js';
import { Tokens } from './syntax/tokens.js';

export interface Restriction {
  /** The added condition, safe to quote in a message. */
  readonly source: string;
  readonly notation: Notation;
}

/** A condition on a whole input, such as a group's. Throws a NotationError at the first mistake. */
export const parseWholeCondition = ({ names }: Notation, text: string): Condition => {
  const tokens = new Tokens(text);
  tokens.skipBreaks();
  const condition = parseDisjunction(createParseState(tokens, KINDS, names));
  tokens.skipBreaks();
  if (tokens.peek().type !== 'end') {
    tokens.expected('"and", "or" or the end of the condition');
  }
  return condition;
};

const restrict = (notation: Notation, condition: Condition): Notation => ({
  ...notation,
  body: sequence([notation.body, conditionPart(condition)]),
  conditions: [...notation.conditions, condition],
});

/** The notation with one more `where` on the whole input. Its families reach the largest size that this allows. */
export const withCondition = (notation: Notation, text: string): Notation =>
  restrict(notation, parseWholeCondition(notation, text));

/** For each inequality, how far the left side is above the right at the last value that passes, and the next one. */
const GAPS: Partial<Record<Sign, { inside: number; outside: number }>> = {
  '<=': { inside: 0, outside: 1 },
  '<': { inside: -1, outside: 0 },
  '>=': { inside: 0, outside: -1 },
  '>': { inside: 1, outside: 0 },
};

type Side = 'inside' | 'outside';

/** A condition for each inequality of `condition`, which holds where that is just met, or just missed. */
const edgesOf = (condition: Condition, side: Side): Condition[] => {
  const { form } = condition;
  switch (form.kind) {
    case 'comparison': {
      const gap = GAPS[form.sign]?.[side];
      return gap === undefined
        ? []
        : [
            comparison(
              form.left,
              '==',
              gap === 0 ? form.right : operation(form.right, gap < 0 ? '-' : '+', constant(1)),
            ),
          ];
    }
    case 'and':
    case 'or':
      return form.operands.flatMap((operand) => edgesOf(operand, side));
    case 'not':
      return edgesOf(form.inner, side === 'inside' ? 'outside' : 'inside');
    case 'all':
    case 'any': {
      const names = form.loop.map(({ position }) => position.name).filter((name) => name !== '');
      const head = names.length === 0 ? '' : `${names.join(', ')}: `;
      return edgesOf(form.body, side).flatMap((edge) =>
        (['any', 'all'] as const).map((kind) => quantified(kind, form.loop, edge, `${kind}(${head}${edge.source})`)),
      );
    }
    default:
      return [];
  }
};

/** A condition for each alternative of an `or`, which holds where that one does: in an `all`, at half the positions. */
const branchesOf = ({ form }: Condition): Condition[] => {
  switch (form.kind) {
    case 'or':
      return [...form.operands];
    case 'and':
      return form.operands.flatMap(branchesOf);
    case 'all':
      return branchesOf(form.body).map((branch) => {
        const twice = operation(constant(2), '*', countOf(form.loop, branch, `count(${branch.source})`));
        return comparison(twice, '>=', countOf(form.loop, form.body, `count(${form.body.source})`));
      });
    default:
      return [];
  }
};

/** A round's condition on single values, as one on the whole input. There each name stands for all its values. */
const overAllRounds = (notation: Notation, condition: Condition): Condition[] => {
  if (hasLoop(condition) || referencesIn(condition).some(({ indexes }) => indexes.length > 0)) {
    return [];
  }
  try {
    return [parseWholeCondition(notation, `all(${condition.source})`)];
  } catch (error) {
    // The round's number has no meaning outside it, and a long source has been shortened.
    if (error instanceof NotationError) {
      return [];
    }
    throw error;
  }
};

const restrictEach = (notation: Notation, conditions: readonly Condition[]): Restriction[] =>
  conditions.map((condition) => ({
    source: condition.source,
    notation: { ...restrict(notation, condition), isBoundary: true },
  }));

/**
 * For each alternative of an `or` in a `where`, the inputs that take it, and for each inequality, those that just meet
 * it. With `text`, the same for that condition alone, which they then meet. Some may have no input.
 */
export const boundariesOf = (notation: Notation, text?: string): Restriction[] => {
  const added = text === undefined ? undefined : parseWholeCondition(notation, text);
  const ofRounds = notation.roundConditions.flatMap(conjunctsOf).flatMap((one) => overAllRounds(notation, one));
  const conditions = (added === undefined ? [...notation.conditions, ...ofRounds] : [added]).filter(isSolvable);
  const boundaries = [...conditions.flatMap(branchesOf), ...conditions.flatMap((one) => edgesOf(one, 'inside'))];
  return restrictEach(added === undefined ? notation : restrict(notation, added), boundaries);
};

/** For each inequality of a group's condition, the valid inputs that just miss it and meet the rest. */
export const justOutside = (notation: Notation, text: string): Restriction[] => {
  const conjuncts = conjunctsOf(parseWholeCondition(notation, text));
  const conditions = conjuncts.flatMap((missed) => {
    const rest = conjuncts.map((other) => (other === missed ? negation(other, `not ${other.source}`) : other));
    return edgesOf(missed, 'outside').map((edge) => joined('and', [edge, ...rest], edge.source));
  });
  return restrictEach(notation, conditions);
};
