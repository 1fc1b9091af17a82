import { printableLine, shorten } from '../../support/text.js';
import { type Connection, write } from './connection.js';
import type { User } from './users.js';

const MAX_ACTION_LENGTH = 2000;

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
}
