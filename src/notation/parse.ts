import { counted } from '../support/units.js';
import { parseGraph } from './kinds/graph.js';
import { firstOf, parseRow } from './kinds/row.js';
import { sequence } from './kinds/sequence.js';
import { parseTimes } from './kinds/times.js';
import { holds, parseWhere } from './kinds/where.js';
import { MAX_GENERATED } from './limits.js';
import type { Notation, Part } from './notation.js';
import { parseLogic } from './syntax/condition.js';
import { openScope, type Scope, type StatementKind } from './syntax/scope.js';
import { Tokens } from './syntax/tokens.js';
import type { Values } from './values.js';

/** Tried in order. A row starts with no word of its own, so it comes last. */
const STATEMENT_KINDS: readonly StatementKind[] = [
  parseWhere,
  parseGraph,
  (scope: Scope): Part | undefined => parseTimes(scope, parseStatements),
  parseRow,
];

const parseStatements = (scope: Scope): Part => {
  const { tokens } = scope;
  const parts: Part[] = [];
  let weight = 0;
  for (tokens.skipBreaks(); tokens.peek().type !== 'end' && tokens.peek().text !== '}'; tokens.skipBreaks()) {
    const first = tokens.peek();
    const part = firstOf(STATEMENT_KINDS, (kind) => kind(scope))!;
    if (!tokens.atLineEnd()) {
      tokens.expected('the end of the line');
    }
    weight += part.weigh(({ range }) => Math.min(Math.max(0, Number(range.min)), MAX_GENERATED + 1));
    if (weight > MAX_GENERATED) {
      tokens.fail(
        `even the smallest input passes the limit of ${counted(MAX_GENERATED, 'number')}, characters and lines.`,
        first,
      );
    }
    parts.push(part);
  }
  const body = sequence(parts);
  return body.fields.length === 0 ? tokens.expected('a field like n:1..100') : body;
};

/** Throws a NotationError at the first mistake. */
export const parseNotation = (text: string): Notation => {
  const scope = openScope(new Tokens(text));
  const body = parseStatements(scope);
  const { tokens, names, conditions, roundConditions, needs, graphs, cases } = scope;
  if (tokens.peek().type !== 'end') {
    tokens.fail('this "}" closes no block.');
  }
  return { text, body, names, conditions, roundConditions, needs, graphs, cases };
};

/** Compiles a condition on a whole input, like `n <= 9`. Throws a NotationError at the first mistake. */
export const parseCondition = (notation: Notation, text: string): ((values: Values) => boolean) => {
  const tokens = new Tokens(text);
  tokens.skipBreaks();
  const condition = parseLogic(openScope(tokens, notation.names));
  tokens.skipBreaks();
  if (tokens.peek().type !== 'end') {
    tokens.expected('"and", "or" or the end of the condition');
  }
  return (values: Values): boolean => holds(condition, values);
};
