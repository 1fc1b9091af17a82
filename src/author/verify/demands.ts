// What a package asks of an example solution, beyond its first verdict.

import type { Demand, ExpectedVerdict } from '../../formats/solutions.js';
import type { Score } from '../../judge/scorer.js';
import type { TestResult } from '../../model/result.js';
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
const covers = ({ tests }: Demand, name: string): boolean => tests === undefined || patternOf(tests).test(name);

const isAmong = (verdicts: readonly ExpectedVerdict[], { verdict }: TestResult): boolean =>
  verdicts.some((other) => other === verdict);

const strayIn = (demand: Demand, runs: readonly TestResult[]): TestResult | undefined =>
  runs.find(
    (run) =>
      run.verdict !== 'SKIPPED' && demand.permitted && !isAmong(demand.permitted, run) && covers(demand, run.name),
  );

const lacksRequired = (demand: Demand, runs: readonly TestResult[]): boolean =>
  demand.required !== undefined && !runs.some((run) => isAmong(demand.required!, run) && covers(demand, run.name));

export const isAboutScore = ({ score, partial }: Demand): boolean => score !== undefined || partial === true;

/** Whether a demand cannot be ruled on without this test, given the runs before it. */
export const waitsFor = (demands: readonly Demand[], runs: readonly TestResult[], name: string): boolean =>
  demands.every((demand) => strayIn(demand, runs) === undefined) &&
  demands.some(
    (demand) =>
      covers(demand, name) &&
      (lacksRequired(demand, runs) || (demand.tests !== undefined && demand.permitted?.includes('TLE') === false)),
  );

export interface Breach {
  /** Follows the solution's path. */
  text: string;
  /** The run that shows it. */
  run?: TestResult;
  isMinor?: boolean;
}

const scoreBreaches = (demand: Demand, { score, groups, isAcceptedInPart }: Score, maxScore: number): Breach[] => {
  if (demand.partial && !(isAcceptedInPart && (maxScore === 0 || score < maxScore))) {
    return [{ text: `scores ${score} of ${maxScore}, but its folder promises a partial score.` }];
  }
  if (demand.score === undefined) {
    return [];
  }
  const [least, most] = demand.score.map(roundPoints) as [number, number];
  const isWhole = demand.tests === undefined || demand.tests === 'secret';
  return (isWhole ? [{ name: '', score }] : groups.filter(({ name }) => covers(demand, name)))
    .filter((part) => part.score < least || part.score > most)
    .map((part) => ({
      text: `scores ${part.score}${part.name && ` in ${part.name}`}, but should score ${least === most ? least : `${least} to ${most}`}.`,
    }));
};

export const breachesOf = (demand: Demand, runs: readonly TestResult[], score: Score, maxScore: number): Breach[] => {
  const where = demand.tests === undefined ? '' : ` in ${demand.tests}`;
  if (!runs.some(({ name }) => covers(demand, name))) {
    return [{ text: `has a rule for ${demand.tests}, which matches no test.` }];
  }
  const run = strayIn(demand, runs);
  const isMinor = demand.lenient === true && run !== runs.find(isFailure);
  if (run !== undefined && !(isMinor && lacksRequired(demand, runs))) {
    const text = `gets ${run.verdict} on ${run.name}, but may only get ${demand.permitted!.join(' or ')}${where}.`;
    return [{ text, run, isMinor }];
  }
  return lacksRequired(demand, runs)
    ? [{ text: `gets ${demand.required!.join(' or ')} on no test${where}, but should on some.` }]
    : scoreBreaches(demand, score, maxScore);
};
