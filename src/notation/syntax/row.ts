// Parses the fields and words of one line.
import { required } from '../../support/required.js';
import { whereKind } from '../kinds/where.js';
import type { Part } from '../notation.js';
import { sequence } from '../parts/sequence.js';
import { fixedWord, LINE_END } from '../parts/words.js';
import type { ParseState } from './parse-state.js';
import { parseField } from './row-field.js';
import type { Tokens } from './tokens.js';
import { EMPTY_LINE, parseFixedWords } from './words.js';

const atRowEnd = (tokens: Tokens): boolean => tokens.atLineEnd() || ['|', '{'].includes(tokens.peek().text);

const parseItems = (state: ParseState, isAfterWord: boolean): Part[] => {
  const { tokens } = state;
  const parts: Part[] = [];
  while (!atRowEnd(tokens)) {
    parts.push(tokens.peek().type === 'string' ? fixedWord(parseFixedWords(tokens)) : parseField(state, isAfterWord));
  }
  return parts;
};

/** Whether the coming `where` uses a name of the round, other than alone in `sum`, `min`, `max` or `len`. */
const isAboutRound = ({ tokens, names, outerNames }: ParseState): boolean => {
  for (let ahead = 1; !tokens.atLineEnd(ahead); ahead++) {
    const { text } = tokens.peek(ahead);
    const around = [-2, -1, 1].map((step) => tokens.peek(ahead + step).text).join('');
    const isCall = tokens.peek(ahead + 1).text === '(';
    if (names.has(text) && !outerNames.has(text) && !isCall && !/^(sum|min|max|len)\(\)$/.test(around)) {
      return true;
    }
  }
  return false;
};

/** The conditions that end the row and hold in each round. Any other `where` is left to be the next statement. */
const parseRowConditions = (state: ParseState, isAfterWord: boolean): Part[] => {
  const parts: Part[] = [];
  while (state.tokens.peek().text === 'where' && (isAfterWord || isAboutRound(state))) {
    parts.push(required(whereKind.parse(state), 'a condition'));
  }
  return parts;
};

const parseRest = (state: ParseState, isAfterWord: boolean): Part =>
  sequence([...parseItems(state, isAfterWord), LINE_END, ...parseRowConditions(state, isAfterWord)]);

/** Any further fields and words, and the end of the line. */
export const parseRestOfRow = (state: ParseState): Part => parseRest(state, false);

/** The same after a fixed word, where a `|` may start another kind of line. */
export const parseRowAfterWord = (state: ParseState): Part => parseRest(state, true);

/** The start of a row, which must have a field or a word. */
export const parseFieldsBeforeWord = (state: ParseState): Part => {
  const { tokens } = state;
  const parts: Part[] = [];
  while (tokens.peek().type !== 'string' && (parts.length === 0 || !atRowEnd(tokens))) {
    parts.push(parseField(state, false));
  }
  return sequence(parts);
};

/** `""` alone on its line. */
export const parseEmptyLine = ({ tokens }: ParseState): Part | undefined => {
  if (!EMPTY_LINE.test(tokens.peek().text) || !tokens.atLineEnd(1)) {
    return undefined;
  }
  tokens.next();
  return LINE_END;
};
