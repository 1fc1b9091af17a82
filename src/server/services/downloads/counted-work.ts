import { setImmediate } from 'node:timers/promises';
import { AssizeError } from '../../../support/errors.js';
import { inBatches } from '../../../support/in-batches.js';
import { itemAt } from '../../../support/required.js';
import type { Contest } from '../../db/contests.js';
import type { ReadOnlyDatabase } from '../../db/read-only.js';
import type { SubmissionRow, SubmissionWithContents } from '../../db/submissions.js';
import type { User } from '../../db/users.js';
import { counts } from '../scoreboard/contest-scoreboard.js';
import { entrantsOf } from '../scoreboard/entrants.js';

export interface CountedSubmission extends SubmissionRow {
  /** The name of its author's row on the scoreboard. */
  contestant: string;
}

/** The submissions that a contest's scoreboard is made from, the oldest first. */
export interface CountedWork {
  contest: Contest;
  users: readonly User[];
  submissions: CountedSubmission[];
}

export const readCountedWork = async (
  db: ReadOnlyDatabase,
  contestId: string,
  problems: readonly { id: string }[],
): Promise<CountedWork> => {
  const contest = await db.contests.find(contestId);
  if (contest === undefined) {
    throw new AssizeError('usage', `The contest ${contestId} has been deleted.`);
  }
  const users = await db.users.all();
  const names = new Map(entrantsOf(contest, users).flatMap(({ name, memberIds }) => memberIds.map((id) => [id, name])));
  const ids = new Set(problems.map(({ id }) => id));
  const submissions = (await db.submissions.all({ contest: contestId })).flatMap((row) => {
    const contestant = names.get(row.userId);
    return contestant !== undefined && ids.has(row.problem) && counts(contest, row)
      ? Object.assign(row, { contestant })
      : [];
  });
  return { contest, users, submissions };
};

/** Small, since a source may have 1 MiB. */
const BATCH_SIZE = 50;

/** Each of `submissions` in turn, with its source and its result. */
export async function* withContents(
  db: ReadOnlyDatabase,
  submissions: readonly CountedSubmission[],
): AsyncGenerator<CountedSubmission & SubmissionWithContents> {
  for (const batch of inBatches(submissions, BATCH_SIZE)) {
    const found = await db.submissions.withContents(batch.map(({ id }) => id));
    yield* batch.map((row, at) => ({ ...row, ...itemAt(found, at) }));
    // The driver frees a query's rows only between two turns of the event loop.
    await setImmediate();
  }
}
