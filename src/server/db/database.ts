import { dirname } from 'node:path';
import { sql } from 'kysely';
import Sqlite from 'libsql';
import { requireRoom } from '../../support/disk.js';
import { AssizeError, messageOf } from '../../support/errors.js';
import { itemAt } from '../../support/required.js';
import { AuditStore } from './audit.js';
import { ClarificationStore } from './clarifications.js';
import { type Connection, connectKysely, write } from './connection.js';
import { ContestStore } from './contests.js';
import { ensurePrivateFile, lockDataFolder } from './data-folder.js';
import { MIGRATIONS } from './migrations.js';
import { SettingStore } from './settings.js';
import { SubmissionStore } from './submissions.js';
import { UserStore } from './users.js';

export interface Database {
  connection: Connection;
  users: UserStore;
  contests: ContestStore;
  clarifications: ClarificationStore;
  audit: AuditStore;
  submissions: SubmissionStore;
  settings: SettingStore;
  /** Throws if its disk is full. */
  checkHealth(): void;
  close(): Promise<void>;
}

const readVersion = async (connection: Connection, path: string): Promise<number> => {
  const { rows } = await sql<{ user_version: number }>`PRAGMA user_version`.execute(connection);
  const version = itemAt(rows, 0).user_version;
  if (version > MIGRATIONS.length) {
    throw new AssizeError(
      'usage',
      `${path} has format ${version}, and this Assize reads up to ${MIGRATIONS.length}. Use a newer Assize.`,
    );
  }
  return version;
};

const connectAndMigrate = async (path: string, holdsLock: boolean): Promise<Connection> => {
  const sqlite = new Sqlite(path);
  let unlock: (() => void) | undefined;
  try {
    sqlite.exec('PRAGMA busy_timeout = 5000');
    const connection = connectKysely(sqlite);
    // A database from a newer Assize is refused before anything in it is changed.
    const found = await readVersion(connection, path);
    if (found > 0 && found < MIGRATIONS.length && !holdsLock) {
      // An older server would go on writing rows that lack the new columns.
      unlock = lockDataFolder(dirname(path), 'It runs an older Assize. Restart it with this one, and try again.');
    }
    // With FULL, a commit is on the disk before it returns.
    sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
    await write(connection, async (transaction) => {
      for (let version = await readVersion(transaction, path); version < MIGRATIONS.length; version++) {
        // Kysely runs only one statement at a time.
        sqlite.exec(`${MIGRATIONS[version]}; PRAGMA user_version = ${version + 1}`);
      }
    });
    return connection;
  } catch (error) {
    sqlite.close();
    throw error;
  } finally {
    unlock?.();
  }
};

/** Opens, or creates, the database in a data folder, and brings it up to date. A server `holdsLock` on the folder. */
export const openDatabase = async (folder: string, { holdsLock = false } = {}): Promise<Database> => {
  const path = ensurePrivateFile(folder, 'assize.db');
  try {
    const connection = await connectAndMigrate(path, holdsLock);
    return {
      connection,
      users: new UserStore(connection),
      contests: new ContestStore(connection),
      clarifications: new ClarificationStore(connection),
      audit: new AuditStore(connection),
      submissions: new SubmissionStore(connection),
      settings: new SettingStore(connection),
      checkHealth: () => requireRoom(folder),
      close: () => connection.destroy(),
    };
  } catch (error) {
    if (error instanceof AssizeError) {
      throw error;
    }
    throw new AssizeError(
      'usage',
      `Cannot open ${path}: ${messageOf(error)}. Restore it from a backup, or name another folder with --data.`,
      { cause: error },
    );
  }
};
