import type {
  CountingRule,
  GradedContestant,
  GradedSubmission,
  GradeResults,
  IgnoredFile,
  ScoreboardRow,
} from '../model/grade-results.js';
import type { Override } from '../model/marks.js';
import { rankingRuleOf } from '../scoreboard/rankings/index.js';
import { ranksOf } from '../scoreboard/ranks.js';
import { showsSolves } from './solves.js';
import { splitByContestant } from './split-results.js';

const COUNTING_RULES: Readonly<Record<CountingRule, string>> = {
  best: 'Of several attempts at a problem, the best one counts.',
  last: 'Of several attempts at a problem, the last one counts.',
};

/** Tells the reader which attempts count. */
export const describeRule = ({ rule, scoreboard, deadline }: GradeResults): string => {
  const exception = deadline?.prefersOnTime
    ? ' A late one counts only if, after its penalty, it earns at least as much as one on time.'
    : '';
  return scoreboard === undefined
    ? COUNTING_RULES[rule] + exception
    : rankingRuleOf(scoreboard.ranking, scoreboard.bestSubtask).description;
};

/** A score is null where the judge failed, which must not read as zero. */
export const formatScore = (score: number | null): string => (score === null ? 'unknown' : String(score));

export interface ScoreRow {
  /** The contestant's index in the results. */
  index: number;
  name: string;
  /** Undefined if it depends on an unknown total. */
  rank: number | undefined;
  total: number | null;
  /** For each problem in order. Undefined if no attempt at it was judged. */
  scores: (number | null | undefined)[];
  /** After late penalties and overrides. */
  finalTotal: number | null;
  /** The same for each problem in order. Undefined if it has neither an attempt nor an override. */
  finalScores: (number | null | undefined)[];
  overrides: Override[];
  sentNothing: boolean;
  /** The contestant's row of the scoreboard, in results from the site. */
  standing: ScoreboardRow | undefined;
  /** The same row, if the ranking is by solved problems. Reports then show it in place of points. */
  solves: ScoreboardRow | undefined;
  /** For each problem in order, the attempt that counts, if there is any. */
  countedAttempts: (GradedSubmission | undefined)[];
  ignored: IgnoredFile[];
  pending: NonNullable<GradeResults['pending']>;
}

/** A row for each contestant, in their order. */
export const scoreRowsOf = (results: GradeResults): ScoreRow[] => {
  const ranks = ranksOf(results);
  const inOrder = (scores: GradedContestant['scores']): ScoreRow['scores'] =>
    results.problems.map(({ id }) => (Object.hasOwn(scores, id) ? scores[id] : undefined));
  return splitByContestant(results).map((own, index) => {
    const {
      contestants: [contestant],
      submissions,
      ignored,
      scoreboard,
      pending = [],
    } = own;
    const { name, scores, total, finalScores = scores, finalTotal = total, overrides = [] } = contestant;
    return {
      index,
      name,
      rank: ranks.get(name),
      total,
      finalTotal,
      scores: inOrder(scores),
      finalScores: inOrder(finalScores),
      overrides,
      sentNothing: contestant.sentNothing === true,
      standing: scoreboard?.rows[0],
      solves: showsSolves(scoreboard) ? scoreboard?.rows[0] : undefined,
      countedAttempts: results.problems.map(({ id }) =>
        submissions.find(({ problem, counts }) => counts && problem === id),
      ),
      ignored,
      pending,
    };
  });
};

/** A row for each contestant, the best first. Those without a rank come last. */
export const rankedRowsOf = (results: GradeResults): ScoreRow[] => {
  const places = new Map([...ranksOf(results).keys()].map((name, place) => [name, place]));
  const placeOf = ({ name }: ScoreRow): number => places.get(name) ?? places.size;
  return scoreRowsOf(results).sort((a, b) => placeOf(a) - placeOf(b));
};
