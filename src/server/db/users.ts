import { type SqlBool, sql } from 'kysely';
import { inBatches } from '../../support/in-batches.js';
import { type Connection, write } from './connection.js';
import type { Role } from './enums.js';
import { type Page, type PageRequest, pageOf } from './paging.js';

export interface User {
  id: number;
  name: string;
  role: Role;
}

export interface UserRow extends User {
  nameKey: string;
  disabled: 0 | 1;
}

export interface Credentials extends UserRow {
  passwordHash: string;
}

export interface UserFilter {
  /** A part of the name's key. */
  search: string;
  role?: Role | undefined;
  disabled?: boolean | undefined;
}

interface SavedUser {
  name: string;
  nameKey: string;
  role: Role;
  passwordHash: string;
  tokenHash: string;
}

/** SQLite takes 32,766 values in one statement. */
const ROWS_PER_INSERT = 1000;

const listOf = <Value>(values: readonly Value[]) =>
  sql<Value>`(select value from json_each(${JSON.stringify(values)}))`;

const selectUsers = (connection: Connection) => connection.selectFrom('users').select(['id', 'name', 'role']);

const selectEnabled = (connection: Connection) => selectUsers(connection).where('disabled', '=', 0);

const selectRows = (connection: Connection) =>
  selectUsers(connection).select(['name_key as nameKey', 'disabled']).orderBy('name_key');

const selectMatching = (connection: Connection, { search, role, disabled }: UserFilter) => {
  let query = selectRows(connection).where(sql<SqlBool>`instr(name_key, ${search}) > 0`);
  if (role !== undefined) {
    query = query.where('role', '=', role);
  }
  return disabled === undefined ? query : query.where('disabled', '=', disabled ? 1 : 0);
};

/** Queries that work the same inside and outside a transaction. */
class UserReader {
  protected readonly connection: Connection;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  findByNameKeys(nameKeys: readonly string[]): Promise<UserRow[]> {
    return selectRows(this.connection).where('name_key', 'in', listOf(nameKeys)).execute();
  }

  findByIds(ids: readonly number[]): Promise<UserRow[]> {
    return selectRows(this.connection).where('id', 'in', listOf(ids)).execute();
  }

  /** A disabled one does not count. */
  async hasOrganiser(): Promise<boolean> {
    return (await selectEnabled(this.connection).where('role', '=', 'organiser').limit(1).execute()).length > 0;
  }
}

/** The queries that can be made inside `UserStore.edit`. */
export class UserEditor extends UserReader {
  /** A user who exists keeps their name, gets the rest, and is signed out. */
  async save(users: readonly SavedUser[]): Promise<void> {
    const rows = users.map(({ name, nameKey, role, passwordHash, tokenHash }) => ({
      name,
      name_key: nameKey,
      role,
      password_hash: passwordHash,
      token_hash: tokenHash,
    }));
    for (const batch of inBatches(rows, ROWS_PER_INSERT)) {
      const saved = await this.connection
        .insertInto('users')
        .values(batch)
        .onConflict((conflict) =>
          conflict.column('name_key').doUpdateSet(({ ref }) => ({
            role: ref('excluded.role'),
            password_hash: ref('excluded.password_hash'),
            token_hash: ref('excluded.token_hash'),
          })),
        )
        .returning('id')
        .execute();
      await this.#signOut(saved.map(({ id }) => id));
    }
  }

  async change(ids: readonly number[], changes: Partial<Pick<UserRow, 'role' | 'disabled'>>): Promise<void> {
    await this.connection.updateTable('users').set(changes).where('id', 'in', listOf(ids)).execute();
    if (changes.disabled === 1) {
      await this.#signOut(ids);
    }
  }

  async #signOut(ids: readonly number[]): Promise<void> {
    await this.connection.deleteFrom('sessions').where('user_id', 'in', listOf(ids)).execute();
  }
}

/** Users and their sessions. A disabled user has no session, and is not found by their token. */
export class UserStore extends UserReader {
  #all: { revision: number; users: readonly User[] } | undefined;

  /** The same array for as long as `revision` is the same. */
  async all(): Promise<readonly User[]> {
    const revision = await this.revision();
    if (this.#all?.revision !== revision) {
      this.#all = { revision, users: await selectUsers(this.connection).orderBy('name_key').execute() };
    }
    return this.#all.users;
  }

  async count(): Promise<number> {
    const query = this.connection.selectFrom('users').select(({ fn }) => fn.countAll<number>().as('count'));
    return (await query.executeTakeFirstOrThrow()).count;
  }

  /** Differs after any process has added a user, or changed a user's name, role or being disabled. */
  async revision(): Promise<number> {
    return (await this.connection.selectFrom('user_changes').select('count').executeTakeFirstOrThrow()).count;
  }

  list(filter: UserFilter, page: PageRequest): Promise<Page<UserRow>> {
    return pageOf(selectMatching(this.connection, filter), page);
  }

  async idsOf(filter: UserFilter): Promise<number[]> {
    return (await selectMatching(this.connection, filter).execute()).map(({ id }) => id);
  }

  findByTokenHash(hash: string): Promise<User | undefined> {
    return selectEnabled(this.connection).where('token_hash', '=', hash).executeTakeFirst();
  }

  findBySessionHash(hash: string): Promise<User | undefined> {
    return selectEnabled(this.connection)
      .innerJoin('sessions', 'user_id', 'id')
      .where('hash', '=', hash)
      .where('expires_at', '>', Date.now())
      .executeTakeFirst();
  }

  findCredentials(nameKey: string): Promise<Credentials | undefined> {
    return selectRows(this.connection)
      .select('password_hash as passwordHash')
      .where('name_key', '=', nameKey)
      .executeTakeFirst();
  }

  /** Stores all of the changes that `work` makes, or none if it throws. */
  edit<Result>(work: (editor: UserEditor) => Promise<Result>): Promise<Result> {
    return write(this.connection, (transaction) => work(new UserEditor(transaction)));
  }

  addSession(credentials: Credentials, hash: string, expiresAt: number): Promise<boolean> {
    return this.#writeIfCurrent(credentials, async (transaction) => {
      await transaction.deleteFrom('sessions').where('expires_at', '<=', Date.now()).execute();
      await transaction
        .insertInto('sessions')
        .values({ hash, user_id: credentials.id, expires_at: expiresAt })
        .execute();
    });
  }

  /** Ends all of the user's sessions but one. */
  setPassword(credentials: Credentials, passwordHash: string, keptSessionHash: string): Promise<boolean> {
    const { id } = credentials;
    return this.#writeIfCurrent(credentials, async (transaction) => {
      await transaction.updateTable('users').set({ password_hash: passwordHash }).where('id', '=', id).execute();
      await transaction.deleteFrom('sessions').where('user_id', '=', id).where('hash', '!=', keptSessionHash).execute();
    });
  }

  setToken(credentials: Credentials, tokenHash: string): Promise<boolean> {
    return this.#writeIfCurrent(credentials, (transaction) =>
      transaction.updateTable('users').set({ token_hash: tokenHash }).where('id', '=', credentials.id).execute(),
    );
  }

  async deleteSession(hash: string): Promise<void> {
    await write(this.connection, (transaction) =>
      transaction.deleteFrom('sessions').where('hash', '=', hash).execute(),
    );
  }

  /** Resolves to false, and writes nothing, if the user was reset or disabled after `credentials` were read. */
  #writeIfCurrent(credentials: Credentials, work: (transaction: Connection) => Promise<unknown>): Promise<boolean> {
    return write(this.connection, async (transaction) => {
      const user = await selectEnabled(transaction)
        .where('id', '=', credentials.id)
        .where('password_hash', '=', credentials.passwordHash)
        .executeTakeFirst();
      if (user !== undefined) {
        await work(transaction);
      }
      return user !== undefined;
    });
  }
}
