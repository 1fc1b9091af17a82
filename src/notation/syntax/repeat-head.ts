// Parses what stands between `times` and the body: `i`, `distinct`, `sorted` and `until`.
import { shorten } from '../../support/text.js';
import type { Field } from '../field.js';
import { onePerName } from '../layout.js';
import type { Part } from '../notation.js';
import type { Until } from '../parts/no-count.js';
import type { RoundOrder } from '../parts/round-order.js';
import { lookUp, type ParseState } from './parse-state.js';
import type { Token, Tokens } from './tokens.js';
import { EMPTY_LINE, parseFixedWords } from './words.js';

export interface RepeatHead {
  positionName?: Token;
  /** The names in brackets after each word. With none, the word is about whole rounds. */
  distinct?: Token[];
  sorted?: Token[];
  /** The head as written, safe to quote in a message. */
  source: string;
  until?: Until;
}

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
  const startsChoice = !tokens.followsSpace(2) && tokens.peek(3).text === '|' && !tokens.followsSpace(3);
  const startsType = startsRange || startsChoice || ['(', '..'].includes(tokens.peek(3).text);
  return tokens.peek(1).text === '[' || (tokens.peek(1).text === ':' && startsType);
};

/** The `(x, y)` after `distinct` or `sorted`, if it is there. */
const parseNames = (tokens: Tokens): Token[] => {
  const names: Token[] = [];
  if (tokens.accept('(')) {
    do {
      names.push(tokens.peek().type === 'name' ? tokens.next() : tokens.expected('a field, as in distinct(x, y)'));
    } while (tokens.accept(','));
    tokens.expect(')', '"," or ")"');
  }
  return names;
};

export const parseRepeatHead = (state: ParseState, first: Token): RepeatHead => {
  const { tokens } = state;
  const head: Omit<RepeatHead, 'source'> = {};
  while (tokens.peek().type === 'name') {
    const word = tokens.peek();
    if (tokens.accept('distinct', 'sorted')) {
      head[word.text as 'distinct' | 'sorted'] = parseNames(tokens);
      tokens.accept(',');
    } else if (head.until === undefined && tokens.accept('until')) {
      head.until = { lastLine: parseLastLine(state), source: tokens.since(first) };
    } else if (head.positionName !== undefined && ['from', 'in', 'of'].includes(word.text)) {
      tokens.fail("the round's number always counts from 1. For another start, add to it, as in p:0..i-1.");
    } else if (head.positionName !== undefined || startsField(tokens)) {
      break;
    } else if (word.text.length > 1 && !tokens.occursAgain()) {
      // As the name of the round's number, a word like `increasing` would silently do nothing.
      tokens.fail("expected distinct, sorted, until or a name for the round's number, as in n times i:.");
    } else {
      head.positionName = tokens.next();
    }
  }
  return { ...head, source: tokens.since(first) };
};

/** Call once the body is parsed. Undefined if the rounds may come in any order, and again. */
export const orderOf = (state: ParseState, head: RepeatHead, body: Part): RoundOrder | undefined => {
  const fields = onePerName(body.fields);
  const find = (name: Token): Field => {
    const field = fields.find((one) => one.name === name.text);
    if (field === undefined) {
      return state.tokens.fail(`${shorten(name.text, 30)} is no field of these rounds.`, name);
    }
    // Refuses a name that only some kinds of line have.
    lookUp(state, name);
    return field;
  };
  const [distinct, sorted] = [head.distinct, head.sorted].map((names) =>
    names?.length === 0 ? fields : names?.map(find),
  );
  return distinct || sorted ? { distinct, sorted, source: head.source } : undefined;
};
