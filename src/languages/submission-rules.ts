import type { SubmissionRules } from '../model/problem.js';
import type { Submission } from '../model/submission.js';
import { CompileError } from './compiler.js';
import { languageById } from './detect.js';
import { type IncludedFiles, includedFor, packageLanguageOf } from './included.js';
import type { Language } from './language.js';
import { asksForPython2 } from './python2.js';
import { type Source, sourceOf } from './source.js';
import { decodeSource } from './source-file.js';

/** A package takes Python as version 2 if its `#!` line says so. */
const packageLanguage = ({ language, files }: Submission): string =>
  language === 'python' && asksForPython2(decodeSource(files[0].content)) ? 'python2' : language;

const findViolation = (submission: Submission, { id, name }: Language, rules: SubmissionRules): string | undefined => {
  const { languages, maxBytes } = rules;
  if (languages !== undefined && !languages.includes(id) && !languages.includes(packageLanguageOf(id))) {
    return `This problem does not take ${name}. Use one of: ${languages.join(', ')}.`;
  }
  // As decoded, so that the encoding and the line ends that it arrived with make no difference.
  const size = submission.files.reduce((sum, { content }) => sum + Buffer.byteLength(decodeSource(content)), 0);
  return maxBytes !== undefined && size > maxBytes
    ? `The source is ${size} bytes, and this problem takes at most ${maxBytes}. Shorten it.`
    : undefined;
};

/** What to compile for a submission to a problem. Throws CompileError if the problem does not take it. */
export const sourceForProblem = (
  { submissionRules, includedFiles }: { submissionRules?: SubmissionRules | undefined; includedFiles: IncludedFiles },
  submission: Submission,
  languages: readonly Language[],
): Source => {
  if (submissionRules === undefined) {
    return sourceOf(submission, languages);
  }
  const language = languageById(languages, packageLanguage(submission));
  const violation = findViolation(submission, language, submissionRules);
  if (violation !== undefined) {
    throw new CompileError(violation, violation);
  }
  return sourceOf({ ...submission, language: language.id }, languages, includedFor(includedFiles, language.id));
};
