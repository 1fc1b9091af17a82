import { type ExpressionBuilder, sql } from 'kysely';
import type { JudgeResult, Verdict } from '../../model/result.js';
import { subtasksOf } from '../../scoreboard/subtasks.js';
import { type Connection, write } from './connection.js';
import { type Page, type PageRequest, pageOf } from './paging.js';
import type { Tables } from './schema.js';

/** A problem's submissions, judged again without changing their results until it is applied. */
export interface Rejudge {
  id: number;
  problem: string;
  version: number;
  /** Null for all submissions to the problem. */
  contest: string | null;
  createdAt: number;
}

export interface RejudgeCounts {
  total: number;
  judged: number;
  /** Those whose verdict or score applying would change. */
  changed: number;
  /** Those that the judge failed on. They keep the results that they have. */
  failed: number;
}

export interface RejudgedSubmission {
  id: number;
  user: string;
  contest: string | null;
  oldVerdict: Verdict | null;
  oldScore: number | null;
  verdict: Verdict | null;
  score: number | null;
  message: string;
}

const COLUMNS = ['id', 'problem', 'version', 'contest_id as contest', 'created_at as createdAt'] as const;

const selectResults = (connection: Connection, { id }: Rejudge) =>
  connection
    .selectFrom('rejudge_results')
    .innerJoin('submissions', 'submissions.id', 'submission_id')
    .where('rejudge_id', '=', id);

type Where = ExpressionBuilder<Tables, 'rejudge_results' | 'submissions'>;

const hasFailed = (where: Where) => where('rejudge_results.verdict', '=', 'JE');

/**
 * A submission that the queue has judged on the same version since the rejudge began keeps that result, unless it is
 * a JE. So does one that is in the queue, and is about to get a newer one.
 */
const isApplicable = (where: Where, { version, createdAt }: Rejudge) =>
  where.and([
    where('rejudge_results.verdict', '!=', 'JE'),
    where('status', '=', 'done'),
    where.or([
      where('problem_version', 'is not', version),
      where('judged_at', '<', createdAt),
      where('submissions.verdict', '=', 'JE'),
    ]),
  ]);

const isChanged = (where: Where, rejudge: Rejudge) =>
  where.and([
    isApplicable(where, rejudge),
    where.or([
      where('rejudge_results.verdict', 'is not', where.ref('submissions.verdict')),
      where('rejudge_results.score', 'is not', where.ref('submissions.score')),
    ]),
  ]);

export class RejudgeStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  all(): Promise<Rejudge[]> {
    return this.#connection.selectFrom('rejudges').select(COLUMNS).execute();
  }

  find(problem: string): Promise<Rejudge | undefined> {
    return this.#connection.selectFrom('rejudges').select(COLUMNS).where('problem', '=', problem).executeTakeFirst();
  }

  /** Takes in the submissions that there are now. Resolves to undefined if the problem has a rejudge already. */
  add({ problem, version, contest }: Pick<Rejudge, 'problem' | 'version' | 'contest'>): Promise<Rejudge | undefined> {
    return write(this.#connection, async (transaction) => {
      const rejudge = await transaction
        .insertInto('rejudges')
        .orIgnore()
        .values({ problem, version, contest_id: contest, created_at: Date.now() })
        .returning(COLUMNS)
        .executeTakeFirst();
      if (rejudge !== undefined) {
        const all = transaction
          .selectFrom('submissions')
          .select([sql.val(rejudge.id).as('rejudge_id'), 'id'])
          .where('problem', '=', problem);
        await transaction
          .insertInto('rejudge_results')
          .columns(['rejudge_id', 'submission_id'])
          .expression(contest === null ? all : all.where('contest_id', '=', contest))
          .execute();
      }
      return rejudge;
    });
  }

  /** The ids of the submissions that have yet to be judged, the oldest first. */
  async waiting(rejudge: Rejudge): Promise<number[]> {
    const query = selectResults(this.#connection, rejudge).where('rejudge_results.verdict', 'is', null);
    return (await query.select('id').orderBy('submission_id').execute()).map(({ id }) => id);
  }

  async saveResult({ id }: Rejudge, submissionId: number, result: JudgeResult): Promise<void> {
    await write(this.#connection, (transaction) =>
      transaction
        .updateTable('rejudge_results')
        .set({
          verdict: result.verdict,
          score: result.score,
          group_scores: JSON.stringify(subtasksOf(result)),
          result: JSON.stringify(result),
        })
        .where('rejudge_id', '=', id)
        .where('submission_id', '=', submissionId)
        .execute(),
    );
  }

  /** Makes those that the judge failed on wait again. */
  async resetFailed({ id }: Rejudge): Promise<void> {
    await write(this.#connection, (transaction) =>
      transaction
        .updateTable('rejudge_results')
        .set({ verdict: null, score: null, group_scores: null, result: null })
        .where('rejudge_id', '=', id)
        .where('verdict', '=', 'JE')
        .execute(),
    );
  }

  count(rejudge: Rejudge): Promise<RejudgeCounts> {
    return selectResults(this.#connection, rejudge)
      .select((where) => [
        where.fn.countAll<number>().as('total'),
        where.fn.count<number>('rejudge_results.verdict').as('judged'),
        where.fn.countAll<number>().filterWhere(isChanged(where, rejudge)).as('changed'),
        where.fn.countAll<number>().filterWhere(hasFailed(where)).as('failed'),
      ])
      .executeTakeFirstOrThrow();
  }

  /** Those that would change and those that the judge failed on, the oldest first. */
  differences(rejudge: Rejudge, page: PageRequest): Promise<Page<RejudgedSubmission>> {
    const query = selectResults(this.#connection, rejudge)
      .where((where) => where.or([isChanged(where, rejudge), hasFailed(where)]))
      .innerJoin('users', 'users.id', 'user_id')
      .select([
        'submissions.id',
        'name as user',
        'contest_id as contest',
        'submissions.verdict as oldVerdict',
        'submissions.score as oldScore',
        'rejudge_results.verdict',
        'rejudge_results.score',
        sql<string>`result ->> 'message'`.as('message'),
      ])
      .orderBy('submission_id');
    return pageOf(query, page);
  }

  async delete({ id }: Rejudge): Promise<void> {
    await write(this.#connection, (transaction) => transaction.deleteFrom('rejudges').where('id', '=', id).execute());
  }
}

/**
 * For a transaction that `SubmissionStore.change` has opened. It does for all the results what `writeJudgement` does for
 * one, without reading them, since the whole site waits. Resolves to the ids of the submissions that it wrote.
 */
export const applyRejudge = async (transaction: Connection, rejudge: Rejudge): Promise<number[]> => {
  const applicable = selectResults(transaction, rejudge).where((where) => isApplicable(where, rejudge));
  const ids = (await applicable.select('id').execute()).map(({ id }) => id);
  const idList = sql<number>`(SELECT value FROM json_each(${JSON.stringify(ids)}))`;
  await transaction
    .updateTable('submissions')
    .from('rejudge_results as new')
    .set(({ eb, ref }) => ({
      judgements: eb('judgements', '+', 1),
      judged_at: Date.now(),
      problem_version: rejudge.version,
      verdict: ref('new.verdict'),
      score: ref('new.score'),
      group_scores: ref('new.group_scores'),
    }))
    .where('rejudge_id', '=', rejudge.id)
    .whereRef('submission_id', '=', 'id')
    .where('id', 'in', idList)
    .execute();
  await transaction
    .updateTable('contents')
    .from('rejudge_results as new')
    .set(({ ref }) => ({ result: ref('new.result') }))
    .where('rejudge_id', '=', rejudge.id)
    .whereRef('new.submission_id', '=', 'contents.submission_id')
    .where('contents.submission_id', 'in', idList)
    .execute();
  await transaction.deleteFrom('rejudges').where('id', '=', rejudge.id).execute();
  return ids;
};
