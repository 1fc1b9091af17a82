// The languages that a problem's page offers.
import { driverOf } from '../../drivers/index.js';
import { startersOf } from '../../drivers/starters.js';
import { includedFor, packageLanguageOf, startsInIncluded } from '../../languages/included.js';
import type { Language } from '../../languages/language.js';
import { findProgram } from '../../support/find-program.js';
import type { PreparedProblem } from '../../testset/prepare.js';
import type { Core } from './core.js';
import { SKELETONS } from './skeletons.js';

export interface LanguageChoice extends Pick<Language, 'id' | 'name' | 'extensions'> {
  /** The id without a dialect, as `cpp` for `cpp17`. */
  syntax: string;
  /** What an empty editor starts with. */
  starter: string;
}

const RECHECK_MS = 60_000;

const checks = new WeakMap<Language, { isFound: boolean; at: number }>();

/** Whether the language's tool is on this machine. It is not run, so it may still be too old. */
export const isInstalled = (language: Language): boolean => {
  let check = checks.get(language);
  if (check === undefined || performance.now() - check.at > RECHECK_MS) {
    check = { isFound: language.tool.some((name) => findProgram(name) !== undefined), at: performance.now() };
    checks.set(language, check);
  }
  return check.isFound;
};

const takes = ({ submissionRules, graders, function: signature }: PreparedProblem, language: Language): boolean =>
  (submissionRules?.languages?.some((id) => id === language.id || id === packageLanguageOf(language.id)) ?? true) &&
  (graders === undefined || includedFor(graders, language.id) !== undefined) &&
  (signature === undefined || driverOf(language) !== undefined);

const starterOf = (problem: PreparedProblem, language: Language): string => {
  if (problem.function !== undefined) {
    return startersOf(problem).find((starter) => starter.language === driverOf(language)?.language)?.text ?? '';
  }
  const included = includedFor(problem.includedFiles, language.id);
  // A skeleton's `main` would clash with the problem's own.
  const isCalled = included !== undefined && startsInIncluded(included, language);
  return isCalled ? '' : (SKELETONS.get(packageLanguageOf(language.id)) ?? '');
};

/** Workers come and go, so with workers every language counts as installed. */
export const languageChoices = ({ judging, options }: Core, problem: PreparedProblem): LanguageChoice[] =>
  judging.languages
    .filter((language) => takes(problem, language) && (options.redis !== undefined || isInstalled(language)))
    .map((language) => {
      const { id, name, extensions } = language;
      return { id, name, extensions, syntax: packageLanguageOf(id), starter: starterOf(problem, language) };
    });
