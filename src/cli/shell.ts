import { printableLine, shellQuote } from '../support/text.js';

const escapeBytes = (character: string): string =>
  [...Buffer.from(character)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

/** Quotes one word for a shell. Control characters are escaped, in the `$'…'` form. */
export const quoteWord = (word: string): string => {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) {
    return word;
  }
  if (printableLine(word) === word) {
    return shellQuote(word);
  }
  const escapeCharacter = (character: string): string =>
    printableLine(character) === character ? character.replace(/['\\]/, '\\$&') : escapeBytes(character);
  return `$'${[...word].map(escapeCharacter).join('')}'`;
};

/** A path as an operand. A bare name could be taken for a built-in problem or a flag. */
export const asPath = (path: string): string => (/^(\/|\.\.?(\/|$))/.test(path) ? path : `./${path}`);
