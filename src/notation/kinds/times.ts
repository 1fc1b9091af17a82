// `n times: v:1..9 s:1..9` and `t times { ... }`.
import { fieldsUsedBy } from '../field.js';
import { parseLength } from '../length.js';
import { MAX_BLOCK_NESTING } from '../limits.js';
import type { Part } from '../notation.js';
import { gather, type Scope } from '../syntax/scope.js';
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

/** A string that can be longer than this is a test case of its own, and not one word of a list. */
const LONG_STRING = 1000;

/** Whether each round chooses its own size, as a test case does. */
const isCase = ({ lengths, fields }: Part, isBlock: boolean): boolean =>
  fieldsUsedBy(lengths).some(
    (field) => fields.includes(field) && (isBlock || (field.type === 'string' && field.range.max > LONG_STRING)),
  );

const parseBlock = (scope: Scope, parseLines: ParseLines): Part => {
  const { tokens } = scope;
  if (scope.rounds.length > MAX_BLOCK_NESTING) {
    tokens.fail(`blocks nest deeper than the limit of ${MAX_BLOCK_NESTING} levels.`);
  }
  tokens.next();
  const body = parseLines(scope);
  tokens.expect('}');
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
  const body = isBlock ? parseBlock(scope, parseLines) : parseRow(scope);
  scope.rounds.pop();
  if (isCase(body, isBlock)) {
    scope.cases.push(count);
  }
  gather(scope, body.fields, count);
  return repeat(count, body);
};
