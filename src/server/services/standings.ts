import { roundPoints } from '../../model/verdicts.js';
import type { SubmissionRow } from '../db/submissions.js';
import type { User } from '../db/users.js';
import { type Contest, countingPeriod, type Ranking } from './contest.js';

const PENALTY_MINUTES = 20;

export interface ScoreboardCell {
  /** Judged attempts, up to the first accepted one. An attempt that does not compile is not counted. */
  tries: number;
  /** Attempts whose result is not known or not shown. */
  pending: number;
  score: number;
  /** Minutes from the start to the first accepted attempt. */
  solvedAt: number | null;
}

export interface ScoreboardRow {
  rank: number;
  name: string;
  solved: number;
  penalty: number;
  score: number;
  /** In the order of the problems. */
  cells: ScoreboardCell[];
}

export interface Scoreboard {
  ranking: Ranking;
  isFrozen: boolean;
  problems: readonly string[];
  rows: ScoreboardRow[];
}

/** Nothing in a cell depends on a hidden result, not even how many attempts follow it. */
const addAttempt = (
  cell: ScoreboardCell,
  { verdict, createdAt }: SubmissionRow,
  start: number,
  hiddenFrom: number,
): void => {
  if (cell.solvedAt !== null) {
    return;
  }
  if (createdAt >= hiddenFrom || verdict === null || verdict === 'JE') {
    cell.pending++;
    return;
  }
  if (verdict !== 'CE') {
    cell.tries++;
  }
  cell.solvedAt = verdict === 'AC' ? Math.floor((createdAt - start) / 60_000) : null;
};

interface SortableRow extends ScoreboardRow {
  /** The minute of the last solve, which breaks ICPC ties. */
  lastSolved: number;
}

const unrankedRow = (name: string, cells: ScoreboardCell[]): SortableRow => {
  const solves = cells.flatMap(({ solvedAt, tries }) => (solvedAt === null ? [] : { solvedAt, tries }));
  return {
    rank: 0,
    name,
    cells,
    solved: solves.length,
    lastSolved: Math.max(0, ...solves.map(({ solvedAt }) => solvedAt)),
    penalty: solves.reduce((sum, { solvedAt, tries }) => sum + solvedAt + PENALTY_MINUTES * (tries - 1), 0),
    score: roundPoints(cells.reduce((sum, { score }) => sum + score, 0)),
  };
};

/** Practice is ranked by points. `submissions` come oldest first. */
export const rankContestants = (
  users: readonly User[],
  problems: readonly string[],
  submissions: readonly SubmissionRow[],
  contest: Contest | undefined,
  isFrozen: boolean,
): Scoreboard => {
  const ranking = contest === undefined ? 'ioi' : (contest.ranking ?? 'icpc');
  const [start, end] = countingPeriod(contest);
  const hiddenFrom = isFrozen ? (contest?.freeze?.getTime() ?? end) : end;
  const emptyCell = (): ScoreboardCell => ({ tries: 0, pending: 0, score: 0, solvedAt: null });
  const contestants = new Map(
    users
      .filter(({ role }) => role === 'contestant')
      .map(({ id, name }) => [id, { name, cells: problems.map(emptyCell) }]),
  );
  for (const submission of submissions.filter(({ createdAt }) => createdAt >= start && createdAt < end)) {
    const cell = contestants.get(submission.userId)?.cells[problems.indexOf(submission.problem)];
    if (cell !== undefined) {
      // With partial scores, an accepted attempt can still be improved on.
      cell.score = Math.max(cell.score, submission.createdAt < hiddenFrom ? (submission.score ?? 0) : 0);
      addAttempt(cell, submission, start, hiddenFrom);
    }
  }
  const rows = [...contestants.values()].map(({ name, cells }) => unrankedRow(name, cells));
  const compare = (a: SortableRow, b: SortableRow): number =>
    ranking === 'ioi' ? b.score - a.score : b.solved - a.solved || a.penalty - b.penalty || a.lastSolved - b.lastSolved;
  for (const [index, row] of rows.sort(compare).entries()) {
    const above = rows[index - 1];
    row.rank = above !== undefined && compare(above, row) === 0 ? above.rank : index + 1;
  }
  return { ranking, isFrozen, problems, rows };
};
