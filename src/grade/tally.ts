import type {
  CountingRule,
  GradedContestant,
  GradedProblem,
  GradedSubmission,
  GradeResults,
  IgnoredFile,
} from '../model/grade-results.js';
import { maxScoreOf } from '../model/groups.js';
import type { ProblemSpec } from '../model/problem.js';
import type { JudgeResult } from '../model/result.js';
import { roundPoints } from '../model/verdicts.js';
import { compareNames } from '../support/text.js';
import { counted, KIB } from '../support/units.js';

export type Attempt = Omit<GradedSubmission, 'counts'>;

/** An attempt that the judge failed on might have had any score short of a full one. */
const worthOf = ({ score, maxScore, verdict }: JudgeResult): number =>
  (score ?? maxScore - 1e-6) + (verdict === 'AC' ? 1e-7 : 0);

const pick = (attempts: readonly Attempt[], rule: CountingRule): Attempt =>
  attempts.reduce((best, attempt) => (rule === 'last' || worthOf(attempt) >= worthOf(best) ? attempt : best));

const describeProblem = ({ id, title, limits, ...scoring }: ProblemSpec): GradedProblem => ({
  id,
  title,
  maxScore: maxScoreOf(scoring),
  limits: { timeMs: limits.timeMs, memoryKiB: limits.memoryBytes / KIB },
});

const describeContestant = (name: string, counting: readonly Attempt[]): GradedContestant => ({
  name,
  scores: Object.fromEntries(counting.map(({ problem, score }) => [problem, score])),
  total: counting.some(({ score }) => score === null)
    ? null
    : roundPoints(counting.reduce((sum, { score }) => sum + score!, 0)),
});

const warningsOf = (attempts: readonly Attempt[]): string[] => {
  const unjudged = attempts.filter(({ verdict }) => verdict === 'JE');
  const causes = [...new Set(unjudged.map(({ message }) => message))].slice(0, 5);
  const failure = `The judge failed on ${counted(unjudged.length, 'submission')}, so some scores are unknown. Mend the cause and run the same command again.`;
  return [
    ...(unjudged.length > 0 ? [[failure, ...causes].join('\n')] : []),
    ...new Set(attempts.flatMap(({ warnings }) => warnings)),
  ];
};

/** Picks the attempts that count and adds up the scores. One contestant's attempts at a problem come oldest first. Everyone `enrolled` gets a row. */
export const tally = (
  problems: readonly ProblemSpec[],
  attempts: readonly Attempt[],
  ignored: IgnoredFile[],
  rule: CountingRule,
  enrolled: readonly string[] = [],
): GradeResults => {
  const names = [...enrolled, ...ignored.flatMap(({ contestant }) => contestant ?? [])];
  const byName = new Map(names.map((name) => [name, [] as Attempt[]]));
  for (const attempt of attempts) {
    byName.set(attempt.contestant, byName.get(attempt.contestant) ?? []);
    byName.get(attempt.contestant)!.push(attempt);
  }
  const rows = [...byName.keys()].sort(compareNames).map((name) => {
    const perProblem = problems
      .map(({ id }) => byName.get(name)!.filter(({ problem }) => problem === id))
      .filter(({ length }) => length > 0);
    const counting = perProblem.map((own) => pick(own, rule));
    const submissions = perProblem.flat().map((attempt) => ({ ...attempt, counts: counting.includes(attempt) }));
    return { contestant: describeContestant(name, counting), submissions };
  });
  return {
    schema: 1,
    rule,
    problems: problems.map(describeProblem),
    contestants: rows.map(({ contestant }) => contestant),
    submissions: rows.flatMap(({ submissions }) => submissions),
    ignored,
    warnings: warningsOf(attempts),
  };
};
