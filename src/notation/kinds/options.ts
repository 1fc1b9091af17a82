// The words that qualify a kind: `graph(n, m, connected)` in brackets, and `perm from 0` after a field.
import { suggest } from '../../support/suggest.js';
import type { FieldHead, ParseState } from '../syntax/parse-state.js';
import type { Token, Tokens } from '../syntax/tokens.js';

/**
 * Parses any number of `, word` and the closing bracket. `parseOption` is called after each word, and takes what
 * belongs to it, such as the 0 of `from 0`.
 */
export const parseOptions = <Word extends string>(
  tokens: Tokens,
  kind: string,
  words: readonly Word[],
  parseOption?: (word: Word, token: Token) => void,
): Set<Word> => {
  const found = new Set<Word>();
  while (tokens.accept(',')) {
    const token = tokens.peek().type === 'name' ? tokens.next() : tokens.expected(`one of ${words.join(', ')}`);
    const word =
      words.find((known) => known === token.text) ??
      tokens.fail(`unknown kind of ${kind}. ${suggest(token.text, words)}`, token);
    found.add(word);
    parseOption?.(word, token);
  }
  tokens.expect(')');
  return found;
};

/** Takes one of `words` after a field. Before a colon or a bracket, the word is the name of the next field instead. */
export const acceptTrailingWord = (tokens: Tokens, ...words: string[]): Token | undefined =>
  [':', '['].includes(tokens.peek(1).text) ? undefined : tokens.accept(...words);

/** Takes the name of a kind that has no brackets, such as `perm`, unless an earlier field has that name. */
export const acceptKindName = ({ tokens, names }: ParseState, name: string): Token | undefined =>
  names.has(name) ? undefined : tokens.accept(name);

/** Whether the field that was just parsed is a single value with nothing after it on its line. */
export const endsRow = (tokens: Tokens, { length }: FieldHead): boolean => {
  let ahead = 0;
  while (['distinct', 'sorted'].includes(tokens.peek(ahead).text)) {
    ahead++;
  }
  return length === undefined && (tokens.atLineEnd(ahead) || ['|', '{'].includes(tokens.peek(ahead).text));
};
