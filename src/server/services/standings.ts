import { roundPoints } from '../../model/verdicts.js';
import type { Submission } from '../db/submissions.js';
import type { User } from './accounts/users.js';
import { type Contest, countingPeriod, type Ranking } from './contest.js';

const PENALTY_MINUTES = 20;

export interface Cell {
  /** Judged attempts, up to the first accepted one. One that does not compile is free. */
  tries: number;
  /** Attempts whose result is not known or not shown. */
  pending: number;
  score: number;
  /** Minutes from the start to the first accepted attempt. */
  solvedAt: number | null;
}

export interface Standing {
  rank: number;
  name: string;
  solved: number;
  penalty: number;
  score: number;
  /** In the order of the problems. */
  cells: Cell[];
}

export interface Scoreboard {
  ranking: Ranking;
  isFrozen: boolean;
  problems: readonly string[];
  rows: Standing[];
}

/** Adds an attempt. Nothing in a cell depends on a hidden result, not even how many attempts follow it. */
const count = (cell: Cell, { verdict, createdAt }: Submission, start: number, hiddenFrom: number): void => {
  if (cell.solvedAt !== null) {
    return;
  }
  if (createdAt >= hiddenFrom || verdict === null || verdict === 'JE') {
    cell.pending++;
    return;
  }
  cell.tries += Number(verdict !== 'CE');
  cell.solvedAt = verdict === 'AC' ? Math.floor((createdAt - start) / 60_000) : null;
};

const standingOf = (name: string, cells: Cell[]): Standing & { lastSolved: number } => {
  const solved = cells.filter(({ solvedAt }) => solvedAt !== null);
  return {
    ...{
      rank: 0,
      name,
      cells,
      solved: solved.length,
      lastSolved: Math.max(0, ...solved.map(({ solvedAt }) => solvedAt!)),
    },
    penalty: solved.reduce((sum, { solvedAt, tries }) => sum + solvedAt! + PENALTY_MINUTES * (tries - 1), 0),
    score: roundPoints(cells.reduce((sum, { score }) => sum + score, 0)),
  };
};

/** Practice is ranked by points. `submissions` come oldest first. */
export const rankContestants = (
  users: readonly User[],
  problems: readonly string[],
  submissions: readonly Submission[],
  contest: Contest | undefined,
  isFrozen: boolean,
): Scoreboard => {
  const ranking = contest === undefined ? 'ioi' : (contest.ranking ?? 'icpc');
  const [start, end] = countingPeriod(contest);
  const hiddenFrom = isFrozen ? (contest?.freeze?.getTime() ?? end) : end;
  const contestants = users.filter(({ role }) => role === 'contestant');
  const cells = new Map(
    contestants.map(({ id }) => [id, problems.map((): Cell => ({ tries: 0, pending: 0, score: 0, solvedAt: null }))]),
  );
  for (const submission of submissions.filter(({ createdAt }) => createdAt >= start && createdAt < end)) {
    const cell = cells.get(submission.userId)?.[problems.indexOf(submission.problem)];
    if (cell !== undefined) {
      // With partial scores, an accepted attempt can still be bettered.
      cell.score = Math.max(cell.score, submission.createdAt < hiddenFrom ? (submission.score ?? 0) : 0);
      count(cell, submission, start, hiddenFrom);
    }
  }
  const rows = contestants.map(({ id, name }) => standingOf(name, cells.get(id)!));
  const compare = (a: (typeof rows)[number], b: (typeof rows)[number]): number =>
    ranking === 'ioi' ? b.score - a.score : b.solved - a.solved || a.penalty - b.penalty || a.lastSolved - b.lastSolved;
  for (const [index, row] of rows.sort(compare).entries()) {
    row.rank = index > 0 && compare(rows[index - 1]!, row) === 0 ? rows[index - 1]!.rank : index + 1;
  }
  return { ranking, isFrozen, problems, rows };
};
