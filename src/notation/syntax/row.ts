// Parses the fields and words of one line.
import { required } from '../../support/required.js';
import { whereKind } from '../kinds/where.js';
import { flatten } from '../layout.js';
import type { Part } from '../notation.js';
import { sequence } from '../parts/sequence.js';
import { fixedWord, LINE_END, touchingWord } from '../parts/words.js';
import type { ParseState } from './parse-state.js';
import { parseField } from './row-field.js';
import type { Tokens } from './tokens.js';
import { EMPTY_LINE, parseFixedWords, touchesField } from './words.js';

const atRowEnd = (tokens: Tokens): boolean => tokens.atLineEnd() || ['|', '{'].includes(tokens.peek().text);

const parseFixedWord = (tokens: Tokens): Part => fixedWord(parseFixedWords(tokens), touchesField(tokens));

/** Whether a value of the last field of `part` may hold this character, so that it cannot end the value. */
const mayHold = ({ layout }: Part, character: string): boolean => {
  const last = flatten(layout).at(-1);
  if (last?.kind === 'string') {
    return last.alphabet.includes(character);
  }
  if (last?.kind !== 'encoded') {
    return /\d/.test(character);
  }
  const { words, range, type } = last.field;
  const examples = words ?? ['0123456789', type === 'real' ? '.' : '', last.decode(range.min), last.decode(range.max)];
  return examples.some((example) => `${example}`.includes(character));
};

/** A field, and the word that touches it if one does. */
const parseTouchingField = (state: ParseState, isAfterWord: boolean): Part => {
  const { tokens } = state;
  const field = parseField(state, isAfterWord);
  const { type, text } = tokens.peek();
  if (type !== 'string' || tokens.followsSpace()) {
    return field;
  }
  if (mayHold(field, text.charAt(1))) {
    tokens.fail(
      'this word touches a field that may hold its first character. Add a space, or write both as one /pattern/.',
    );
  }
  return sequence([touchingWord(field, text.slice(1, -1)), parseFixedWord(tokens)]);
};

const parseItems = (state: ParseState, isAfterWord: boolean): Part[] => {
  const { tokens } = state;
  const parts: Part[] = [];
  while (!atRowEnd(tokens)) {
    parts.push(tokens.peek().type === 'string' ? parseFixedWord(tokens) : parseTouchingField(state, isAfterWord));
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

/** The start of a row, which must have a field or a word, up to a word that follows a space. */
export const parseFieldsBeforeWord = (state: ParseState): Part => {
  const { tokens } = state;
  const parts: Part[] = [];
  while (tokens.peek().type !== 'string' && (parts.length === 0 || !atRowEnd(tokens))) {
    parts.push(parseTouchingField(state, false));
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
