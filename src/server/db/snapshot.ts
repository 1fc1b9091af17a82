// A copy of the database for a backup. These functions block, so the server calls them only in a task.
import Sqlite from 'libsql';

export interface SiteContents {
  format: number;
  accounts: number;
  submissions: number;
  /** The problems whose current version is not an upload. */
  namedProblems: string[];
  /** The versions that need a zip. */
  uploads: { name: string; key: string }[];
}

const withSqlite = <Result>(path: string, work: (sqlite: Sqlite.Database) => Result): Result => {
  const sqlite = new Sqlite(path);
  try {
    sqlite.exec('PRAGMA busy_timeout = 5000');
    return work(sqlite);
  } finally {
    sqlite.close();
  }
};

/** Copies what one read transaction sees, so writers go on meanwhile. It does not migrate the database. */
export const copyDatabase = (from: string, to: string): void =>
  withSqlite(from, (sqlite) => void sqlite.prepare('VACUUM INTO ?').run([to]));

/** Each row's one value, as JSON in a blob, since the driver aborts the process on text that is not UTF-8. */
const valuesOf = <Value>(sqlite: Sqlite.Database, value: string, from: string): Value[] => {
  const rows = sqlite.prepare(`SELECT CAST(json_quote(${value}) AS BLOB) AS json FROM ${from}`).all();
  return (rows as { json: ArrayBuffer }[]).map(({ json }) => JSON.parse(Buffer.from(json).toString()));
};

const VERSIONS = 'problem_versions AS stored JOIN problems ON id = problem';

/** Reads every page of a copy, of any format, and throws if it is damaged. */
export const checkSnapshot = (path: string): SiteContents =>
  withSqlite(path, (sqlite) => {
    const [verdict] = valuesOf<string>(sqlite, 'integrity_check', 'pragma_integrity_check LIMIT 1');
    if (verdict !== 'ok') {
      throw new Error(verdict);
    }
    const numberOf = (value: string, from: string): number => valuesOf<number>(sqlite, value, from)[0] ?? 0;
    const hasProblems = numberOf('count(*)', "sqlite_schema WHERE name = 'problem_versions'") > 0;
    const ofVersions = <Value>(value: string, condition: string): Value[] =>
      hasProblems ? valuesOf(sqlite, value, `${VERSIONS} WHERE ${condition} ORDER BY id`) : [];
    return {
      format: numberOf('user_version', 'pragma_user_version'),
      accounts: numberOf('count(*)', 'users'),
      submissions: numberOf('count(*)', 'submissions'),
      namedProblems: ofVersions('id', "origin ->> 'kind' != 'upload' AND stored.version = problems.version"),
      uploads: ofVersions(
        "json_object('name', id || ' version ' || stored.version, 'key', origin ->> 'key')",
        "origin ->> 'kind' = 'upload' AND status != 'failed'",
      ),
    };
  });
