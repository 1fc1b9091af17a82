// Answers a misspelt kind, as in `p[n]:prem` or `gird(n, m, ".#")`, with the nearest one.
import { nearest } from '../../support/suggest.js';
import { shorten } from '../../support/text.js';
import type { FieldKind, ParseState, StatementKind } from '../syntax/parse-state.js';

const FIELD_EXAMPLES: Record<string, string> = {
  perm: 'p[n]:perm',
  parents: 'p[n-1]:parents',
  str: 's:str(1..50, "a-z")',
  line: 's:line(1..80, "a-z ")',
  pattern: 's:/[A-Z][a-z]+/',
  digits: 'a:digits(1..1e6)',
  brackets: 's:brackets(n)',
  real: 'x:real(0..1, 6)',
  prime: 'p:prime(2..1e9)',
  date: 'd:date("YYYY-MM-DD")',
  time: 't:time("HH:MM")',
};

const STATEMENT_EXAMPLES: Record<string, string> = {
  tree: 'tree(n)',
  graph: 'graph(n, m)',
  grid: 'grid(n, m, ".#")',
  matrix: 'matrix(n, 0..9)',
  intervals: 'intervals(n, 1..1e9)',
  polygon: 'polygon(n, -1e9..1e9)',
};

/** What other languages and statements call the kinds. */
const OTHER_NAMES: Record<string, string> = {
  permutation: 'perm',
  string: 'str',
  word: 'str',
  char: 'str',
  text: 'line',
  regex: 'pattern',
  balanced: 'brackets',
  convex: 'polygon',
  maze: 'grid',
  bigint: 'digits',
  parentheses: 'brackets',
  float: 'real',
  double: 'real',
  decimal: 'real',
  dag: 'graph',
  forest: 'graph',
  segments: 'intervals',
};

const KIND_NAMES = [...Object.keys(FIELD_EXAMPLES), ...Object.keys(STATEMENT_EXAMPLES)];

const exampleOf = (kind: string): string | undefined => FIELD_EXAMPLES[kind] ?? STATEMENT_EXAMPLES[kind];

const describe = (kind: string): string =>
  `${kind} is written as in ${exampleOf(kind)}${Object.hasOwn(FIELD_EXAMPLES, kind) ? '' : ', on a line of its own'}`;

/** Fails if the next word is near the name of a kind, and can start nothing else. */
const refuseNearKind = ({ tokens, names }: ParseState): undefined => {
  const { type, text } = tokens.peek();
  const isFieldName = tokens.peek(1).text !== '(' && nearest(text, names.keys()) !== undefined;
  if (type !== 'name' || isFieldName || names.has(text) || text.length < 3) {
    return undefined;
  }
  const near = nearest(text, [...KIND_NAMES, ...Object.keys(OTHER_NAMES)]);
  if (near === undefined) {
    return undefined;
  }
  const kind = OTHER_NAMES[near] ?? near;
  return tokens.fail(
    kind === text
      ? `${describe(kind)}.`
      : `unknown kind ${shorten(text, 30)}. Did you mean ${kind}, as in ${exampleOf(kind)}?`,
  );
};

export const unknownFieldKind: FieldKind = { parse: refuseNearKind };

export const unknownStatementKind: StatementKind = {
  parse: (state) => (state.tokens.peek(1).text === '(' ? refuseNearKind(state) : undefined),
};
