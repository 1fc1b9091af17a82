// `n times: v:1..9 s:1..9` and `t times { ... }`.
import { fieldsUsedBy } from '../field.js';
import { MAX_BLOCK_NESTING } from '../limits.js';
import type { Part } from '../notation.js';
import { repeat } from '../parts/repeat.js';
import { parseLength } from '../syntax/expression.js';
import { type ParseState, parseRepeated, type StatementKind } from '../syntax/parse-state.js';
import { parseRow } from '../syntax/row.js';
import { parseStatements } from '../syntax/statements.js';
import type { Tokens } from '../syntax/tokens.js';

/** Whether the line starts with a count. An unknown name starts a field, unless `times` or an operator follows. */
const startsCount = (tokens: Tokens, known: ParseState['names']): boolean => {
  const first = tokens.peek();
  const second = tokens.peek(1);
  if (first.type !== 'name') {
    return first.type === 'number' || first.text === '(' || first.text === '-';
  }
  return known.has(first.text) ? second.text !== ':' && second.text !== '[' : /^(times|[-+*/%^(])$/.test(second.text);
};

/** A string that can be longer than this is a test case of its own, and not one word of a list. */
const LONG_STRING = 1000;

/** Whether each round chooses its own size, as a test case does. */
const isTestCase = ({ lengths, fields }: Part, isBlock: boolean): boolean =>
  fieldsUsedBy(lengths).some(
    (field) => fields.includes(field) && (isBlock || (field.type === 'string' && field.range.max > LONG_STRING)),
  );

const parseBlock = (state: ParseState): Part => {
  const { tokens } = state;
  if (state.openRepeats.length > MAX_BLOCK_NESTING) {
    tokens.fail(`blocks nest deeper than the limit of ${MAX_BLOCK_NESTING} levels.`);
  }
  tokens.next();
  const body = parseStatements(state);
  tokens.expect('}');
  return body;
};

const parse = (state: ParseState): Part | undefined => {
  const { tokens } = state;
  if (!startsCount(tokens, state.names)) {
    return undefined;
  }
  const count = parseLength(state);
  tokens.expect('times');
  const hasColon = tokens.accept(':') !== undefined;
  const isBlock = tokens.peek().text === '{';
  if (!hasColon && !isBlock) {
    tokens.expected('":" and the fields of the line, or "{" and a block');
  }
  const body = parseRepeated(state, count, () => (isBlock ? parseBlock(state) : parseRow(state)));
  if (isTestCase(body, isBlock)) {
    state.caseCounts.push(count);
  }
  return repeat(count, body);
};

export const timesKind: StatementKind = { parse };
