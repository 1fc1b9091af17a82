import type {
  CountingRule,
  GradedContestant,
  GradedProblem,
  GradedSubmission,
  GradeResults,
  IgnoredFile,
  Scoreboard,
  ScoreboardCell,
} from '../model/grade-results.js';
import { maxScoreOf } from '../model/groups.js';
import type { ProblemSpec } from '../model/problem.js';
import { roundPoints } from '../model/verdicts.js';
import { ATTEMPT_SELECTORS, indexAttempts } from '../scoreboard/attempt.js';
import { rankingRuleOf } from '../scoreboard/rankings/index.js';
import { itemAt } from '../support/required.js';
import { compareNames } from '../support/text.js';
import { counted, KIB } from '../support/units.js';
import type { Attempt as DiscoveredAttempt } from './attempt.js';

/** What the tally needs to know of a judged submission. */
export type Attempt = Pick<
  GradedSubmission,
  'contestant' | 'problem' | 'verdict' | 'score' | 'maxScore' | 'message' | 'warnings'
> &
  Pick<DiscoveredAttempt, 'isReplaced' | 'isLastOnTime' | 'timing'> & {
    /** After the late penalty. */
    final?: Pick<GradedSubmission, 'score' | 'maxScore'>;
  };

export interface Tally<Item> extends Omit<GradeResults, 'submissions'> {
  submissions: (Item & Pick<GradedSubmission, 'counts'>)[];
}

export const describeProblem = ({ id, title, limits, ...scoring }: ProblemSpec): GradedProblem => ({
  id,
  title,
  maxScore: maxScoreOf(scoring),
  limits: { timeMs: limits.timeMs, memoryKiB: limits.memoryBytes / KIB },
});

const describeContestant = (
  name: string,
  countedAttempts: readonly Pick<Attempt, 'problem' | 'score'>[],
): GradedContestant => {
  const scores = countedAttempts.map(({ score }) => score);
  const isKnown = scores.every((score) => score !== null);
  return {
    name,
    scores: Object.fromEntries(countedAttempts.map(({ problem, score }) => [problem, score])),
    total: isKnown ? roundPoints(scores.reduce((sum, score) => sum + score, 0)) : null,
  };
};

/** Once other attempts have earned all the points, one that the judge failed on no longer leaves the score unknown. */
const candidatesFor = <Item extends Attempt>(
  attempts: Item[],
  cell: ScoreboardCell | undefined,
  maxScore: number,
): Item[] =>
  cell !== undefined && maxScore > 0 && cell.score >= maxScore
    ? attempts.filter(({ score }) => score !== null)
    : attempts;

const warningsOf = (attempts: readonly Attempt[], howToRetry: string): string[] => {
  const unjudged = attempts.filter(({ verdict }) => verdict === 'JE');
  const causes = [...new Set(unjudged.map(({ message }) => message))].slice(0, 5);
  const failure = `The judge failed on ${counted(unjudged.length, 'submission')}, so some scores are unknown. Fix the cause and ${howToRetry}.`;
  return [
    ...(unjudged.length > 0 ? [[failure, ...causes].join('\n')] : []),
    ...new Set(attempts.flatMap(({ warnings }) => warnings)),
  ];
};

/**
 * Marks the attempts that count and adds up the scores. One contestant's attempts at a problem come oldest first.
 * With no `rule`, the best counts of those that no later upload has replaced. Late penalties decide which is best.
 * With a `scoreboard`, everyone on it is listed, and its ranking selects the attempts that count, and its cells give the scores.
 */
export const tally = <Item extends Attempt>(
  problems: GradedProblem[],
  attempts: readonly Item[],
  ignored: IgnoredFile[],
  rule: CountingRule | undefined,
  scoreboard?: Scoreboard,
): Tally<Item> => {
  const select =
    scoreboard === undefined ? ATTEMPT_SELECTORS[rule ?? 'best'] : rankingRuleOf(scoreboard.ranking).countedAttempt;
  const countedOf = (own: readonly Item[]): Item | undefined => {
    const candidates = own.filter(({ isReplaced, isLastOnTime }) => rule !== undefined || !isReplaced || isLastOnTime);
    return select(candidates.map((attempt) => ({ ...attempt, ...attempt.final, attempt })))?.attempt;
  };
  const cellsByName = new Map(scoreboard?.rows.map(({ name, cells }) => [name, cells]));
  const names = new Set([
    ...cellsByName.keys(),
    ...[...ignored, ...attempts].flatMap(({ contestant }) => contestant ?? []),
  ]);
  const attemptsOf = indexAttempts(attempts);
  const rows = [...names].sort(compareNames).map((name) => {
    const perProblem = problems.map(({ id }) => attemptsOf(name, id));
    const cells = cellsByName.get(name) ?? [];
    const countedAttempts = perProblem.map((own, at) =>
      countedOf(candidatesFor(own, cells[at], itemAt(problems, at).maxScore)),
    );
    const scores = countedAttempts.flatMap((attempt, at) =>
      attempt
        ? { problem: attempt.problem, score: attempt.score === null ? null : (cells[at]?.score ?? attempt.score) }
        : [],
    );
    const submissions = perProblem.flat().map((attempt) => ({ ...attempt, counts: countedAttempts.includes(attempt) }));
    return { contestant: describeContestant(name, scores), submissions };
  });
  return {
    schema: 1,
    rule: rule ?? (attempts.some(({ isReplaced }) => isReplaced) ? 'last' : 'best'),
    problems,
    contestants: rows.map(({ contestant }) => contestant),
    submissions: rows.flatMap(({ submissions }) => submissions),
    ignored,
    warnings: warningsOf(attempts, scoreboard === undefined ? 'run the same command again' : 'rejudge'),
    ...(scoreboard && { scoreboard }),
  };
};
