import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  SqliteDialect,
  SqliteDriver,
  type Transaction,
} from 'kysely';
import type Sqlite from 'libsql';
import pLimit from 'p-limit';
import { withCheckedReads } from './damage.js';
import type { Tables } from './schema.js';

export type Connection = Kysely<Tables>;

/** A plain BEGIN takes the write lock late, and then fails without waiting if another process has written meanwhile. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('BEGIN IMMEDIATE'));
  }
}

export const connectKysely = (sqlite: Sqlite.Database): Connection => {
  const database = withCheckedReads(sqlite);
  class Dialect extends SqliteDialect {
    override createDriver(): Driver {
      return new ImmediateDriver({ database });
    }
  }
  return new Kysely<Tables>({ dialect: new Dialect({ database }) });
};

// SQLite blocks the thread while it waits for the write lock. If another connection of this process held that lock, as
// `addUsers` beside `serve` might, the holder could never finish.
const oneWriterInProcess = pLimit(1);

/**
 * Every write goes through here, and is on the disk when the promise resolves. `work` must wait only for queries on the
 * transaction that it is given: all other queries wait for it.
 */
export const write = <Result>(
  connection: Connection,
  work: (transaction: Transaction<Tables>) => Promise<Result>,
): Promise<Result> => oneWriterInProcess(() => connection.transaction().execute(work));
