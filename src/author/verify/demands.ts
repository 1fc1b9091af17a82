// What a package asks of an example solution, beyond its first verdict.

import type { Score } from '../../judge/scorer.js';
import type { TestResult } from '../../model/result.js';
import type { Expectation, ExpectedVerdict } from '../../model/solution.js';
import { isFailure, roundPoints } from '../../model/verdicts.js';

const patternOf = (glob: string): RegExp => {
  let source = glob.replace(/[.+?^$()|[\]\\]/g, '\\$&').replace(/\*+/g, '[^/]*');
  const BRACES = /\{([^{}]*)\}/;
  while (BRACES.test(source)) {
    source = source.replace(BRACES, (_, inside: string) => `(?:${inside.replaceAll(',', '|')})`);
  }
  return new RegExp(`^${source.replace(/[{}]/g, '\\$&')}(/|$)`);
};

/** A glob that matches a group covers all that is in it. */
const covers = ({ tests }: Expectation, name: string): boolean => tests === undefined || patternOf(tests).test(name);

const isAmong = (verdicts: readonly ExpectedVerdict[], { verdict }: TestResult): boolean =>
  verdicts.some((other) => other === verdict);

const strayIn = (expectation: Expectation, runs: readonly TestResult[]): TestResult | undefined =>
  runs.find(
    (run) =>
      run.verdict !== 'SKIPPED' &&
      expectation.permitted &&
      !isAmong(expectation.permitted, run) &&
      covers(expectation, run.name),
  );

const lacksRequired = (expectation: Expectation, runs: readonly TestResult[]): boolean =>
  expectation.required !== undefined &&
  !runs.some((run) => isAmong(expectation.required!, run) && covers(expectation, run.name));

export const isAboutScore = ({ score, partial }: Expectation): boolean => score !== undefined || partial === true;

/** Whether a expectation cannot be ruled on without this test, given the runs before it. */
export const waitsFor = (expectations: readonly Expectation[], runs: readonly TestResult[], name: string): boolean =>
  expectations.every((expectation) => strayIn(expectation, runs) === undefined) &&
  expectations.some(
    (expectation) =>
      covers(expectation, name) &&
      (lacksRequired(expectation, runs) ||
        (expectation.tests !== undefined && expectation.permitted?.includes('TLE') === false)),
  );

export interface Breach {
  /** Follows the solution's path. */
  text: string;
  /** The run that shows it. */
  run?: TestResult;
  isMinor?: boolean;
}

const scoreBreaches = (
  expectation: Expectation,
  { score, groups, isAcceptedInPart }: Score,
  maxScore: number,
): Breach[] => {
  if (expectation.partial && !(isAcceptedInPart && (maxScore === 0 || score < maxScore))) {
    return [{ text: `scores ${score} of ${maxScore}, but its folder promises a partial score.` }];
  }
  if (expectation.score === undefined) {
    return [];
  }
  const [least, most] = expectation.score.map(roundPoints) as [number, number];
  const isWhole = expectation.tests === undefined || expectation.tests === 'secret';
  return (isWhole ? [{ name: '', score }] : groups.filter(({ name }) => covers(expectation, name)))
    .filter((part) => part.score < least || part.score > most)
    .map((part) => ({
      text: `scores ${part.score}${part.name && ` in ${part.name}`}, but should score ${least === most ? least : `${least} to ${most}`}.`,
    }));
};

export const breachesOf = (
  expectation: Expectation,
  runs: readonly TestResult[],
  score: Score,
  maxScore: number,
): Breach[] => {
  const where = expectation.tests === undefined ? '' : ` in ${expectation.tests}`;
  if (!runs.some(({ name }) => covers(expectation, name))) {
    return [{ text: `has a rule for ${expectation.tests}, which matches no test.` }];
  }
  const run = strayIn(expectation, runs);
  const isMinor = expectation.lenient === true && run !== runs.find(isFailure);
  if (run !== undefined && !(isMinor && lacksRequired(expectation, runs))) {
    const text = `gets ${run.verdict} on ${run.name}, but may only get ${expectation.permitted!.join(' or ')}${where}.`;
    return [{ text, run, isMinor }];
  }
  return lacksRequired(expectation, runs)
    ? [{ text: `gets ${expectation.required!.join(' or ')} on no test${where}, but should on some.` }]
    : scoreBreaches(expectation, score, maxScore);
};
