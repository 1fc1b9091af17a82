import { createHmac, randomBytes } from 'node:crypto';
import type { PageRequest } from '../../db/paging.js';
import type { Credentials, User, UserFilter, UserStore } from '../../db/users.js';
import type { Core } from '../core.js';
import { ServiceError } from '../service-error.js';
import { ExpiringMap } from './expiring-map.js';
import { GuessLimit } from './guess-limit.js';
import { keyOfName } from './names.js';
import { hashPassword, hashToken, isUsablePassword, matchesPassword, newToken, PASSWORD_LENGTHS } from './secrets.js';

export const SESSION_MS: number = 14 * 24 * 3_600_000;
const REMEMBER_PASSWORD_MS = 5 * 60_000;

export interface Attempt {
  name: string;
  password: string;
  /** The client's network address. */
  address: string;
}

const wrongPassword = (): ServiceError => new ServiceError('forbidden', 'Your current password is wrong.');

/**
 * Signs users in and out, finds whose an API token or a session is, and changes a user's own secrets. Every method that
 * takes an Attempt shares one limit on guesses, and rejects with TooManyAttempts beyond it.
 */
export class AccountService {
  readonly #store: UserStore;
  readonly #guesses: GuessLimit;
  /** By user: a keyed digest of the password that was last found right, so that scrypt need not run again. */
  readonly #rightPasswords = new ExpiringMap<number, string>(REMEMBER_PASSWORD_MS);
  readonly #digestKey = randomBytes(32);

  constructor({ db, limits }: Core) {
    this.#store = db.users;
    this.#guesses = new GuessLimit(limits.signInsPerMinute);
  }

  list(filter: UserFilter, page: PageRequest): ReturnType<UserStore['list']> {
    return this.#store.list(filter, page);
  }

  idsOf(filter: UserFilter): Promise<number[]> {
    return this.#store.idsOf(filter);
  }

  count(): Promise<number> {
    return this.#store.count();
  }

  hasOrganiser(): Promise<boolean> {
    return this.#store.hasOrganiser();
  }

  findByToken(token: string): Promise<User | undefined> {
    return this.#store.findByTokenHash(hashToken(token));
  }

  findBySession(session: string): Promise<User | undefined> {
    return this.#store.findBySessionHash(hashToken(session));
  }

  /** For HTTP Basic, where every request has the name, and the password or the API token as its password. */
  async findByPasswordOrToken(attempt: Attempt): Promise<User | undefined> {
    const owner = await this.findByToken(attempt.password);
    if (owner !== undefined && keyOfName(owner.name) === keyOfName(attempt.name)) {
      return owner;
    }
    const user = await this.#check(attempt);
    return user === undefined || user.disabled ? undefined : { id: user.id, name: user.name, role: user.role };
  }

  /** Resolves to a new session's secret, if the password is right. */
  async signIn(attempt: Attempt): Promise<string | undefined> {
    const credentials = await this.#check(attempt);
    if (credentials === undefined) {
      return undefined;
    }
    if (credentials.disabled) {
      throw new ServiceError('forbidden', 'This account is disabled. Ask an organiser.');
    }
    const session = newToken();
    const isAdded = await this.#store.addSession(credentials, hashToken(session), Date.now() + SESSION_MS);
    return isAdded ? session : undefined;
  }

  signOut(session: string): Promise<void> {
    return this.#store.deleteSession(hashToken(session));
  }

  /** Ends the user's sessions other than `session`. */
  async changePassword(attempt: Attempt, password: string, session: string): Promise<void> {
    if (!isUsablePassword(password)) {
      throw new ServiceError('invalid', `The new password needs ${PASSWORD_LENGTHS}.`);
    }
    // The new hash is made in the attempt's turn too, so that one user cannot fill the queue of hashes.
    const isChanged = await this.#ifRight(attempt, async (credentials) =>
      this.#store.setPassword(credentials, await hashPassword(password), hashToken(session)),
    );
    if (!isChanged) {
      throw wrongPassword();
    }
  }

  /** Resolves to a token that takes the place of the old one. */
  async replaceToken(attempt: Attempt): Promise<string> {
    const token = newToken();
    if (!(await this.#ifRight(attempt, (credentials) => this.#store.setToken(credentials, hashToken(token))))) {
      throw wrongPassword();
    }
    return token;
  }

  #check(attempt: Attempt): Promise<Credentials | undefined> {
    return this.#ifRight(attempt, async (credentials) => credentials);
  }

  #ifRight<Result>(
    { name, password, address }: Attempt,
    work: (credentials: Credentials) => Promise<Result>,
  ): Promise<Result | undefined> {
    const nameKey = keyOfName(name);
    return this.#guesses.attempt(address, nameKey, async () => {
      const credentials = await this.#store.findCredentials(nameKey);
      const isRight = await this.#matches(password, credentials);
      return isRight && credentials !== undefined ? work(credentials) : undefined;
    });
  }

  async #matches(password: string, credentials: Credentials | undefined): Promise<boolean> {
    if (credentials === undefined) {
      return matchesPassword(password, undefined);
    }
    const { id, passwordHash } = credentials;
    // With the stored hash in it, the digest no longer matches once any process has changed the password.
    const digest = createHmac('sha256', this.#digestKey).update(`${passwordHash} ${password}`).digest('hex');
    if (this.#rightPasswords.get(id) === digest) {
      return true;
    }
    const isRight = await matchesPassword(password, passwordHash);
    if (isRight) {
      this.#rightPasswords.set(id, digest);
    }
    return isRight;
  }
}
