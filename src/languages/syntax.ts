// Tells a source's code from its comments and literals.
import type { Language } from './language.js';
import { type Dialect, maskCommentsAndLiterals } from './mask.js';
import { blankInactiveCode, blankInactivePascal } from './preprocessor.js';

/** Each is named by its usual file extension, so that PyPy, or a second C++ compiler in the config file, needs no entry. */
export type Syntax = 'c' | 'cpp' | 'cs' | 'go' | 'hs' | 'java' | 'js' | 'kt' | 'pas' | 'py' | 'rb' | 'rs';

const DIALECTS: Readonly<Record<Syntax, Dialect>> = {
  c: 'c',
  cpp: 'c',
  cs: 'java',
  go: 'go',
  hs: 'haskell',
  java: 'java',
  js: 'script',
  kt: 'java',
  pas: 'pascal',
  py: 'python',
  rb: 'python',
  rs: 'rust',
};

const isSyntax = (name: string): name is Syntax => Object.hasOwn(DIALECTS, name);

export const syntaxOf = ({ extensions }: Language): Syntax | undefined =>
  extensions.map((extension) => (extension === '.ts' ? 'js' : extension.slice(1))).find(isSyntax);

/** The text, character for character, but comments and code that is not compiled are spaces, and literals are quotes. */
export const codeOf = (text: string, syntax: Syntax): string => {
  const code = maskCommentsAndLiterals(text, DIALECTS[syntax]);
  if (syntax === 'pas') {
    return blankInactivePascal(code, text);
  }
  return ['c', 'cpp', 'cs'].includes(syntax) ? blankInactiveCode(code) : code;
};

/** Puts the literals back into what `codeOf` gave. */
export const withLiterals = (code: string, original: string): string =>
  code.replace(/"+/g, (quotes, at) => original.slice(at, at + quotes.length));
