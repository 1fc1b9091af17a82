// The site's scoreboard in the Contest API's format.
import type { Attempt } from '../../../scoreboard/attempt.js';
import { itemAt } from '../../../support/required.js';
import type { Contest } from '../../db/contests.js';
import { attemptsOf } from '../scoreboard/contest-scoreboard.js';
import { hiddenSince } from '../scoreboard/service.js';
import type { EntrantRow, Standings } from '../scoreboard/standings.js';
import { jsonArrayOf } from './batches.js';
import { isScored } from './configuration.js';
import { absoluteTime, contestTime, idOf, relativeMinutes } from './format.js';
import { type ApiObject, type Reader, showTo } from './item.js';
import type { KeptContest } from './kept-contest.js';

const ROWS_PER_BATCH = 20;

/** The specification orders teams of the same rank by this. */
const collator = new Intl.Collator('en-US');

/** By problem: the minute of the last attempt that raised the best score of the problem, or of one of its subtasks. */
const improvementsOf = (attempts: readonly Attempt[]): Map<string, number> => {
  const best = new Map<string, number>();
  const minutes = new Map<string, number>();
  for (const { problem, minute, score, subtasks = [] } of attempts) {
    for (const [part, points] of [['', score ?? 0] as const, ...subtasks]) {
      const key = `${problem}/${part}`;
      if (points > (best.get(key) ?? 0)) {
        best.set(key, points);
        minutes.set(problem, minute);
      }
    }
  }
  return minutes;
};

/** The text of the scoreboard, in pieces. For a contestant, `standings` must be the public ones. */
export async function* scoreboardText(
  contest: Contest,
  standings: Standings,
  kept: KeptContest,
  reader: Reader,
): AsyncGenerator<string> {
  const hasScores = isScored(contest);
  const frozenSince = reader.isOrganiser ? undefined : hiddenSince(contest);
  // A problem that the reader may not see has no cell, and still counts in the totals.
  const columns = standings.problems
    .map((problem, index) => ({ problem, index, id: idOf(problem) }))
    .filter(({ id }) => showTo(reader, kept.log.find('problems', id)) !== undefined);

  const showRow = ({ row, rank }: { row: EntrantRow; rank: number }): ApiObject => {
    const { entrant, cells } = row;
    const submissions = hasScores ? kept.submissionsOf(entrant.memberIds) : [];
    const improvements = improvementsOf(attemptsOf(contest, entrant.name, submissions, frozenSince));
    const minutes = cells.map(({ score, solvedAt }, index) => {
      const improvedAt = score > 0 ? (improvements.get(itemAt(standings.problems, index)) ?? 0) : null;
      return hasScores ? improvedAt : solvedAt;
    });
    const last = Math.max(...minutes.map((minute) => minute ?? -1));
    return {
      rank,
      team_id: entrant.id,
      score: {
        ...(hasScores ? { score: row.score } : { num_solved: row.solved, total_time: relativeMinutes(row.penalty) }),
        time: last < 0 ? null : relativeMinutes(last),
      },
      problems: columns.map(({ id, index }) => {
        const { tries, pending, score } = itemAt(cells, index);
        const minute = minutes[index] ?? null;
        return {
          problem_id: id,
          num_judged: tries,
          num_pending: pending,
          solved: hasScores ? undefined : minute !== null,
          score: hasScores ? Math.max(0, score) : undefined,
          time: minute === null ? undefined : relativeMinutes(minute),
        };
      }),
    };
  };

  const now = Date.now();
  const head = {
    time: absoluteTime(now),
    contest_time: contestTime(now, contest.schedule?.start),
    state: showTo(reader, kept.log.find('state')),
  };
  const ranked = standings.rows
    .map((row) => ({ row, rank: standings.rankOf(row) }))
    .sort((a, b) => a.rank - b.rank || collator.compare(a.row.name, b.row.name));
  yield `${JSON.stringify(head).slice(0, -1)},"rows":`;
  yield* jsonArrayOf(ranked, showRow, ROWS_PER_BATCH);
  yield '}';
}
