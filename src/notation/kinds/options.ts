// The words that qualify a kind: `graph(n, m, connected)` in brackets, and `perm from 0` after a field.
import { suggest } from '../../support/suggest.js';
import type { FieldHead, ParseState } from '../syntax/parse-state.js';
import type { Token, Tokens } from '../syntax/tokens.js';

/** What a setter may try in the brackets of a kind, with the word that the kind must have for the cure to apply. */
const WRONG_OPTIONS: readonly (readonly [guess: RegExp, word: string, cure: string])[] = [
  [/^(0|1|zero|from\d)/, 'from', 'say where vertices count from as in "from 0".'],
  [/^weight/, 'lists', 'a weight is a field after the brackets, as in tree(n) w:1..1e9.'],
  [/^root$/, 'rooted', 'write "rooted", or "rooted at 1".'],
  [/^(ccw|anticlockwise)$/, 'counterclockwise', 'write counterclockwise.'],
  [/^border$/, 'wall', 'write wall "#".'],
];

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
    const wrong = WRONG_OPTIONS.find(([guess, word]) => guess.test(tokens.peek().text) && words.includes(word as Word));
    if (wrong !== undefined) {
      tokens.fail(wrong[2]);
    }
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

/** Takes the comma before a kind's range, and fails if a word like `convex` stands in place of the range. */
export const expectRange = ({ tokens, names }: ParseState, wanted: string): void => {
  tokens.expect(',', `"," and ${wanted}`);
  const { type, text } = tokens.peek();
  if (type === 'name' && !names.has(text) && [',', ')'].includes(tokens.peek(1).text)) {
    tokens.expected(wanted);
  }
};

/** Takes one of `words` after a field. Before a colon or a bracket, the word is the name of the next field instead. */
export const acceptTrailingWord = (tokens: Tokens, ...words: string[]): Token | undefined =>
  [':', '['].includes(tokens.peek(1).text) ? undefined : tokens.accept(...words);

/** Takes the name of a kind that has no brackets, such as `perm`, unless an earlier field has that name. */
export const acceptKindName = ({ tokens, names }: ParseState, name: string): Token | undefined =>
  names.has(name) ? undefined : tokens.accept(name);

/** Whether the field that was just parsed is a single value with nothing after it on its line, or a word that touches it. */
export const endsRow = (tokens: Tokens, { length }: FieldHead): boolean => {
  let ahead = 0;
  while (['distinct', 'sorted'].includes(tokens.peek(ahead).text)) {
    ahead++;
  }
  const touchesWord = tokens.peek(ahead).type === 'string' && !tokens.followsSpace(ahead);
  return (
    length === undefined && (touchesWord || tokens.atLineEnd(ahead) || ['|', '{'].includes(tokens.peek(ahead).text))
  );
};
