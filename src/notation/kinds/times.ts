// `n times: v:1..9 s:1..9`, `t times { ... }`, `n times i distinct: ...` and `1..100 times until end: ...`.
import { shorten } from '../../support/text.js';
import { type Expression, type Field, fieldsUsedBy } from '../field.js';
import { isSign } from '../formula/operators.js';
import type { Part } from '../notation.js';
import { kindMixesFor } from '../parts/kind-mix.js';
import { uncountedRepeat } from '../parts/no-count.js';
import { repeat } from '../parts/repeat.js';
import { roomForRounds } from '../parts/round-order.js';
import { parseLength } from '../syntax/expression.js';
import { parseLine } from '../syntax/line.js';
import { type ParseState, parseRepeated, type StatementKind, unusedName } from '../syntax/parse-state.js';
import { orderOf, parseRepeatHead, type RepeatHead } from '../syntax/repeat-head.js';
import { parseCountRange, withPosition } from '../syntax/rounds.js';
import { refuseSlipsInLine } from '../syntax/slips.js';
import { parseBlock } from '../syntax/statements.js';
import { variable } from '../syntax/terms.js';
import type { Token, Tokens } from '../syntax/tokens.js';

/** Whether the line starts with a count. An unknown name starts a field, unless `times` or an operator follows. */
const startsCount = (tokens: Tokens, known: ParseState['names']): boolean => {
  const first = tokens.peek();
  const second = tokens.peek(1);
  if (first.type !== 'name') {
    return first.type === 'number' || first.text === '(' || first.text === '-';
  }
  if (known.has(first.text) && second.text === '[') {
    return tokens.firstOnLine('times', ':') === 'times';
  }
  return known.has(first.text) ? second.text !== ':' : /^(times|[-+*/%^(])$/.test(second.text);
};

/** A string that can be longer than this is a test case of its own, and not one word of a list. */
const LONG_STRING = 1000;

/** Whether each round chooses its own size, as a test case does. */
const isTestCase = ({ lengths, fields }: Part, isBlock: boolean): boolean =>
  fieldsUsedBy(lengths).some(
    (field) => fields.includes(field) && (isBlock || (field.type === 'string' && field.range.max > LONG_STRING)),
  );

/** Whether a bound in the rounds is their number or an earlier length, as in a list of neighbours on two lines. */
const namesOuterItems = ({ names }: ParseState, count: Expression, { fields }: Part): boolean => {
  const counts = fieldsUsedBy([count, ...[...names.values()].flatMap(({ lengths }) => lengths)]);
  return fieldsUsedBy(fields.map(({ high }) => high)).some((used) => counts.includes(used) && !fields.includes(used));
};

/** Sorting the rounds would break what depends on their order. */
const checkSortable = (tokens: Tokens, { sorted, positionName }: RepeatHead, { layout }: Part, first: Token): void => {
  const hasSortedField = layout.some((item) => item.kind === 'integer' && item.length === undefined && item.sorted);
  if (sorted && (positionName !== undefined || hasSortedField)) {
    tokens.fail('sorted rounds can have no round number and no sorted field. Keep only one of the two.', first);
  }
};

const requireRoom = (
  state: ParseState,
  length: Expression,
  body: Part,
  fields: readonly Field[],
  first: Token,
): void => {
  const room = roomForRounds(body, fields, (field) => state.outerNames.has(field.name));
  if (room === undefined) {
    return;
  }
  if (room.most < length.range.min) {
    state.tokens.fail(`no input fits: at most ${room.most} rounds can be distinct.`, first);
  }
  state.constraints.push({
    uses: fieldsUsedBy([length, room]),
    evaluate: (values) => length.evaluate(values) <= room.evaluate(values),
  });
};

/** Whether the next line of notation has a `|`, or the one after starts with one. */
const startsKinds = (tokens: Tokens): boolean => {
  let ahead = tokens.afterBreaks();
  while (!['break', 'end'].includes(tokens.peek(ahead).type) && tokens.peek(ahead).text !== '|') {
    ahead++;
  }
  return tokens.peek(tokens.afterBreaks(ahead)).text === '|';
};

const parseBody = (state: ParseState): { body: Part; isBlock: boolean } => {
  const { tokens } = state;
  const hasColon = tokens.accept(':') !== undefined;
  const isBlock = tokens.peek(tokens.afterBreaks()).text === '{';
  if (!hasColon && !isBlock) {
    tokens.expected('":" and the fields of the line, or "{" and a block');
  }
  if (!isBlock && tokens.peek().text === '\n' && !startsKinds(tokens)) {
    tokens.fail('expected the fields of the line after ":". Put several lines in a block, as in "n times { ... }".');
  }
  if (isBlock || tokens.peek().text === '\n') {
    tokens.skipBreaks();
  }
  return { body: isBlock ? parseBlock(state) : parseLine(state, parseBlock), isBlock };
};

/** `count` is the field behind `length` in a repeat that has an `until`. */
const parseRounds = (state: ParseState, first: Token, length: Expression, count: Field | undefined): Part => {
  const { tokens } = state;
  const head = parseRepeatHead(state, first);
  const { positionName, until } = head;
  if (count === undefined && until !== undefined) {
    tokens.fail(`with until, give the fewest and the most rounds, as in 1..${length.source} times until.`, first);
  }
  if (count !== undefined && until === undefined) {
    tokens.expected('"until end" here, or until and the line after the rounds, as in until "0 0"');
  }
  const parseWith = (position: Field | undefined): Part => {
    const { body, isBlock } = parseBody(state);
    checkSortable(tokens, head, body, first);
    const order = orderOf(state, head, body);
    if (order?.distinct) {
      requireRoom(state, length, body, order.distinct, first);
    }
    // Rounds that must differ are one list.
    const isList = order?.distinct || (!isBlock && body.layout.some(({ checkRounds }) => checkRounds !== undefined));
    if (isTestCase(body, isBlock) && !isList && !namesOuterItems(state, length, body)) {
      state.caseCounts.push(length);
    }
    const options = { position, order };
    return count && until ? uncountedRepeat(count, body, until, options) : repeat(length, body, options);
  };
  const part = parseRepeated(state, length, () =>
    positionName === undefined ? parseWith(undefined) : withPosition(state, positionName, length, parseWith),
  );
  state.hasEnded ||= until !== undefined && until.lastLine === undefined;
  return part;
};

const parse = (state: ParseState): Part | undefined => {
  const { tokens, names } = state;
  const first = tokens.peek();
  if (['times', 'until'].includes(first.text) && !names.has(first.text) && !/^[:[]$/.test(tokens.peek(1).text)) {
    tokens.fail('expected the number of rounds first, as in "n times:" or "1..100 times until end:".');
  }
  refuseSlipsInLine(tokens);
  if (!startsCount(tokens, names)) {
    return undefined;
  }
  const low = parseLength(state);
  const count =
    tokens.peek().text === '..' ? parseCountRange(state, unusedName(state, 'rounds'), first, low) : undefined;
  if (first.type === 'number' && tokens.peek(1).text === ':' && !/^(tim|until)/.test(tokens.peek().text)) {
    tokens.fail(`expected "times" after a count. A fixed word goes in quotes, as in "${shorten(first.text, 30)}".`);
  }
  if (isSign(tokens.peek().text)) {
    tokens.fail('a condition starts with "where", as in where sum(n) <= 2e5.', first);
  }
  tokens.expect(
    'times',
    ['distinct', 'sorted', 'until'].includes(tokens.peek().text) ? '"times" before this' : undefined,
  );
  if (count === undefined) {
    return parseRounds(state, first, low, undefined);
  }
  const unavailable = `${count.name} is the number of rounds, which is known only after the repeat.`;
  const binding = { field: count, lengths: [], depth: state.openRepeats.length };
  names.set(count.name, { ...binding, unavailable });
  const part = parseRounds(state, first, variable(count), count);
  names.set(count.name, binding);
  return part;
};

export const timesKind: StatementKind = { parse, patternsFor: kindMixesFor };
