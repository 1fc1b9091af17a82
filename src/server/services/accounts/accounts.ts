import type { User, UserStore } from '../../db/users.js';
import type { Core } from '../core.js';
import { keyOfName } from './names.js';
import { hashToken, matchesPassword, newToken } from './secrets.js';

export const SESSION_MS: number = 14 * 24 * 3_600_000;

/** Signs users in and out, and finds whose an API token or a session is. */
export class AccountService {
  readonly #store: UserStore;

  constructor({ db }: Core) {
    this.#store = db.users;
  }

  async count(): Promise<number> {
    return (await this.#store.all()).length;
  }

  findByToken(token: string): Promise<User | undefined> {
    return this.#store.findByTokenHash(hashToken(token));
  }

  findBySession(session: string): Promise<User | undefined> {
    return this.#store.findBySessionHash(hashToken(session));
  }

  /** Resolves to a new session's secret, if the password is right. */
  async signIn(name: string, password: string): Promise<string | undefined> {
    const credentials = await this.#store.findCredentials(keyOfName(name));
    const isRight = await matchesPassword(password, credentials?.passwordHash);
    if (credentials === undefined || !isRight) {
      return undefined;
    }
    const session = newToken();
    const isAdded = await this.#store.addSession(credentials, hashToken(session), Date.now() + SESSION_MS);
    return isAdded ? session : undefined;
  }

  signOut(session: string): Promise<void> {
    return this.#store.deleteSession(hashToken(session));
  }
}
