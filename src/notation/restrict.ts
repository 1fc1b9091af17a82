// Notations that have the same fields as another, and fewer valid inputs.
import type { Condition, Sign } from './field.js';
import { constant, operation } from './formula/arithmetic.js';
import { comparison, joined, negation, quantified } from './formula/conditions.js';
import { conjunctsOf } from './formula/tree.js';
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

const restrictEach = (notation: Notation, conditions: readonly Condition[]): Restriction[] =>
  conditions.map((condition) => ({ source: condition.source, notation: restrict(notation, condition) }));

/**
 * For each inequality in the conditions on the whole input, the inputs that just meet it. With `text`, the same for
 * that condition alone, which they then meet. Some may have no input.
 */
export const boundariesOf = (notation: Notation, text?: string): Restriction[] => {
  const added = text === undefined ? undefined : parseWholeCondition(notation, text);
  const edges = (added === undefined ? notation.conditions : [added]).flatMap((one) => edgesOf(one, 'inside'));
  return restrictEach(added === undefined ? notation : restrict(notation, added), edges);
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
