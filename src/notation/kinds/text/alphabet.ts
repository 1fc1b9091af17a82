// The characters that a string may have, as in "a-z_".
import { required } from '../../../support/required.js';
import { printableLine } from '../../../support/text.js';
import type { Field } from '../../field.js';
import type { Reader } from '../../reader.js';
import type { Tokens } from '../../syntax/tokens.js';

/** U+FFFD stands for bytes that are not UTF-8. */
export const NOT_TEXT = /[\p{Cc}\p{Cs}\ufffd]/u;

/** White space separates words, and the length of a word counts 16-bit units. */
const NOT_IN_A_WORD = /[\s\u{10000}-\u{10ffff}]/u;

export const isTextCharacter = (letter: string): boolean => !NOT_TEXT.test(letter);

const codeOf = (letter: string | undefined): number => required(letter?.codePointAt(0), 'a character');

export const charactersBetween = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index));

/** Letters come first, since the first is the simplest. */
export const PRINTABLE_ASCII: readonly string[] = [
  ...new Set([...charactersBetween(0x61, 0x7a), ...charactersBetween(0x20, 0x7e)]),
];

export const parseAlphabet = (tokens: Tokens, within: 'word' | 'line'): string[] => {
  const token = tokens.peek().type === 'string' ? tokens.next() : tokens.expected('characters in quotes, like "a-z"');
  const letters = new Set<string>();
  for (const [, first, last = first] of token.text.slice(1, -1).matchAll(/(.)(?:-(.))?/gsu)) {
    if (codeOf(last) < codeOf(first)) {
      tokens.fail('a range here runs backward. For the character "-" itself, put it first or last.', token);
    }
    for (const letter of charactersBetween(codeOf(first), codeOf(last))) {
      letters.add(letter);
    }
  }
  const alphabet = [...letters];
  const isText = alphabet.length > 0 && alphabet.every(isTextCharacter);
  if (within === 'word' && (!isText || alphabet.some((letter) => NOT_IN_A_WORD.test(letter)))) {
    const cure = isText ? ' For more, write line(...) in place of str(...).' : '';
    tokens.fail(`expected one or more visible characters up to U+FFFC, and no space.${cure}`, token);
  }
  return isText ? alphabet : tokens.fail('expected one or more characters, and no control character.', token);
};

/** Fails on the character at `index`, from 0. `fault` is a clause like "which is not allowed". */
export const rejectLetter = (reader: Reader, field: Field, index: number, letter: string, fault: string): never =>
  reader.fail(
    `character ${index + 1} of ${reader.label(field)} is "${printableLine(letter.replace('\t', '\\t'))}", ${fault} (${field.source})`,
  );

/** Matches any character that `alphabet` lacks. */
export const anyOtherThan = (alphabet: readonly string[]): RegExp =>
  new RegExp(`[^${alphabet.map((letter) => `\\u{${codeOf(letter).toString(16)}}`).join('')}]`, 'u');

export const checkLetters = (
  reader: Reader,
  field: Field,
  text: string,
  forbidden: RegExp,
  fault = 'which is not allowed',
): void => {
  const match = forbidden.exec(text);
  if (match !== null) {
    rejectLetter(reader, field, [...text.slice(0, match.index)].length, match[0], fault);
  }
};
