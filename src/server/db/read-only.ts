// For tasks, which read the database beside the running server.
import { join } from 'node:path';
import Sqlite from 'libsql';
import { connectKysely } from './connection.js';
import { ContestStore } from './contests.js';
import type { Database } from './database.js';
import { SubmissionStore } from './submissions.js';
import { UserStore } from './users.js';

export type ReadOnlyDatabase = Pick<Database, 'users' | 'contests' | 'submissions'>;

/** All of `work`'s queries see the database as it was at the first. The server goes on writing meanwhile. */
export const withReadOnlyDatabase = async <Result>(
  data: string,
  work: (db: ReadOnlyDatabase) => Promise<Result>,
): Promise<Result> => {
  const sqlite = new Sqlite(join(data, 'assize.db'));
  sqlite.exec('PRAGMA busy_timeout = 5000; PRAGMA query_only = ON; BEGIN');
  const connection = connectKysely(sqlite);
  try {
    return await work({
      users: new UserStore(connection),
      contests: new ContestStore(connection),
      submissions: new SubmissionStore(connection),
    });
  } finally {
    // The driver keeps the connection, and so its transaction, until all its statements are collected.
    sqlite.exec('ROLLBACK');
    await connection.destroy();
  }
};
