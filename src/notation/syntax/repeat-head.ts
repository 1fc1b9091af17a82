// Parses what stands between `times` and the body: `i`, `distinct`, `sorted` and `until`.
import { nearest } from '../../support/suggest.js';
import type { Until } from '../parts/no-count.js';
import type { RoundOrder } from '../parts/round-order.js';
import type { ParseState } from './parse-state.js';
import type { Token, Tokens } from './tokens.js';
import { EMPTY_LINE, parseFixedWords } from './words.js';

export interface RepeatHead {
  positionName?: Token;
  order?: RoundOrder;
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

export const parseRepeatHead = (state: ParseState, first: Token): RepeatHead => {
  const { tokens } = state;
  const order = { distinct: false, sorted: false };
  const head: RepeatHead = {};
  while (tokens.peek().type === 'name') {
    const word = tokens.peek();
    if (tokens.accept('distinct', 'sorted')) {
      order[word.text as keyof typeof order] = true;
    } else if (head.until === undefined && tokens.accept('until')) {
      head.until = { lastLine: parseLastLine(state), source: tokens.since(first) };
    } else if (head.positionName !== undefined && ['from', 'in', 'of'].includes(word.text)) {
      tokens.fail("the round's number always counts from 1. For another start, add to it, as in p:0..i-1.");
    } else if (head.positionName !== undefined || startsField(tokens)) {
      break;
    } else if (word.text === 'unique' || nearest(word.text, ['distinct', 'sorted', 'until']) !== undefined) {
      tokens.fail("expected distinct, sorted, until or a name for the round's number, like i.");
    } else {
      head.positionName = tokens.next();
    }
  }
  return order.distinct || order.sorted ? { ...head, order: { ...order, source: tokens.since(first) } } : head;
};
