export type Dialect = 'c' | 'java' | 'python' | 'script';

const QUOTED = /"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\[\s\S]|[^'\\\n])*'?/;
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const TRIPLE_QUOTED = /"""(?:\\[\s\S]|[^\\])*?(?:"""|$)|'''(?:\\[\s\S]|[^\\])*?(?:'''|$)/;
const RAW_STRING = /R"(?<fence>[^\s(]{0,16})\([\s\S]*?\)\k<fence>"/;
// Matched only so that the apostrophes in 1'000'000 do not start a character literal.
const DIGIT_SEPARATORS = /\b\d\w*(?:'\w+)+/;
const TEMPLATE = /`(?:\\[\s\S]|\$\{(?:[^{}]|\{[^{}]*\})*\}|[^`\\])*`?/;
const REGEX_LITERAL = /\/(?<=(?:[(,=:[!&|?]|=>|\breturn)\s{0,8}\/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/[\\\n])+\//;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'g');

const COMMENTS_AND_LITERALS: Record<Dialect, RegExp> = {
  c: anyOf(COMMENT, RAW_STRING, DIGIT_SEPARATORS, QUOTED),
  java: anyOf(COMMENT, TRIPLE_QUOTED, QUOTED),
  python: anyOf(/#.*/, TRIPLE_QUOTED, QUOTED),
  script: anyOf(/^#!.*/, COMMENT, QUOTED, TEMPLATE, REGEX_LITERAL),
};

const IMPORT = /^[ \t]*(?:#[ \t]*(?!define\b)[a-z]|import\b|from\b.*\bimport\b|package\b|using namespace\b).*/gm;
const TYPE_ARGUMENTS =
  /<(?:(?<=\w<)|(?<=\b(?:template|vector|pair|map|set|queue|stack|deque) ?<))(?:[\w ,:.?*[\]`]|&(?!&)|\|(?!\|)|\([\w ,:*&`]*\)){0,200}>/g;

const fill = (text: string, filler: string): string => text.replace(/[^\r\n]/g, filler);

const hideTypeBrackets = (code: string): string => {
  const hidden = code.replace(TYPE_ARGUMENTS, (found) => `\`${found.slice(1, -1)}\``);
  return hidden === code ? code : hideTypeBrackets(hidden);
};

const maskCommentOrLiteral = (found: string): string => {
  if (/^\d/.test(found)) {
    return found;
  }
  return fill(found, /^(#|\/[/*])/.test(found) ? ' ' : '"');
};

/**
 * Hides what must not be mutated, and keeps every character's position: comments and imports become spaces, strings
 * become quotes, and the brackets of type arguments become backticks.
 */
export const maskCode = (text: string, dialect: Dialect): string => {
  const code = text
    .replace(COMMENTS_AND_LITERALS[dialect], maskCommentOrLiteral)
    .replace(IMPORT, (found) => fill(found, ' '));
  return dialect === 'python' ? code : hideTypeBrackets(code);
};

/** The index just after the bracket that closes the one at `open`, if that is on this line. */
export const afterClosingBracket = (code: string, open: number): number | undefined => {
  let depth = 0;
  for (let at = open; at < code.length; at++) {
    if ('([{'.includes(code.charAt(at))) {
      depth++;
    } else if (')]}'.includes(code.charAt(at))) {
      depth--;
    }
    if (depth === 0) {
      return at + 1;
    }
  }
  return undefined;
};
