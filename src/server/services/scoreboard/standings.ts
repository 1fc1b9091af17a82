import type { ScoreboardRow } from '../../../model/grade-results.js';
import { rankingRuleOf } from '../../../scoreboard/rankings/index.js';
import type { RankingRule, UnrankedRow } from '../../../scoreboard/rankings/ranking-rule.js';
import { rankAmong } from '../../../scoreboard/ranks.js';
import { rowOf } from '../../../scoreboard/scoreboard.js';
import { itemAt } from '../../../support/required.js';
import type { Contest } from '../../db/contests.js';
import { attemptsOf, type ScoredSubmission } from './contest-scoreboard.js';
import type { RankedEntrant } from './entrants.js';

/** All that decides a row, besides its entrant's submissions. */
export interface BoardSettings {
  contest: Contest;
  /** Their ids, in the order of the cells. */
  problems: readonly string[];
  frozenSince: number | undefined;
}

export interface EntrantRow extends UnrankedRow {
  entrant: RankedEntrant;
  /** For each problem, when its first accepted attempt was made. */
  solveTimes: (number | undefined)[];
}

export interface RankedRow extends EntrantRow, ScoreboardRow {}

export interface ProblemTotals {
  /** How many entrants have attempted it, and how many of them have solved it. */
  attempted: number;
  solved: number;
  firstSolve: { entrant: RankedEntrant; at: number } | undefined;
}

/** `submissions` are those of the entrant's members, the oldest first. */
export const entrantRowOf = (
  { contest, problems, frozenSince }: BoardSettings,
  entrant: RankedEntrant,
  submissions: readonly ScoredSubmission[],
): EntrantRow => {
  const attempts = attemptsOf(contest, entrant.name, submissions, frozenSince);
  const perProblem = problems.map((id) => attempts.filter(({ problem }) => problem === id));
  const { name, solved, penalty, score, cells } = rowOf(
    entrant.name,
    perProblem,
    rankingRuleOf(contest.ranking, contest.bestSubtask),
  );
  const solveTimes = perProblem.map((own) => own.find(({ verdict }) => verdict === 'AC')?.createdAt);
  return { entrant, name, solved, penalty, score, cells, solveTimes };
};

const totalsAt = (rows: readonly EntrantRow[], index: number): ProblemTotals => {
  const totals: ProblemTotals = { attempted: 0, solved: 0, firstSolve: undefined };
  for (const { entrant, cells, solveTimes } of rows) {
    const { tries, pending } = itemAt(cells, index);
    const at = solveTimes[index];
    totals.attempted += tries + pending > 0 ? 1 : 0;
    if (at !== undefined) {
      totals.solved++;
      totals.firstSolve = totals.firstSolve && totals.firstSolve.at <= at ? totals.firstSolve : { entrant, at };
    }
  }
  return totals;
};

/** A scoreboard at one moment. It never changes. */
export class Standings {
  /** Their ids, in the order of the cells and the totals. */
  readonly problems: readonly string[];
  /** The best first. */
  readonly rows: readonly EntrantRow[];
  readonly totals: readonly ProblemTotals[];
  readonly #rule: RankingRule;
  readonly #indexByUser = new Map<number, number>();

  constructor(problems: readonly string[], rows: readonly EntrantRow[], rule: RankingRule) {
    this.problems = problems;
    this.rows = rows;
    this.totals = problems.map((_, index) => totalsAt(rows, index));
    this.#rule = rule;
    for (const [index, { entrant }] of rows.entries()) {
      for (const userId of entrant.memberIds) {
        this.#indexByUser.set(userId, index);
      }
    }
  }

  /** `row` is one of `rows`. */
  rankOf(row: EntrantRow): number {
    return rankAmong(this.rows, row, this.#rule.compare);
  }

  /** The index of the user's row, or -1 if they are not ranked. */
  indexOfUser(userId: number): number {
    return this.#indexByUser.get(userId) ?? -1;
  }
}
