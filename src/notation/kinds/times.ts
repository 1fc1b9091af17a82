// `n times: v:1..9 s:1..9`, `t times { ... }`, `n times i distinct: ...` and `1..100 times until end: ...`.
import { nearest } from '../../support/suggest.js';
import { shorten } from '../../support/text.js';
import { type Expression, type Field, fieldsUsedBy } from '../field.js';
import type { Part } from '../notation.js';
import { kindMixesFor } from '../parts/kind-mix.js';
import { type Until, uncountedRepeat } from '../parts/no-count.js';
import { repeat } from '../parts/repeat.js';
import type { RoundOrder } from '../parts/round-order.js';
import { parseLength } from '../syntax/expression.js';
import { parseLine } from '../syntax/line.js';
import { type ParseState, parseRepeated, type StatementKind, unusedName } from '../syntax/parse-state.js';
import { parseCountRange, withPosition } from '../syntax/rounds.js';
import { parseBlock } from '../syntax/statements.js';
import { variable } from '../syntax/terms.js';
import type { Token, Tokens } from '../syntax/tokens.js';
import { EMPTY_LINE, parseFixedWords } from '../syntax/words.js';

/** What stands between `times` and the body. */
interface Head {
  positionName?: Token;
  order?: RoundOrder;
  until?: Until;
}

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

/** What follows `until`: the line after the last round, or undefined for the end of the input. */
const parseLastLine = ({ tokens, openRepeats }: ParseState): string | undefined => {
  if (EMPTY_LINE.test(tokens.peek().text)) {
    tokens.next();
    return '';
  }
  if (tokens.peek().type === 'string') {
    return parseFixedWords(tokens);
  }
  const word = tokens.expect('end', '"end", or the line that ends the rounds in quotes, as in until "0 0"');
  return openRepeats.length === 0
    ? undefined
    : tokens.fail('this would take the input that the outer repeat needs. End it with a line, as in until "0".', word);
};

/** In `n times x:1..9` the colon after `times` is missing, and x is a field and not the round's number. */
const startsField = (tokens: Tokens): boolean => {
  const startsRange = tokens.peek(2).type === 'number' || tokens.peek(2).text === '-';
  const startsType = startsRange || ['(', '..'].includes(tokens.peek(3).text);
  return tokens.peek(1).text === '[' || (tokens.peek(1).text === ':' && startsType);
};

const parseHead = (state: ParseState, first: Token): Head => {
  const { tokens } = state;
  const order = { distinct: false, sorted: false };
  const head: Head = {};
  while (tokens.peek().type === 'name') {
    const word = tokens.peek();
    if (tokens.accept('distinct', 'sorted')) {
      order[word.text as keyof typeof order] = true;
    } else if (head.until === undefined && tokens.accept('until')) {
      head.until = { lastLine: parseLastLine(state), source: tokens.since(first) };
    } else if (head.positionName !== undefined || startsField(tokens)) {
      break;
    } else if (word.text === 'unique' || nearest(word.text, ['distinct', 'sorted', 'until']) !== undefined) {
      tokens.fail(`expected distinct, sorted, until or a name for the round's number, like i.`);
    } else {
      head.positionName = tokens.next();
    }
  }
  return order.distinct || order.sorted ? { ...head, order: { ...order, source: tokens.since(first) } } : head;
};

/** Sorting the rounds would break what depends on their order. */
const checkSortable = (tokens: Tokens, { order, positionName }: Head, { layout }: Part, first: Token): void => {
  const hasSortedField = layout.some((item) => item.kind === 'integer' && item.length === undefined && item.sorted);
  if (order?.sorted && (positionName !== undefined || hasSortedField)) {
    tokens.fail('sorted rounds can have no round number and no sorted field. Keep only one of the two.', first);
  }
};

const parseBody = (state: ParseState): { body: Part; isBlock: boolean } => {
  const { tokens } = state;
  const hasColon = tokens.accept(':') !== undefined;
  const isBlock = tokens.peek().text === '{';
  if (!hasColon && !isBlock) {
    tokens.expected('":" and the fields of the line, or "{" and a block');
  }
  if (tokens.peek().text === '\n' && (tokens.peek(1).text === '|' || tokens.peek(1).type === 'string')) {
    tokens.next();
  }
  tokens.accept('|');
  return { body: isBlock ? parseBlock(state) : parseLine(state, parseBlock), isBlock };
};

/** `count` is the field behind `length` in a repeat that has an `until`. */
const parseRounds = (state: ParseState, first: Token, length: Expression, count: Field | undefined): Part => {
  const { tokens } = state;
  const head = parseHead(state, first);
  const { positionName, order, until } = head;
  if (count === undefined && until !== undefined) {
    tokens.fail(`with until, give the fewest and the most rounds, as in 1..${length.source} times until.`, first);
  }
  if (count !== undefined && until === undefined) {
    tokens.expected('"until end", or until and the line that ends the rounds, as in until "0 0"');
  }
  const parseWith = (position: Field | undefined): Part => {
    const { body, isBlock } = parseBody(state);
    checkSortable(tokens, head, body, first);
    if (isTestCase(body, isBlock)) {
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
  if (!startsCount(tokens, names)) {
    return undefined;
  }
  const low = parseLength(state);
  const count =
    tokens.peek().text === '..' ? parseCountRange(state, unusedName(state, 'rounds'), first, low) : undefined;
  if (first.type === 'number' && tokens.peek(1).text === ':' && !/^(tim|until)/.test(tokens.peek().text)) {
    tokens.fail(`expected "times" after a count. A fixed word goes in quotes, as in "${shorten(first.text, 30)}".`);
  }
  tokens.expect('times');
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
