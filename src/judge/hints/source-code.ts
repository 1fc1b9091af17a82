// A submission's source in the form that hint rules search.
import type { Language } from '../../languages/language.js';
import { codeOf, type Syntax, syntaxOf, withLiterals } from '../../languages/syntax.js';
import type { Submission } from '../../model/submission.js';
import { decodeText } from '../../support/decode.js';
import { KIB } from '../../support/units.js';

/** A larger source is not searched at all, since a part of it cannot show that something is missing. */
export const MAX_SEARCHED_SOURCE_BYTES: number = 128 * KIB;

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
