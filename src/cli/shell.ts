import { printableLine } from '../support/text.js';

const escapeBytes = (character: string): string =>
  [...Buffer.from(character)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

/** One word for a shell. What a terminal would obey is spelled out, in the `$'…'` form. */
export const quoteWord = (word: string): string => {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) {
    return word;
  }
  if (printableLine(word) === word) {
    return `'${word.replaceAll("'", "'\\''")}'`;
  }
  const spell = (character: string): string =>
    printableLine(character) === character ? character.replace(/['\\]/, '\\$&') : escapeBytes(character);
  return `$'${[...word].map(spell).join('')}'`;
};
