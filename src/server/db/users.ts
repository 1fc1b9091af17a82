import { type Connection, write } from './connection.js';
import type { Role } from './enums.js';

export interface User {
  id: number;
  name: string;
  role: Role;
}

interface Credentials {
  id: number;
  passwordHash: string;
}

interface UserChanges {
  role: Role;
  passwordHash: string;
  tokenHash: string;
}

/** The queries that can be made inside `UserStore.edit`. */
export interface UserEditor {
  findByNameKey(nameKey: string): Promise<User | undefined>;
  add(user: UserChanges & { name: string; nameKey: string }): Promise<void>;
  /** Also ends the user's sessions. */
  reset(id: number, changes: UserChanges): Promise<void>;
}

const selectUsers = (connection: Connection) => connection.selectFrom('users').select(['id', 'name', 'role']);

const editorOf = (transaction: Connection): UserEditor => ({
  findByNameKey: (nameKey) => selectUsers(transaction).where('name_key', '=', nameKey).executeTakeFirst(),
  add: async ({ name, nameKey, role, passwordHash, tokenHash }) => {
    await transaction
      .insertInto('users')
      .values({ name, name_key: nameKey, role, password_hash: passwordHash, token_hash: tokenHash })
      .execute();
  },
  reset: async (id, { role, passwordHash, tokenHash }) => {
    await transaction
      .updateTable('users')
      .set({ role, password_hash: passwordHash, token_hash: tokenHash })
      .where('id', '=', id)
      .execute();
    await transaction.deleteFrom('sessions').where('user_id', '=', id).execute();
  },
});

/** Users and their sessions. */
export class UserStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  all(): Promise<User[]> {
    return selectUsers(this.#connection).orderBy('name_key').execute();
  }

  findByTokenHash(hash: string): Promise<User | undefined> {
    return selectUsers(this.#connection).where('token_hash', '=', hash).executeTakeFirst();
  }

  findBySessionHash(hash: string): Promise<User | undefined> {
    return selectUsers(this.#connection)
      .innerJoin('sessions', 'user_id', 'id')
      .where('hash', '=', hash)
      .where('expires_at', '>', Date.now())
      .executeTakeFirst();
  }

  findCredentials(nameKey: string): Promise<Credentials | undefined> {
    return this.#connection
      .selectFrom('users')
      .select(['id', 'password_hash as passwordHash'])
      .where('name_key', '=', nameKey)
      .executeTakeFirst();
  }

  /** Stores all of the changes that `work` makes, or none if it throws. */
  edit<Result>(work: (editor: UserEditor) => Promise<Result>): Promise<Result> {
    return write(this.#connection, (transaction) => work(editorOf(transaction)));
  }

  /** Resolves to false, and adds no session, if the password was reset after `credentials` were read. */
  addSession(credentials: Credentials, hash: string, expiresAt: number): Promise<boolean> {
    return write(this.#connection, async (transaction) => {
      await transaction.deleteFrom('sessions').where('expires_at', '<=', Date.now()).execute();
      const user = await selectUsers(transaction)
        .where('id', '=', credentials.id)
        .where('password_hash', '=', credentials.passwordHash)
        .executeTakeFirst();
      if (user === undefined) {
        return false;
      }
      await transaction.insertInto('sessions').values({ hash, user_id: user.id, expires_at: expiresAt }).execute();
      return true;
    });
  }

  async deleteSession(hash: string): Promise<void> {
    await write(this.#connection, (transaction) =>
      transaction.deleteFrom('sessions').where('hash', '=', hash).execute(),
    );
  }
}
