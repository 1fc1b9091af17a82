// Recognises likely slips in a row, to give the cure instead of what the parser expected. None of them is valid notation.
import { shorten } from '../../support/text.js';
import { isSign } from '../formula/operators.js';
import type { Tokens } from './tokens.js';

/** The message for the coming tokens, if they are this slip. */
type Slip = (tokens: Tokens) => string | false;

const textAt = (tokens: Tokens, ahead: number): string => tokens.peek(ahead).text;

const unquotedWord: Slip = (tokens) => {
  const { type, text } = tokens.peek();
  const standsAlone = tokens.atLineEnd(1) || textAt(tokens, 1) === '|' || tokens.peek(1).type === 'name';
  return (
    standsAlone &&
    (type === 'number' || /^\p{Lu}{2,}$/u.test(text)) &&
    `expected a field like n:1..100. A fixed word goes in quotes, as in "${shorten(text, 30)}".`
  );
};

const otherSeparator: Slip = (tokens) =>
  [',', '||', 'or', '/'].includes(textAt(tokens, 0)) &&
  `expected a field like n:1..100, but found "${textAt(tokens, 0)}". Put spaces between fields, and "|" between kinds of line.`;

const bracketedKinds: Slip = (tokens) =>
  textAt(tokens, 0) === '(' &&
  tokens.peek(1).type === 'string' &&
  'kinds of line take no brackets, and a choice of words needs a name, as in op:("+" | "-").';

const missingWhere: Slip = (tokens) =>
  (isSign(textAt(tokens, 1)) || (textAt(tokens, 0) === 'if' && tokens.peek(1).type === 'name')) &&
  'a condition starts with "where", as in u:1..n v:1..n where u != v.';

const forLoop: Slip = (tokens) =>
  textAt(tokens, 0) === 'for' &&
  tokens.peek(1).type === 'name' &&
  'write a loop as "n times:", or as "n times i:" to name the round\'s number.';

const orderAfterColon: Slip = (tokens) =>
  ['distinct', 'sorted'].includes(textAt(tokens, 0)) &&
  tokens.peek(1).type === 'name' &&
  `${textAt(tokens, 0)} goes after a field's range, or for whole rounds before the colon: "n times ${textAt(tokens, 0)}:".`;

const unquotedChoice: Slip = (tokens) => {
  const start = textAt(tokens, 0) === '-' && tokens.peek(1).type === 'number' ? 1 : 0;
  const { type } = tokens.peek(start);
  // A name with a space after it may be a whole type, as in `p[n]:perm | "2"`.
  const endsType = type === 'name' && (tokens.followsSpace(start + 1) || tokens.peek(start + 2).type === 'string');
  return (
    textAt(tokens, start + 1) === '|' &&
    (type === 'name' || type === 'number' || type === 'symbol') &&
    !endsType &&
    'the words of a choice go in quotes, as in op:"+"|"-".'
  );
};

const listedChoice: Slip = (tokens) =>
  ['[', '{'].includes(textAt(tokens, 0)) && tokens.peek(1).type === 'string' && 'write a choice of words as "+"|"-".';

const refuse = (tokens: Tokens, slips: readonly Slip[]): void => {
  for (const slip of slips) {
    const message = slip(tokens);
    if (message !== false) {
      tokens.fail(message);
    }
  }
};

/** Call where a field's name is due. */
export const refuseSlipsInName = (tokens: Tokens): void =>
  refuse(tokens, [unquotedWord, otherSeparator, bracketedKinds, missingWhere, forLoop, orderAfterColon]);

/** Call after a field's colon. */
export const refuseSlipsInType = (tokens: Tokens): void => refuse(tokens, [unquotedChoice, listedChoice]);
