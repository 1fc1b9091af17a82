import { type SqlBool, sql } from 'kysely';
import { printableLine, shorten } from '../../support/text.js';
import { type Connection, write } from './connection.js';
import { type Page, type PageRequest, pageOf } from './paging.js';
import type { User } from './users.js';

const MAX_ACTION_LENGTH = 2000;

export interface LogEntry {
  createdAt: number;
  organiser: string;
  action: string;
}

export interface LogFilter {
  organiserId: number | undefined;
  /** A part of the action. SQLite ignores the case of ASCII letters only. */
  search: string;
}

/** The log of what organisers did. Nothing is ever removed from it. */
export class AuditStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** `action` is in the past tense, as in "Revealed the results of spring-cup". It must hold no password or token. */
  async record(user: User, action: string): Promise<void> {
    const row = { created_at: Date.now(), user_id: user.id, action: shorten(printableLine(action), MAX_ACTION_LENGTH) };
    await write(this.#connection, (transaction) => transaction.insertInto('audit_log').values(row).execute());
  }

  /** The latest first. */
  list({ organiserId, search }: LogFilter, page: PageRequest): Promise<Page<LogEntry>> {
    const query = this.#connection
      .selectFrom('audit_log')
      .innerJoin('users', 'users.id', 'user_id')
      .select(['created_at as createdAt', 'name as organiser', 'action'])
      .where(sql<SqlBool>`instr(lower(action), lower(${search})) > 0`)
      .orderBy('audit_log.id', 'desc');
    return pageOf(organiserId === undefined ? query : query.where('user_id', '=', organiserId), page);
  }

  /** Everyone who is in the log, whatever their role is now. */
  organisers(): Promise<Pick<User, 'id' | 'name'>[]> {
    return this.#connection
      .selectFrom('users')
      .select(['id', 'name'])
      .where('id', 'in', ({ selectFrom }) => selectFrom('audit_log').select('user_id'))
      .orderBy('name_key')
      .execute();
  }
}
