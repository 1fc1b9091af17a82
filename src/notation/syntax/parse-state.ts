// What the parsing functions share, and the interface that a kind of field or statement implements.
import { required } from '../../support/required.js';
import { nearest } from '../../support/suggest.js';
import { shorten } from '../../support/text.js';
import type { Condition, Constraint, Expression, Field } from '../field.js';
import type { Graph } from '../kinds/graph/rules.js';
import type { Binding, Notation, Part } from '../notation.js';
import type { Token, Tokens } from './tokens.js';

export const KEYWORDS: ReadonlySet<string> = new Set(['times', 'where', 'and', 'or', 'not']);

/** What stands before the colon of a field: `a` or `a[n]`. */
export interface FieldHead {
  readonly name: Token;
  readonly length: Expression | undefined;
}

interface Kind {
  /** The families that this kind adds to a notation's derived tests. `draw` gets the name as `Sampler.family`. */
  patternsFor?(notation: Notation): string[];
}

export interface FieldKind extends Kind {
  /** Parses what follows the colon. Returns undefined, taking no token, if the field is of another kind. */
  parse(state: ParseState, head: FieldHead): Part | undefined;
}

export interface StatementKind extends Kind {
  /** Parses a line of notation. Returns undefined, taking no token, if the line is of another kind. */
  parse(state: ParseState): Part | undefined;
}

/** Passed in, not imported, because the kinds themselves parse rows and blocks. */
export interface Kinds {
  readonly fields: readonly FieldKind[];
  readonly statements: readonly StatementKind[];
}

/** Parsing fills the collections, which then become the `Notation`'s members of the same names. */
export interface ParseState {
  readonly tokens: Tokens;
  readonly kinds: Kinds;
  /** The counts of the repeats around the current token, outermost first. */
  readonly openRepeats: Expression[];
  /** The names that were declared before the innermost repeat. */
  outerNames: ReadonlySet<string>;
  /** How many blocks are around the current token. */
  openBlocks: number;
  /** Set after a line's first fixed word, up to the end of that kind of line. An input need not have that kind. */
  isInLineKind: boolean;
  /** Set after a repeat that goes on to the end of the input. */
  hasEnded: boolean;
  readonly names: Map<string, Binding>;
  readonly conditions: Condition[];
  readonly roundConditions: Condition[];
  readonly constraints: Constraint[];
  readonly graphs: Graph[];
  readonly caseCounts: Expression[];
}

export const createParseState = (tokens: Tokens, kinds: Kinds, names?: ReadonlyMap<string, Binding>): ParseState => ({
  tokens,
  kinds,
  openRepeats: [],
  outerNames: new Set(),
  openBlocks: 0,
  isInLineKind: false,
  hasEnded: false,
  names: new Map(names),
  conditions: [],
  roundConditions: [],
  constraints: [],
  graphs: [],
  caseCounts: [],
});

export const declare = (
  { tokens, names, openRepeats }: ParseState,
  { name, length }: FieldHead,
  field: Field,
): void => {
  const earlier = names.get(name.text)?.field;
  if (KEYWORDS.has(name.text) || earlier !== undefined) {
    const owner = earlier === undefined ? 'the notation itself' : `an earlier field (${earlier.source})`;
    tokens.fail(`the name ${shorten(name.text, 30)} is taken by ${owner}. Choose another.`, name);
  }
  names.set(name.text, { field, lengths: length === undefined ? [] : [length], depth: openRepeats.length });
};

/** `stem`, or if that is taken, the first free one of `stem2`, `stem3` and so on. */
export const unusedName = ({ names }: ParseState, stem: string): string => {
  let name = stem;
  for (let number = 2; names.has(name); number++) {
    name = `${stem}${number}`;
  }
  return name;
};

/** The lengths of the arrays around a declared field's values, outermost first. */
export const arrayLengthsOf = (names: ReadonlyMap<string, Binding>, { name }: Field): readonly Expression[] =>
  required(names.get(name), name).lengths;

/** Parses the body of a repeat. Afterwards each of the body's names stands for the values of all rounds. */
export const parseRepeated = (state: ParseState, count: Expression, parseBody: () => Part): Part => {
  const { names, outerNames } = state;
  const namesBefore = new Set(names.keys());
  state.openRepeats.push(count);
  state.outerNames = namesBefore;
  const body = parseBody();
  state.outerNames = outerNames;
  state.openRepeats.pop();
  for (const [name, { field, lengths, unavailable }] of names) {
    if (!namesBefore.has(name)) {
      // A name that only some kinds of line have may have no values at all.
      const length = unavailable === undefined ? count : { ...count, range: { ...count.range, min: 0 } };
      names.set(name, { field, lengths: [length, ...lengths], depth: state.openRepeats.length });
    }
  }
  return body;
};

const hintForUnknown = (name: string, { names, isInLineKind }: ParseState): string => {
  if (name === 'i' || name === 'j') {
    return ` For a position, write "n times ${name}:" or "a[${name} of n]:".`;
  }
  const near =
    name.length > 1
      ? nearest(name, names.keys())
      : [...names.keys()].find((one) => one.toLowerCase() === name.toLowerCase());
  if (near !== undefined) {
    return ` Did you mean ${shorten(near, 30)}?`;
  }
  return isInLineKind ? ' For the fields of other kinds of line, put the condition on a line of its own.' : '';
};

export const lookUp = (state: ParseState, name: Token): Binding => {
  const { tokens, names } = state;
  const binding = names.get(name.text);
  if (binding !== undefined) {
    return binding.unavailable === undefined ? binding : tokens.fail(binding.unavailable, name);
  }
  return tokens.fail(
    `unknown name ${shorten(name.text, 30)}: only earlier fields can be used.${hintForUnknown(name.text, state)}`,
    name,
  );
};
