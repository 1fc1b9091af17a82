// A submission's source in the form that hint rules search.
import type { Language } from '../../languages/language.js';
import { type Dialect, maskCommentsAndLiterals } from '../../languages/mask.js';
import type { Submission } from '../../model/submission.js';
import { decodeText } from '../../support/decode.js';
import { KIB } from '../../support/units.js';
import { blankInactiveCode, blankInactivePascal } from './preprocessor.js';

/** A larger source is not searched at all, since a part of it cannot show that something is missing. */
export const MAX_SEARCHED_SOURCE_BYTES: number = 128 * KIB;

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

export interface SourceCode {
  /** `other` has an empty `text` and `code`. */
  syntax: Syntax | 'other';
  /** All the files, one after another. Comments, and code that is not compiled, are spaces. */
  text: string;
  /** The same, character for character, but literals are quotes. */
  code: string;
}

/** A table with a row for some syntaxes. */
export type BySyntax<Value> = Readonly<Partial<Record<SourceCode['syntax'], Value>>>;

const isSyntax = (name: string): name is Syntax => Object.hasOwn(DIALECTS, name);

const syntaxOf = ({ extensions }: Language): Syntax | undefined =>
  extensions.map((extension) => (extension === '.ts' ? 'js' : extension.slice(1))).find(isSyntax);

const codeOf = (text: string, syntax: Syntax): string => {
  const code = maskCommentsAndLiterals(text, DIALECTS[syntax]);
  if (syntax === 'pas') {
    return blankInactivePascal(code, text);
  }
  return ['c', 'cpp', 'cs'].includes(syntax) ? blankInactiveCode(code) : code;
};

const withLiterals = (code: string, original: string): string =>
  code.replace(/"+/g, (quotes, at) => original.slice(at, at + quotes.length));

export const sourceCodeOf = ({ files }: Submission, language: Language | undefined): SourceCode => {
  const syntax = language && syntaxOf(language);
  const size = files.reduce((sum, { content }) => sum + content.length, 0);
  if (syntax === undefined || size > MAX_SEARCHED_SOURCE_BYTES) {
    return { syntax: 'other', text: '', code: '' };
  }
  const texts = files.map(({ content }) => decodeText(content));
  const code = texts.map((text) => codeOf(text, syntax)).join('\n');
  return { syntax, text: withLiterals(code, texts.join('\n')), code };
};
