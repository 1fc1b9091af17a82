// The only module that knows which SQLite library is in use.
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'libsql';
import { AssizeError, codeOf, fileError, messageOf } from '../../support/errors.js';
import { MIGRATIONS } from './migrations.js';

type Parameter = string | number | null;

const createPrivately = (folder: string, name: string): string => {
  const path = join(folder, name);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    closeSync(openSync(path, 'ax', 0o600));
  } catch (error) {
    if (codeOf(error) !== 'EEXIST' || (error as NodeJS.ErrnoException).syscall !== 'open') {
      throw fileError('usage', 'write', path, error);
    }
  }
  return path;
};

export class Database {
  readonly #connection: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();

  /** Opens, or creates, the database in a data folder, and brings it up to date. */
  constructor(folder: string) {
    const path = createPrivately(folder, 'assize.db');
    try {
      this.#connection = new Sqlite(path);
      this.#connection.exec('PRAGMA busy_timeout = 5000');
      this.#refuseNewer(path);
      // With FULL, a commit is on the disk before it returns.
      this.#connection.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
      this.transaction(() => this.#migrate());
    } catch (error) {
      const cure = 'Restore it from a backup, or name another folder with --data.';
      throw error instanceof AssizeError
        ? error
        : new AssizeError('usage', `Cannot open ${path}: ${messageOf(error)}. ${cure}`, { cause: error });
    }
  }

  get #version(): number {
    return this.one<{ user_version: number }>('PRAGMA user_version')!.user_version;
  }

  #refuseNewer(path: string): void {
    if (this.#version > MIGRATIONS.length) {
      throw new AssizeError(
        'usage',
        `${path} has format ${this.#version}, and this Assize reads up to ${MIGRATIONS.length}. Use a newer Assize.`,
      );
    }
  }

  #migrate(): void {
    for (let version = this.#version; version < MIGRATIONS.length; version++) {
      this.#connection.exec(`${MIGRATIONS[version]}; PRAGMA user_version = ${version + 1}`);
    }
  }

  #prepare(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#prepare(sql).all(parameters) as Row[];
  }

  one<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.all<Row>(sql, ...parameters)[0];
  }

  run(sql: string, ...parameters: Parameter[]): { changes: number; id: number } {
    const { changes, lastInsertRowid } = this.#prepare(sql).run(parameters);
    return { changes, id: Number(lastInsertRowid) };
  }

  transaction<Result>(work: () => Result): Result {
    this.#connection.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.#connection.exec('COMMIT');
      return result;
    } catch (error) {
      // After some errors, such as a full disk, SQLite has rolled back by itself.
      if (this.#connection.inTransaction) {
        this.#connection.exec('ROLLBACK');
      }
      throw error;
    }
  }

  close(): void {
    this.#connection.close();
  }
}

/** Keeps a second server off a data folder, where it would judge the same submissions. The lock ends with the process, however that ends. */
export const lockFolder = (folder: string): (() => void) => {
  const lock = new Sqlite(createPrivately(folder, 'server.lock'));
  try {
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    throw new AssizeError('usage', `Another server is using ${folder}. Stop it, or name another folder with --data.`, {
      cause: error,
    });
  }
  return () => {
    lock.exec('ROLLBACK');
    lock.close();
  };
};
