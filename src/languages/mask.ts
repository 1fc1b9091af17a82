/** A way of writing comments and string literals. Several languages may share one. */
export type Dialect = 'c' | 'java' | 'python' | 'script' | 'go' | 'rust' | 'pascal' | 'haskell';

// A comment or a string that is never closed runs to the end, and the other patterns are bounded. Otherwise each of many
// opening marks would be followed to the end in vain, which takes quadratic time.
const QUOTED = /"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\[\s\S]|[^'\\\n])*'?/;
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const TRIPLE_QUOTED = /"""(?:\\[\s\S]?|[^\\])*?(?:"""|$)|'''(?:\\[\s\S]?|[^\\])*?(?:'''|$)/;
const RAW_STRING = /R"(?<fence>[^\s(]{0,16})\([\s\S]*?(?:\)\k<fence>"|$)/;
// Matched only so that the apostrophes in 1'000'000 do not start a character literal.
const DIGIT_SEPARATORS = /\b\d\w*(?:'\w+)+/;
const TEMPLATE = /`(?:\\[\s\S]|\$\{(?:[^{}]|\{[^{}]*\})*\}|[^`\\])*`?/;
const REGEX_LITERAL =
  /\/(?<=(?:[(,=:[!&|?]|=>|\breturn)\s{0,8}\/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,100}\]|[^/[\\\n]){1,200}\//;
// For languages in which a lone apostrophe marks a lifetime or is part of a name.
const STRING_OR_CHARACTER = /"(?:\\[\s\S]|[^"\\])*"?|'(?:\\.\w{0,8}|[^'\\\n])'/;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'g');

const COMMENTS_AND_LITERALS: Record<Dialect, RegExp> = {
  c: anyOf(COMMENT, RAW_STRING, DIGIT_SEPARATORS, QUOTED),
  java: anyOf(COMMENT, TRIPLE_QUOTED, QUOTED),
  python: anyOf(/#.*/, TRIPLE_QUOTED, QUOTED),
  script: anyOf(/^#!.*/, COMMENT, QUOTED, TEMPLATE, REGEX_LITERAL),
  go: anyOf(COMMENT, QUOTED, /`[^`]*`?/),
  rust: anyOf(COMMENT, STRING_OR_CHARACTER),
  pascal: anyOf(/\/\/.*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|$)/, /'[^'\n]*'?/),
  haskell: anyOf(/--.*|\{-[\s\S]*?(?:-\}|$)/, STRING_OR_CHARACTER),
};

/** Replaces every character but the line ends. */
export const fill = (text: string, filler: string): string => text.replace(/[^\r\n]/g, filler);

const maskCommentOrLiteral = (found: string): string => {
  if (/^\d/.test(found)) {
    return found;
  }
  return fill(found, /^(?:[#{(-]|\/[/*])/.test(found) ? ' ' : '"');
};

/** Keeps every character's position: comments become spaces, and literals become quotes. */
export const maskCommentsAndLiterals = (text: string, dialect: Dialect): string =>
  text.replace(COMMENTS_AND_LITERALS[dialect], maskCommentOrLiteral);

/** The index just after the bracket that closes the one at `open`, if `code` has it. */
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
