import { CompileError } from './compiler.js';
import { languageById } from './detect.js';
import { familyOf, type Included, withIncluded } from './included.js';
import type { Language } from './language.js';
import { asksForPython2 } from './python2.js';
import type { Source } from './source.js';

/** What a problem asks of a submission, and adds to it. */
export interface Admission {
  /** The ids of the languages that it takes. By default, all. */
  languages: readonly string[] | undefined;
  maxBytes: number | undefined;
  included: Included | undefined;
}

const refusal = (message: string): CompileError => new CompileError(message, message);

/** The source to compile. Throws CompileError if the problem does not take it. */
export const admit = (source: Source, rules: Admission, languages: readonly Language[]): Source => {
  const isOld = source.language === 'python' && asksForPython2(source.files[0]!.text);
  const { id, name } = languageById(languages, isOld ? 'python2' : source.language);
  if (rules.languages?.some((allowed) => allowed === id || allowed === familyOf(id)) === false) {
    throw refusal(`This problem does not take ${name}. Use one of: ${rules.languages.join(', ')}.`);
  }
  const size = source.files.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  if (rules.maxBytes !== undefined && size > rules.maxBytes) {
    throw refusal(`The source is ${size} bytes, and this problem takes at most ${rules.maxBytes}. Shorten it.`);
  }
  return withIncluded({ ...source, language: id }, rules.included, languages);
};
