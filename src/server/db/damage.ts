// A disk or a careless edit can damage the database. That must give an error which says where, and never end the process.
import { isUtf8 } from 'node:buffer';
import type { SqliteDatabase, SqliteStatement } from 'kysely';
import type Sqlite from 'libsql';
import { AssizeError, codeOf, messageOf } from '../../support/errors.js';

/** `what` completes "The database is damaged: ...". */
export const damageError = (what: string, cure = 'Restore it from a backup.'): AssizeError =>
  new AssizeError('system', `The site's database, assize.db, is damaged: ${what}. ${cure}`);

const decodeRow = (bytes: Buffer, table: string): unknown => {
  const row = JSON.parse(bytes.toString());
  if (!isUtf8(bytes)) {
    const column = Object.keys(row).find((name) => String(row[name]).includes('\ufffd'));
    const which = row.id === undefined ? 'a row' : `the row with id ${row.id}`;
    throw damageError(
      `${which} in ${table} has bytes that are not text in its ${column}`,
      'Correct that row with sqlite3, or restore the file from a backup.',
    );
  }
  return row;
};

/** The driver aborts the process on text that is not UTF-8. So each row is fetched as the bytes of one JSON object. */
const prepareSelect = (database: Sqlite.Database, sql: string): SqliteStatement => {
  const columns = database.prepare(sql).columns();
  const fields = columns.map(({ name }) => `'${name}', "${name}"`).join(', ');
  const statement = database.prepare(`select cast(json_object(${fields}) as blob) as bytes from (${sql})`);
  const all = (parameters: readonly unknown[]): unknown[] => {
    try {
      const rows = statement.all(parameters) as { bytes: ArrayBuffer }[];
      return rows.map(({ bytes }) => decodeRow(Buffer.from(bytes), columns[0]?.table ?? 'a table'));
    } catch (error) {
      throw codeOf(error) === 'SQLITE_CORRUPT' ? damageError(messageOf(error)) : error;
    }
  };
  return {
    reader: true,
    all,
    iterate: (parameters) => all(parameters).values(),
    run: (parameters) => statement.run(parameters),
  };
};

/** Preparing a query costs more than running most. Lists of parameters vary in length, so the queries are not few. */
const MAX_KEPT_QUERIES = 500;

export const withCheckedReads = (database: Sqlite.Database): SqliteDatabase => {
  /** By their SQL, the most recently used last. */
  const selects = new Map<string, SqliteStatement>();
  const selectOf = (sql: string): SqliteStatement => {
    const statement = selects.get(sql) ?? prepareSelect(database, sql);
    selects.delete(sql);
    selects.set(sql, statement);
    if (selects.size > MAX_KEPT_QUERIES) {
      const [oldest = sql] = selects.keys();
      selects.delete(oldest);
    }
    return statement;
  };
  return {
    // Kysely writes its queries in lower case. The few that are written by hand read no stored text.
    prepare: (sql) => (sql.startsWith('select ') ? selectOf(sql) : database.prepare(sql)),
    close: () => {
      selects.clear();
      database.close();
    },
    get inTransaction() {
      return database.inTransaction;
    },
  };
};
