// The POSIX extended regular expressions of REGEX, as JavaScript's.
import type { State } from './state.js';
import { Unsupported } from './values.js';

const CLASSES = new Map(
  Object.entries({
    alnum: '0-9A-Za-z',
    alpha: 'A-Za-z',
    blank: ' \\t',
    cntrl: '\\x00-\\x1f\\x7f',
    digit: '0-9',
    graph: '!-~',
    lower: 'a-z',
    print: ' -~',
    punct: '!-\\/:-@\\[-`{-~',
    space: ' \\t-\\r',
    upper: 'A-Z',
    xdigit: '0-9A-Fa-f',
  }),
);

/** An escape, which is matched only to be passed over, or a list in brackets, which may start with `]`. */
const BRACKETS = /\\.|\[(\^?)(\]?)((?:\[:\w+:\]|\\.|[^\]\\])*)\]/gs;

const translate = (pattern: string): string =>
  pattern.replace(BRACKETS, (whole, not: string, bracket: string, members: string | undefined) => {
    const named = members?.replace(/\[:(\w+):\]/g, (text, name: string) => CLASSES.get(name) ?? text);
    return named === undefined ? whole : `[${not}${bracket && '\\]'}${named}]`;
  });

/** What the pattern matches at the state's position. */
export type Matcher = (state: State) => string | undefined;

export const compilePattern = (pattern: string): Matcher => {
  const source = translate(pattern);
  try {
    const first = new RegExp(source, 'y');
    const toEndOfWord = new RegExp(`(?:${source})(?![^ \\n])`, 'y');
    // POSIX takes the longest alternative, and JavaScript the first. A longer one that ends a word is looked for too.
    return (state) => {
      const match = state.peek(first);
      const other = match !== undefined && pattern.includes('|') ? state.peek(toEndOfWord) : undefined;
      return (other?.length ?? 0) > (match?.length ?? 0) ? other : match;
    };
  } catch {
    throw new Unsupported('has a pattern that Assize cannot read');
  }
};
