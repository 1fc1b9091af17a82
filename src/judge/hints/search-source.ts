// Questions that rules ask of a source. None of them parses it, so each says no when in doubt.
import { shorten } from '../../support/text.js';
import type { SourceCode } from './source-code.js';

/** How many matches of one pattern are looked at, and how far back from each. */
const MAX_MATCHES = 50;
const MAX_LOOK_BACK = 8000;

/** For a costly question, which would otherwise be asked again on every test that fails. */
export const oncePerSource = <Answer extends object | number>(
  ask: (source: SourceCode) => Answer,
): ((source: SourceCode) => Answer) => {
  const answers = new WeakMap<SourceCode, Answer>();
  return (source) => {
    const answer = answers.get(source) ?? ask(source);
    answers.set(source, answer);
    return answer;
  };
};

/** The first matches of a global pattern in the text, but for those that start inside a literal. */
export const matchesIn = ({ text, code }: SourceCode, pattern: RegExp | undefined): RegExpExecArray[] =>
  pattern === undefined
    ? []
    : [...text.matchAll(pattern)].filter(({ index }) => code[index] !== '"').slice(0, MAX_MATCHES);

export interface Literal {
  /** As written, without its quotes. */
  value: string;
  start: number;
  end: number;
}

export const literalsIn = ({ text, code }: SourceCode): Literal[] =>
  [...code.matchAll(/"+/g)].map(({ index: start, 0: { length } }) => ({
    value: text.slice(start + 1, start + length - 1),
    start,
    end: start + length,
  }));

/** A piece of the source, or a name from it, as a message shows it. */
export const quoted = (text: string): string => `"${shorten(text, 60)}"`;

/** For a language with braces: the start of the statement that ends `before`, and the header of each block around it. */
const headersByBraces = (before: string): string[] => {
  const [statement = '', ...earlier] = before.split(/([;{}])/).reverse();
  const headers = [statement];
  let depth = 0;
  for (const [index, piece] of earlier.entries()) {
    if (piece === '}') {
      depth++;
    } else if (piece === '{' && depth > 0) {
      depth--;
    } else if (piece === '{') {
      headers.push(earlier[index + 1] ?? '');
    }
  }
  return headers;
};

/** The same for a language in which indentation shows the blocks. */
const headersByIndent = (before: string): string[] => {
  const [statement = '', ...earlier] = before.split('\n').reverse();
  const headers = [statement];
  let indent = `${statement}.`.search(/\S/);
  for (const line of earlier) {
    const start = line.search(/\S/);
    if (start >= 0 && start < indent) {
      headers.push(line);
      indent = start;
    }
  }
  return headers;
};

const CONDITION = /\b(?:if(?! __name__)|elif|else|unless|case|try|catch|except)\b|\?|&&|\|\|/i;
const DEFINED_NAME =
  /(?:#define|\b(?:void|int|bool|def|func|function|fun|fn|procedure)) {1,8}(\w{1,80})\b(?! {0,8}[=,])/g;

const definesUnusedName = (header: string, code: string): boolean => {
  const name = [...header.matchAll(DEFINED_NAME)].at(-1)?.[1];
  return name !== undefined && !/^main$/i.test(name) && code.split(new RegExp(`\\b${name}\\b`), 3).length < 3;
};

/** What comes before a call that is itself the condition, as in `if (fork() == 0)`. */
const CONDITION_START = /\b(?:if|switch) ?[(!\w =]{0,20}$/;

/** Whether the code at `index` is under no condition, and not in a function or a macro that is never used. */
export const isAlwaysRun = ({ syntax, code }: SourceCode, index: number): boolean => {
  const before = code.slice(Math.max(0, index - MAX_LOOK_BACK), index).replace(CONDITION_START, '');
  const headers = ['py', 'rb', 'hs'].includes(syntax) ? headersByIndent(before) : headersByBraces(before);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  if (line.trimStart().startsWith('#define')) {
    headers.unshift(line);
  }
  // A header's last two lines leave out the directives above it, and its parameters are not its name.
  const lastLines = headers.slice(0, 10).map((header) => header.trimEnd().split('\n').slice(-2).join('\n'));
  return !lastLines.some(
    (header) =>
      CONDITION.test(header.replace(/#(?:endif|else|if)/g, '')) || definesUnusedName(header.split('(')[0] ?? '', code),
  );
};

/** The part of a statement that comes before `index`, if it is on the same line. */
export const statementBefore = (text: string, index: number): string =>
  text
    .slice(Math.max(0, index - 80), index)
    .split(/[;{}\n]/)
    .at(-1) ?? '';
