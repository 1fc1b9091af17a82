import { nearest } from '../../support/suggest.js';
import { shorten } from '../../support/text.js';
import type { Condition, Constraint, Expression, Field } from '../field.js';
import type { Binding, Graph, Part } from '../notation.js';
import type { Token, Tokens } from './tokens.js';

export const KEYWORDS: ReadonlySet<string> = new Set(['times', 'where', 'and', 'or', 'not']);

/** The state of a parse. */
export interface Scope {
  readonly tokens: Tokens;
  readonly names: Map<string, Binding>;
  readonly conditions: Condition[];
  readonly roundConditions: Condition[];
  readonly needs: Constraint[];
  readonly graphs: Graph[];
  readonly cases: Expression[];
  /** The counts of the repeats that are open, outermost first. */
  readonly rounds: Expression[];
}

export const openScope = (tokens: Tokens, names: ReadonlyMap<string, Binding> = new Map()): Scope => ({
  tokens,
  names: new Map(names),
  conditions: [],
  roundConditions: [],
  needs: [],
  graphs: [],
  cases: [],
  rounds: [],
});

/** What stands before the colon of a field: `a` or `a[n]`. */
export interface Head {
  readonly name: Token;
  readonly length: Expression | undefined;
}

/** Parses what follows the colon, or returns undefined without taking a token if that is of another kind. */
export type FieldKind = (scope: Scope, head: Head) => Part | undefined;

/** Parses a line of notation, or returns undefined without taking a token if it is of another kind. */
export type StatementKind = (scope: Scope) => Part | undefined;

export const declare = ({ tokens, names }: Scope, { name, length }: Head, field: Field): void => {
  if (KEYWORDS.has(name.text) || names.has(name.text)) {
    const owner = names.has(name.text) ? 'an earlier field' : 'the notation itself';
    tokens.fail(`the name ${shorten(name.text, 30)} is taken by ${owner}. Choose another.`, name);
  }
  names.set(name.text, { field, lengths: length === undefined ? [] : [length] });
};

/** Ends a repeat: from here on, each of its names stands for the values of all rounds. */
export const gather = ({ names }: Scope, fields: readonly Field[], count: Expression): void => {
  for (const field of fields) {
    names.set(field.name, { field, lengths: [count, ...names.get(field.name)!.lengths] });
  }
};

export const lookUp = ({ tokens, names }: Scope, name: Token): Binding => {
  const binding = names.get(name.text);
  if (binding !== undefined) {
    return binding;
  }
  const near = nearest(name.text, names.keys());
  const cure = near === undefined ? '' : ` Did you mean ${shorten(near, 30)}?`;
  return tokens.fail(`unknown name ${shorten(name.text, 30)}: only earlier fields can be used.${cure}`, name);
};
