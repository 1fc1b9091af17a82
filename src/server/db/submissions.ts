import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { type Expression, type ExpressionBuilder, type SqlBool, sql } from 'kysely';
import type { JudgeResult, Verdict } from '../../model/result.js';
import { subtasksOf } from '../../scoreboard/subtasks.js';
import { inBatches } from '../../support/in-batches.js';
import { itemAt } from '../../support/required.js';
import { type Connection, write } from './connection.js';
import { damageError } from './damage.js';
import type { Role, SubmissionStatus } from './enums.js';
import type { Tables } from './schema.js';

export interface SubmissionRow {
  id: number;
  userId: number;
  user: string;
  role: Role;
  /** Null for an organiser's try at a problem outside any contest. */
  contest: string | null;
  problem: string;
  filename: string;
  language: string;
  createdAt: number;
  status: SubmissionStatus;
  /** How many results it has had. The fields below are those of the last, even while a rejudge waits. */
  judgements: number;
  judgedAt: number | null;
  problemVersion: number | null;
  verdict: Verdict | null;
  score: number | null;
  /** The result's `subtasksOf`, as JSON. */
  groupScores: string | null;
}

export interface SubmissionWithSource extends SubmissionRow {
  source: string;
  /** The bytes of an uploaded file, if they are not `source` in UTF-8. */
  sourceBase64: string | null;
}

export interface SubmissionWithContents extends Omit<SubmissionWithSource, 'sourceBase64'> {
  result: JudgeResult | null;
}

export type NewSubmission = Pick<
  SubmissionWithSource,
  'userId' | 'contest' | 'problem' | 'filename' | 'language' | 'createdAt' | 'source' | 'sourceBase64'
> & { requestKey?: string | undefined };

/** A result, and the version of the problem that it was judged on. */
export interface Judgement {
  result: JudgeResult;
  problemVersion: number | null;
}

export interface SubmissionFilter {
  userIds?: readonly number[] | undefined;
  contest?: string | undefined;
  problem?: string | undefined;
  statuses?: readonly SubmissionStatus[] | undefined;
  verdict?: Verdict | undefined;
  /** Only ids below this one. */
  before?: number | undefined;
}

/** How many rows one query of a long read takes. The server answers other requests between two of them. */
const BATCH_SIZE = 500;

const selectRows = (connection: Connection) =>
  connection
    .selectFrom('submissions')
    .innerJoin('users', 'users.id', 'user_id')
    .select([
      'submissions.id',
      'user_id as userId',
      'name as user',
      'role',
      'contest_id as contest',
      'problem',
      'filename',
      'language',
      'created_at as createdAt',
      'status',
      'judgements',
      'judged_at as judgedAt',
      'problem_version as problemVersion',
      'verdict',
      'score',
      'group_scores as groupScores',
    ]);

const matching = ({ userIds, contest, problem, statuses, verdict, before }: SubmissionFilter) => {
  // SQLite would prefer the index of a whole contest or problem to that of a few users. A unary plus hides an index.
  const column = (name: string): Expression<string> => (userIds === undefined ? sql.ref(name) : sql`+${sql.ref(name)}`);
  return (where: ExpressionBuilder<Tables, 'submissions'>): Expression<SqlBool> =>
    where.and([
      ...(userIds === undefined ? [] : [where('user_id', 'in', userIds)]),
      ...(contest === undefined ? [] : [where(column('contest_id'), '=', contest)]),
      ...(problem === undefined ? [] : [where(column('problem'), '=', problem)]),
      ...(statuses === undefined ? [] : [where(column('status'), 'in', statuses)]),
      ...(verdict === undefined ? [] : [where('verdict', '=', verdict)]),
      ...(before === undefined ? [] : [where('submissions.id', '<', before)]),
    ]);
};

const selectWithSource = (connection: Connection) =>
  selectRows(connection)
    .innerJoin('contents', 'submission_id', 'submissions.id')
    .select(['source', 'source_base64 as sourceBase64']);

/** Without the uploaded bytes, which may be a large zip of answers. */
const selectWithContents = (connection: Connection) =>
  selectRows(connection).innerJoin('contents', 'submission_id', 'submissions.id').select(['source', 'result']);

const parseOrUndefined = (json: string): unknown => {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
};

const parseSource = ({ id, source }: Pick<SubmissionWithSource, 'id' | 'source'>): string => {
  const text = parseOrUndefined(source);
  if (typeof text !== 'string') {
    throw damageError(`the source of submission ${id} cannot be read`);
  }
  return text;
};

const parseResult = (id: number, json: string): JudgeResult => {
  const result = parseOrUndefined(json) as JudgeResult | null | undefined;
  if (!Array.isArray(result?.tests)) {
    throw damageError(`the result of submission ${id} cannot be read`, 'Rejudge its problem.');
  }
  return result;
};

const parseContents = (row: SubmissionRow & { source: string; result: string | null }): SubmissionWithContents => ({
  ...row,
  source: parseSource(row),
  result: row.result === null ? null : parseResult(row.id, row.result),
});

const writeJudgement = async (
  transaction: Connection,
  id: number,
  { result, problemVersion }: Judgement,
): Promise<void> => {
  await transaction
    .updateTable('submissions')
    .where('id', '=', id)
    .set((expression) => ({
      judgements: expression('judgements', '+', 1),
      judged_at: Date.now(),
      problem_version: problemVersion,
      verdict: result.verdict,
      score: result.score,
      group_scores: JSON.stringify(subtasksOf(result)),
    }))
    .execute();
  await transaction
    .updateTable('contents')
    .set({ result: JSON.stringify(result) })
    .where('submission_id', '=', id)
    .execute();
};

/** Emits `change` with the new row of each submission that is added or changed, once that is on the disk. */
export class SubmissionStore extends EventEmitter<{ change: [SubmissionRow] }> {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    super();
    this.#connection = connection;
  }

  /** Every write to a submission goes through here. `work` resolves to the ids of those that it changed. */
  async change(work: (transaction: Connection) => Promise<readonly number[]>): Promise<SubmissionRow[]> {
    const rows = await write(this.#connection, async (transaction) => {
      const ids = await work(transaction);
      const changed: SubmissionRow[] = [];
      for (const batch of inBatches(ids, BATCH_SIZE)) {
        changed.push(...(await selectRows(transaction).where('submissions.id', 'in', batch).execute()));
      }
      return changed;
    });
    for (const row of rows) {
      this.emit('change', row);
    }
    return rows;
  }

  /** Resolves to the new id. */
  async add(submission: NewSubmission): Promise<number> {
    const { userId, contest, problem, filename, language, createdAt, source, sourceBase64, requestKey } = submission;
    const rows = await this.change(async (transaction) => {
      const { id } = await transaction
        .insertInto('submissions')
        .values({
          user_id: userId,
          contest_id: contest,
          problem,
          filename,
          language,
          created_at: createdAt,
          request_key: requestKey,
        })
        .returning('id')
        .executeTakeFirstOrThrow();
      await transaction
        .insertInto('contents')
        .values({ submission_id: id, source: JSON.stringify(source), source_base64: sourceBase64 })
        .execute();
      return [id];
    });
    return itemAt(rows, 0).id;
  }

  async find(id: number): Promise<SubmissionWithContents | undefined> {
    const row = await selectWithContents(this.#connection).where('submissions.id', '=', id).executeTakeFirst();
    return row && parseContents(row);
  }

  findRow(id: number): Promise<SubmissionRow | undefined> {
    return selectRows(this.#connection).where('submissions.id', '=', id).executeTakeFirst();
  }

  findByRequestKey(userId: number, key: string): Promise<SubmissionRow | undefined> {
    return selectRows(this.#connection).where('user_id', '=', userId).where('request_key', '=', key).executeTakeFirst();
  }

  /** Leaves the old result unread, so that a damaged one can be replaced. */
  async findWithSource(id: number): Promise<SubmissionWithSource | undefined> {
    const row = await selectWithSource(this.#connection).where('submissions.id', '=', id).executeTakeFirst();
    return row && { ...row, source: parseSource(row) };
  }

  /** The newest first. */
  list(filter: SubmissionFilter, limit: number): Promise<SubmissionRow[]> {
    const query = selectRows(this.#connection).where(matching(filter));
    return query.orderBy('submissions.id', 'desc').limit(limit).execute();
  }

  async count(filter: SubmissionFilter): Promise<number> {
    const { count } = await this.#connection
      .selectFrom('submissions')
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .where(matching(filter))
      .executeTakeFirstOrThrow();
    return count;
  }

  /** The oldest first, a few at a time. A row that changes meanwhile is read either as it was or as it is. */
  async *read(filter: SubmissionFilter): AsyncGenerator<SubmissionRow[]> {
    const query = selectRows(this.#connection).where(matching(filter)).orderBy('submissions.id').limit(BATCH_SIZE);
    let rows = await query.execute();
    while (rows.length > 0) {
      const { id } = itemAt(rows, rows.length - 1);
      yield rows;
      await setImmediate();
      rows = await query.where('submissions.id', '>', id).execute();
    }
  }

  /** The oldest first. */
  async all(filter: SubmissionFilter): Promise<SubmissionRow[]> {
    const all: SubmissionRow[] = [];
    for await (const rows of this.read(filter)) {
      all.push(...rows);
    }
    return all;
  }

  /** The oldest first. SQLite takes no more than a few thousand ids. */
  async withContents(ids: readonly number[]): Promise<SubmissionWithContents[]> {
    const rows = await selectWithContents(this.#connection)
      .where('submissions.id', 'in', ids)
      .orderBy('submissions.id')
      .execute();
    return rows.map(parseContents);
  }

  async setStatus(ids: readonly number[], status: 'queued' | 'running'): Promise<void> {
    await this.change(async (transaction) => {
      // SQLite limits the number of parameters.
      for (const batch of inBatches(ids, BATCH_SIZE)) {
        await transaction.updateTable('submissions').set({ status }).where('id', 'in', batch).execute();
      }
      return ids;
    });
  }

  /** If a rejudge was asked for while the submission was being judged, it stays queued. */
  async saveJudgement(id: number, judgement: Judgement): Promise<void> {
    await this.change(async (transaction) => {
      await writeJudgement(transaction, id, judgement);
      const update = transaction.updateTable('submissions').set({ status: 'done' });
      await update.where('id', '=', id).where('status', '=', 'running').execute();
      return [id];
    });
  }
}
