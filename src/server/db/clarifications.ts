import { EventEmitter } from 'node:events';
import type { Connection } from './connection.js';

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

/** Emits `change` with each clarification that is added or answered, once that is on the disk. */
export class ClarificationStore extends EventEmitter<{ change: [Clarification] }> {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    super();
    this.#connection = connection;
  }

  /** The newest first. */
  async all(contest: string): Promise<Clarification[]> {
    const query = selectRows(this.#connection).where('contest_id', '=', contest);
    const rows = await query.orderBy('clarifications.id', 'desc').execute();
    return rows.map((row) => ({ ...row, isPublic: row.isPublic === 1 }));
  }
}
