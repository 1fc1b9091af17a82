// Parses the sides of a comparison of strings.
import { printableLine, shorten } from '../../support/text.js';
import { isText, type Sign, type Text } from '../field.js';
import { isCharacter, textAt } from '../formula/references.js';
import { findPosition, parseSingle } from './reference.js';
import type { Grammar, Scope } from './scope.js';
import type { Token } from './tokens.js';

export const startsText = (scope: Scope): boolean => {
  const { tokens, names } = scope;
  const token = tokens.peek();
  const binding = tokens.peek(1).text === '(' || findPosition(scope, token) ? undefined : names.get(token.text);
  return token.type === 'string' || (binding !== undefined && isText(binding.field));
};

export const parseText = (scope: Scope, grammar: Grammar): Text => {
  const { tokens } = scope;
  if (!startsText(scope)) {
    tokens.fail('expected a string, to compare with a string. Put text in quotes, or use len(s) for a length.');
  }
  const token = tokens.next();
  if (token.type !== 'string') {
    return textAt(parseSingle(scope, grammar, token));
  }
  const word = token.text.slice(1, -1);
  return { source: tokens.since(token), uses: [], evaluate: (): string => word };
};

/** Refuses a comparison that cannot be what was meant. `place` is where the second text starts. */
export const checkTexts = ({ tokens }: Scope, texts: readonly Text[], sign: Sign, place: Token): void => {
  const reference = texts.find((text) => text.reference !== undefined)?.reference;
  const word = texts.find((text) => text.reference === undefined)?.evaluate({});
  if (reference === undefined) {
    return;
  }
  const { field, source } = reference;
  const isEquality = sign === '==' || sign === '!=';
  if (word !== undefined && !isCharacter(reference) && field.sortKey && field.sortKey(word) === undefined) {
    tokens.fail(`expected a value in quotes that is written as ${source} is (${field.source}).`, place);
  }
  if (word === undefined || !isEquality) {
    return;
  }
  if (isCharacter(reference) && word.length !== 1) {
    tokens.fail(`expected one character, to compare with a character of ${shorten(field.name, 30)}.`, place);
  }
  if (!isCharacter(reference) && field.words?.includes(word) === false) {
    const choices = printableLine(shorten(field.words.map((one) => `"${one}"`).join(', '), 100));
    tokens.fail(`${source} is never this word. Choose from: ${choices}.`, place);
  }
};
