// `n times: v:1..9 s:1..9` and `t times { ... }`.
import { parseLength } from '../length.js';
import { MAX_BLOCK_NESTING } from '../limits.js';
import type { Expression, Part } from '../notation.js';
import { gather, type Scope } from '../syntax/scope.js';
import { usesOf } from '../syntax/terms.js';
import type { Tokens } from '../syntax/tokens.js';
import { repeat } from './repeat.js';
import { parseRow } from './row.js';

type ParseLines = (scope: Scope) => Part;

/** A line that starts with a lone or a misspelt name is more likely a broken field than a count. */
const startsCount = (tokens: Tokens, known: Scope['names']): boolean => {
  const [first, second] = [tokens.peek(), tokens.peek(1)];
  if (first.type !== 'name') {
    return first.type === 'number' || first.text === '(' || first.text === '-';
  }
  return known.has(first.text) ? second.text !== ':' && second.text !== '[' : /^(times|[-+*/%^(])$/.test(second.text);
};

const parseBlock = (scope: Scope, count: Expression, parseLines: ParseLines): Part => {
  const { tokens } = scope;
  if (scope.rounds.length > MAX_BLOCK_NESTING) {
    tokens.fail(`blocks nest deeper than the limit of ${MAX_BLOCK_NESTING} levels.`);
  }
  tokens.next();
  const body = parseLines(scope);
  tokens.expect('}');
  if (usesOf(body.lengths).some((field) => body.fields.includes(field))) {
    scope.cases.push(count);
  }
  return body;
};

export const parseTimes = (scope: Scope, parseLines: ParseLines): Part | undefined => {
  const { tokens } = scope;
  if (!startsCount(tokens, scope.names)) {
    return undefined;
  }
  const count = parseLength(scope);
  tokens.expect('times');
  const hasColon = tokens.accept(':') !== undefined;
  const isBlock = tokens.peek().text === '{';
  if (!hasColon && !isBlock) {
    tokens.expected('":" and the fields of the line, or "{" and a block');
  }
  scope.rounds.push(count);
  const body = isBlock ? parseBlock(scope, count, parseLines) : parseRow(scope);
  scope.rounds.pop();
  gather(scope, body.fields, count);
  return repeat(count, body);
};
