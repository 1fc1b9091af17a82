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
const BRACKETS = /\\.|\[(\^?)(\]?(?:\[:\w+:\]|[^\]])*)\]/gs;

/** In a POSIX list, a backslash and a leading `]` stand for themselves. */
const translateMembers = (members: string): string =>
  members.replace(/\[:(\w+):\]|[\\\]]/g, (text, name: string | undefined) =>
    name === undefined ? `\\${text}` : (CLASSES.get(name) ?? text),
  );

const translate = (pattern: string): string =>
  pattern.replace(BRACKETS, (whole, not: string, members: string | undefined) =>
    members === undefined ? whole : `[${not}${translateMembers(members)}]`,
  );

/** What the pattern matches at the state's position. */
export type Matcher = (state: State) => string | undefined;

export const compilePattern = (pattern: string): Matcher => {
  const source = translate(pattern);
  try {
    const first = new RegExp(source, 'sy');
    const toEndOfWord = new RegExp(`(?:${source})(?![^ \\n])`, 'sy');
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
