import { EventEmitter } from 'node:events';
import { sql } from 'kysely';
import { type Connection, write } from './connection.js';
import { type Page, type PageRequest, pageOf } from './paging.js';

/** A question and its answer. An announcement is a public answer with no question and no asker. */
export interface Clarification {
  id: number;
  contest: string;
  problem: string | null;
  askerId: number | null;
  asker: string | null;
  question: string | null;
  createdAt: number;
  answer: string | null;
  answeredAt: number | null;
  isPublic: boolean;
}

export interface ClarificationFilter {
  contest: string;
  /** Only what is public or was asked by one of `teamIds`, and is general or about one of `problems`. */
  reader?: { teamIds: readonly number[]; problems: readonly string[] } | undefined;
  isAnswered?: boolean;
  answeredAfter?: number;
  /** Makes `answeredAfter` hold only for those that are about no problem. */
  withAllAboutProblems?: boolean;
}

type NewClarification = Pick<Clarification, 'contest' | 'problem' | 'askerId' | 'question' | 'answer'>;

const selectRows = (connection: Connection) =>
  connection
    .selectFrom('clarifications')
    .leftJoin('users', 'users.id', 'asker_id')
    .select([
      'clarifications.id',
      'contest_id as contest',
      'problem',
      'asker_id as askerId',
      'name as asker',
      'question',
      'created_at as createdAt',
      'answer',
      'answered_at as answeredAt',
      'is_public as isPublic',
    ]);

const selectMatching = (
  connection: Connection,
  { contest, reader, isAnswered, answeredAfter, withAllAboutProblems }: ClarificationFilter,
) =>
  selectRows(connection).where((where) =>
    where.and([
      where('contest_id', '=', contest),
      ...(isAnswered === undefined ? [] : [where('answered_at', isAnswered ? 'is not' : 'is', null)]),
      ...(answeredAfter === undefined
        ? []
        : [
            where('answered_at', '>', answeredAfter).or(
              withAllAboutProblems ? where('problem', 'is not', null) : where.lit(false),
            ),
          ]),
      ...(reader === undefined
        ? []
        : [
            where('is_public', '=', 1).or('asker_id', 'in', reader.teamIds),
            where('problem', 'is', null).or('problem', 'in', reader.problems),
          ]),
    ]),
  );

const parseRow = (row: Omit<Clarification, 'isPublic'> & { isPublic: number }): Clarification => ({
  ...row,
  isPublic: row.isPublic === 1,
});

/** Emits `change` with each clarification that is added or answered, once that is on the disk. */
export class ClarificationStore extends EventEmitter<{ change: [Clarification] }> {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    super();
    this.#connection = connection;
  }

  /** The newest first. */
  async all(contest: string): Promise<Clarification[]> {
    const rows = await selectMatching(this.#connection, { contest }).orderBy('clarifications.id', 'desc').execute();
    return rows.map(parseRow);
  }

  /** By the time of the answer, or else of the question. */
  async list(filter: ClarificationFilter, order: 'asc' | 'desc', request: PageRequest): Promise<Page<Clarification>> {
    const query = selectMatching(this.#connection, filter)
      .orderBy(sql`coalesce(answered_at, created_at)`, order)
      .orderBy('clarifications.id', order);
    const page = await pageOf(query, request);
    return { ...page, rows: page.rows.map(parseRow) };
  }

  async find(id: number): Promise<Clarification | undefined> {
    const row = await selectRows(this.#connection).where('clarifications.id', '=', id).executeTakeFirst();
    return row && parseRow(row);
  }

  /** Those that wait for an answer, and those asked after `since`. */
  async recentQuestions(contest: string, askerId: number, since: number): Promise<Clarification[]> {
    const rows = await selectMatching(this.#connection, { contest })
      .where('asker_id', '=', askerId)
      .where((where) => where('answered_at', 'is', null).or('created_at', '>', since))
      .execute();
    return rows.map(parseRow);
  }

  /** By contest, for those that have any. */
  async countUnanswered(): Promise<Map<string, number>> {
    const rows = await this.#connection
      .selectFrom('clarifications')
      .select(({ fn }) => ['contest_id', fn.countAll<number>().as('count')])
      .where('answered_at', 'is', null)
      .groupBy('contest_id')
      .execute();
    return new Map(rows.map((row) => [row.contest_id, row.count]));
  }

  add({ contest, problem, askerId, question, answer }: NewClarification): Promise<Clarification> {
    const now = Date.now();
    return this.#change((transaction) =>
      transaction
        .insertInto('clarifications')
        .values({
          contest_id: contest,
          problem,
          asker_id: askerId,
          question,
          created_at: now,
          answer,
          answered_at: answer === null ? null : now,
          is_public: askerId === null ? 1 : 0,
        })
        .returning('id')
        .executeTakeFirstOrThrow(),
    );
  }

  answer(id: number, answer: string, isPublic: boolean): Promise<Clarification> {
    return this.#change((transaction) =>
      transaction
        .updateTable('clarifications')
        .set({ answer, answered_at: Date.now(), is_public: isPublic ? 1 : 0 })
        .where('id', '=', id)
        .returning('id')
        .executeTakeFirstOrThrow(),
    );
  }

  /** The time of the latest answer that the user has been shown, or 0. */
  async readAt(contest: string, userId: number): Promise<number> {
    const row = await this.#connection
      .selectFrom('clarification_reads')
      .select('read_at')
      .where('contest_id', '=', contest)
      .where('user_id', '=', userId)
      .executeTakeFirst();
    return row?.read_at ?? 0;
  }

  async setReadAt(contest: string, userId: number, time: number): Promise<void> {
    const row = { contest_id: contest, user_id: userId, read_at: time };
    await write(this.#connection, (transaction) =>
      transaction.replaceInto('clarification_reads').values(row).execute(),
    );
  }

  async #change(work: (transaction: Connection) => Promise<{ id: number }>): Promise<Clarification> {
    const row = await write(this.#connection, async (transaction) => {
      const { id } = await work(transaction);
      return selectRows(transaction).where('clarifications.id', '=', id).executeTakeFirstOrThrow();
    });
    const clarification = parseRow(row);
    this.emit('change', clarification);
    return clarification;
  }
}
