// What the parsers of expressions and conditions share.
import type { Condition, Expression, Position } from '../field.js';
import type { ParseState } from './parse-state.js';

/** The state of the parser, with the positions of the aggregates around the current token. */
export interface Scope extends ParseState {
  /** Outermost first. */
  readonly positions?: readonly Position[];
  /** Set in an aggregate that names no position, like `sum(n * m)`. It gains one for each level of the arrays there. */
  readonly unnamed?: Position[];
}

/** Expressions and conditions contain each other, so the parser of one is given that of the other. */
export interface Grammar {
  /** An integer. */
  expression(scope: Scope): Expression;
  /** An integer or a real. */
  number(scope: Scope): Expression;
  condition(scope: Scope): Condition;
}

export const openPositions = ({ positions = [], unnamed = [] }: Scope): Position[] => [...positions, ...unnamed];
