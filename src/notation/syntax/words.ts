// Parses words in quotes: `"ADD"`, and `op:"+"|"-"`.
import { itemAt } from '../../support/required.js';
import type { Part } from '../notation.js';
import { tokenField } from '../parts/token-field.js';
import { checkedWord, peekOneOf, quote, wordField, wordLayout } from '../parts/words.js';
import { declare, type FieldHead, type ParseState } from './parse-state.js';
import type { Tokens } from './tokens.js';

/** Visible characters, with single spaces between them. U+FFFD stands for bytes that are not UTF-8. */
const WORDS = /^[^\s\p{Cc}\p{Cs}\ufffd]+(?: [^\s\p{Cc}\p{Cs}\ufffd]+)*$/u;

export const EMPTY_LINE = /^(""|'')$/;

const parseWord = (tokens: Tokens): string => {
  const token = tokens.peek().type === 'string' ? tokens.next() : tokens.expected('a word in quotes, like "YES"');
  const word = token.text.slice(1, -1);
  if (word === '') {
    tokens.fail('"" is an empty line, and stands alone on its line.', token);
  }
  return WORDS.test(word)
    ? word
    : tokens.fail('expected visible characters, with one space between words. Is a quote missing?', token);
};

/** `"A" "B"` is the same as `"A B"`. */
export const parseFixedWords = (tokens: Tokens): string => {
  const words = [parseWord(tokens)];
  while (tokens.peek().type === 'string') {
    words.push(parseWord(tokens));
  }
  return words.join(' ');
};

/** Whether a field comes next, with no space before it. */
export const touchesField = (tokens: Tokens): boolean =>
  tokens.peek().type === 'name' && !tokens.followsSpace() && !tokens.atLineEnd();

const parseWordList = (tokens: Tokens, endsAtSpace: boolean): string[] => {
  const words = [parseWord(tokens)];
  while (!(endsAtSpace && tokens.followsSpace()) && tokens.accept('|')) {
    const token = tokens.peek();
    const word = parseWord(tokens);
    if (words.includes(word)) {
      tokens.fail(`${quote(word)} is in this choice already.`, token);
    }
    words.push(word);
  }
  if (words.length === 1 && tokens.peek().text === '|') {
    tokens.fail('after a fixed word, this "|" would start another kind of line. Write a choice as ("+" | "-").');
  }
  return words;
};

/** With `isAfterWord`, a `|` that follows a space starts the next kind of line, unless the choice is in brackets. */
export const parseChoice = (state: ParseState, head: FieldHead, isAfterWord: boolean): Part | undefined => {
  const { tokens } = state;
  const isBracketed = tokens.peek().text === '(';
  if (tokens.peek(isBracketed ? 1 : 0).type !== 'string') {
    return undefined;
  }
  tokens.accept('(');
  const first = tokens.peek();
  const words = parseWordList(tokens, isAfterWord && !isBracketed);
  if (isBracketed) {
    tokens.expect(')', '"|" and another word, or ")"');
  } else if (tokens.peek().text === '..') {
    tokens.fail('write one character of a range as str(1, "a-z").', first);
  } else if ([',', '/', 'or', '||'].includes(tokens.peek().text)) {
    tokens.expected('"|" between the words of a choice, as in "YES"|"NO"');
  }
  if (words.length === 1) {
    tokens.fail(
      'a choice has two words or more, as in "+"|"-". A fixed word has no name, and one of some characters is str(1, "a-z").',
      first,
    );
  }
  if (touchesField(tokens)) {
    tokens.fail('only a fixed word can touch a field. Add a space, or write kinds of line: "L"k:1..9 | "R"k:1..9.');
  }
  const field = wordField(head.name.text, tokens.since(head.name), words);
  declare(state, head, field);
  return tokenField({
    layout: wordLayout(field, head.length),
    read(reader) {
      const word = peekOneOf(reader, field);
      reader.word(word);
      return word;
    },
    write: (writer, value) => writer.token(checkedWord(writer, field, value)),
    draw: (sampler) => itemAt(words, itemAt(sampler.indexes(field, 1, words.length), 0)),
  });
};
