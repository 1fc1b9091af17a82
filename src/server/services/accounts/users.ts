import type { Database } from '../../db/database.js';
import { hashToken, matchesPassword, newToken } from './secrets.js';

export type Role = 'contestant' | 'organiser';

export interface User {
  id: number;
  name: string;
  role: Role;
}

export const SESSION_MS: number = 14 * 24 * 3_600_000;

export const tidyName = (name: string): string => name.normalize('NFC').trim().replace(/\s+/g, ' ');

/** Two names with one key are one account. */
export const keyOfName = (name: string): string => tidyName(name).normalize('NFKC').toLowerCase();

export class Users {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  all(): User[] {
    return this.#db.all('SELECT id, name, role FROM users ORDER BY name_key');
  }

  byToken(token: string): User | undefined {
    return this.#db.one('SELECT id, name, role FROM users WHERE token_hash = ?', hashToken(token));
  }

  bySession(session: string): User | undefined {
    return this.#db.one(
      'SELECT id, name, role FROM sessions JOIN users ON id = user_id WHERE hash = ? AND expires_at > ?',
      hashToken(session),
      Date.now(),
    );
  }

  /** A new session's secret, if the password is right. */
  async signIn(name: string, password: string): Promise<string | undefined> {
    const row = this.#db.one<{ id: number; hash: string }>(
      'SELECT id, password_hash AS hash FROM users WHERE name_key = ?',
      keyOfName(name),
    );
    if (!(await matchesPassword(password, row?.hash))) {
      return undefined;
    }
    const session = newToken();
    const { changes } = this.#db.transaction(() => {
      this.#db.run('DELETE FROM sessions WHERE expires_at <= ?', Date.now());
      // The password may have been reset while it was being checked.
      return this.#db.run(
        'INSERT INTO sessions SELECT ?, id, ? FROM users WHERE id = ? AND password_hash = ?',
        hashToken(session),
        Date.now() + SESSION_MS,
        row!.id,
        row!.hash,
      );
    });
    return changes === 0 ? undefined : session;
  }

  signOut(session: string): void {
    this.#db.run('DELETE FROM sessions WHERE hash = ?', hashToken(session));
  }
}
