export type Dialect = 'c' | 'java' | 'python' | 'script';

const QUOTED = /"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\[\s\S]|[^'\\\n])*'?/;
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const TRIPLE = /"""(?:\\[\s\S]|[^\\])*?(?:"""|$)|'''(?:\\[\s\S]|[^\\])*?(?:'''|$)/;
const RAW = /R"(?<fence>[^\s(]{0,16})\([\s\S]*?\)\k<fence>"/;
// Found only so that the apostrophes in 1'000'000 open no character.
const SEPARATED = /\b\d\w*(?:'\w+)+/;
const TEMPLATE = /`(?:\\[\s\S]|\$\{(?:[^{}]|\{[^{}]*\})*\}|[^`\\])*`?/;
const PATTERN = /\/(?<=(?:[(,=:[!&|?]|=>|\breturn)\s{0,8}\/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/[\\\n])+\//;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'g');

const PROSE: Record<Dialect, RegExp> = {
  c: anyOf(COMMENT, RAW, SEPARATED, QUOTED),
  java: anyOf(COMMENT, TRIPLE, QUOTED),
  python: anyOf(/#.*/, TRIPLE, QUOTED),
  script: anyOf(/^#!.*/, COMMENT, QUOTED, TEMPLATE, PATTERN),
};

const IMPORT = /^[ \t]*(?:#[ \t]*(?!define\b)[a-z]|import\b|from\b.*\bimport\b|package\b|using namespace\b).*/gm;
const TYPE_ARGUMENTS =
  /<(?:(?<=\w<)|(?<=\b(?:template|vector|pair|map|set|queue|stack|deque) ?<))(?:[\w ,:.?*[\]`]|&(?!&)|\|(?!\|)|\([\w ,:*&`]*\)){0,200}>/g;

const fill = (text: string, filler: string): string => text.replace(/[^\r\n]/g, filler);

const hideTypeBrackets = (code: string): string => {
  const hidden = code.replace(TYPE_ARGUMENTS, (found) => `\`${found.slice(1, -1)}\``);
  return hidden === code ? code : hideTypeBrackets(hidden);
};

/** The code alone, each character in its place: comments and imports turn to spaces, strings to quotes, type brackets to backticks. */
export const maskCode = (text: string, dialect: Dialect): string => {
  const code = text
    .replace(PROSE[dialect], (found) =>
      /^\d/.test(found) ? found : fill(found, /^(#|\/[/*])/.test(found) ? ' ' : '"'),
    )
    .replace(IMPORT, (found) => fill(found, ' '));
  return dialect === 'python' ? code : hideTypeBrackets(code);
};

/** The place just past the bracket that closes the one at `open`, if that is on this line. */
export const pastBracket = (code: string, open: number): number | undefined => {
  let depth = 0;
  for (let at = open; at < code.length; at++) {
    depth += Number('([{'.includes(code.charAt(at))) - Number(')]}'.includes(code.charAt(at)));
    if (depth === 0) {
      return at + 1;
    }
  }
  return undefined;
};
