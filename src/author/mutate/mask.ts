import { type Dialect as AnyDialect, fill, maskCommentsAndLiterals } from '../../languages/mask.js';

/** The dialects that can be mutated. */
export type Dialect = Extract<AnyDialect, 'c' | 'java' | 'python' | 'script'>;

const IMPORT = /^[ \t]*(?:#[ \t]*(?!define\b)[a-z]|import\b|from\b.*\bimport\b|package\b|using namespace\b).*/gm;
const TYPE_ARGUMENTS =
  /<(?:(?<=\w<)|(?<=\b(?:template|vector|pair|map|set|queue|stack|deque) ?<))(?:[\w ,:.?*[\]`]|&(?!&)|\|(?!\|)|\([\w ,:*&`]*\)){0,200}>/g;

const hideTypeBrackets = (code: string): string => {
  const hidden = code.replace(TYPE_ARGUMENTS, (found) => `\`${found.slice(1, -1)}\``);
  return hidden === code ? code : hideTypeBrackets(hidden);
};

/**
 * Hides what must not be mutated, and keeps every character's position: comments and imports become spaces, strings
 * become quotes, and the brackets of type arguments become backticks.
 */
export const maskCode = (text: string, dialect: Dialect): string => {
  const code = maskCommentsAndLiterals(text, dialect).replace(IMPORT, (found) => fill(found, ' '));
  return dialect === 'python' ? code : hideTypeBrackets(code);
};
