import type { Selectable } from 'kysely';
import type { ProblemOptions } from '../../formats/load.js';
import type { UploadSettings } from '../../formats/upload-settings.js';
import type { ProblemSpec } from '../../model/problem.js';
import { type Connection, write } from './connection.js';
import type { Tables } from './schema.js';

export interface UploadOrigin {
  kind: 'upload';
  /** Names its files in the data folder. */
  key: string;
  bytes: number;
  settings?: UploadSettings | undefined;
}

export interface NamedOrigin {
  kind: 'named';
  /** A built-in id, or an absolute path. */
  path: string;
  options: ProblemOptions;
}

/** Where a version is read from. `object` is a problem that a program gave to `serve`, which cannot be read again. */
export type ProblemOrigin = (UploadOrigin | NamedOrigin | { kind: 'object' }) & { seed?: string | undefined };

/** What preparing a version has shown. */
export interface VersionSummary extends Pick<ProblemSpec, 'title' | 'task' | 'limits' | 'warnings'> {
  testCount: number;
  maxScore: number;
}

export interface VersionKey {
  id: string;
  version: number;
}

export interface ProblemVersion extends VersionKey {
  createdAt: number;
  origin: ProblemOrigin;
  status: Tables['problem_versions']['status'];
  /** Why it failed. */
  message: string | null;
  /** These two are set once it is ready. */
  summary: VersionSummary | null;
  hash: string | null;
}

export interface Readiness {
  summary: VersionSummary;
  hash: string;
}

export type ReadyVersion = ProblemVersion & Readiness;

export const isReady = (version: ProblemVersion): version is ReadyVersion => version.status === 'ready';

const COLUMNS = ['problem', 'version', 'created_at', 'origin', 'status', 'message', 'summary', 'hash'] as const;

const parseVersion = (row: Pick<Selectable<Tables['problem_versions']>, (typeof COLUMNS)[number]>): ProblemVersion => ({
  id: row.problem,
  version: row.version,
  createdAt: row.created_at,
  origin: JSON.parse(row.origin),
  status: row.status,
  message: row.message,
  summary: row.summary === null ? null : JSON.parse(row.summary),
  hash: row.hash,
});

const selectVersions = (connection: Connection) => connection.selectFrom('problem_versions').select(COLUMNS);

const selectCurrent = (connection: Connection) =>
  selectVersions(connection).where('version', '=', (query) =>
    query.selectFrom('problems').select('problems.version').whereRef('id', '=', 'problem'),
  );

const updateVersion = (connection: Connection, { id, version }: VersionKey) =>
  connection.updateTable('problem_versions').where('problem', '=', id).where('version', '=', version);

const setCurrent = (transaction: Connection, { id, version }: VersionKey): Promise<unknown> =>
  transaction.updateTable('problems').set({ version }).where('id', '=', id).execute();

const readyColumns = ({ summary, hash }: Readiness) =>
  ({ status: 'ready', summary: JSON.stringify(summary), hash }) as const;

/** Problems and their versions. A problem's current version is the one that new submissions are judged on. */
export class ProblemStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async ids(): Promise<string[]> {
    return (await this.#connection.selectFrom('problems').select('id').execute()).map(({ id }) => id);
  }

  async current(): Promise<ReadyVersion[]> {
    const rows = await selectCurrent(this.#connection).execute();
    return rows.map(parseVersion).filter(isReady);
  }

  /** The oldest first. */
  async preparing(): Promise<ProblemVersion[]> {
    const query = selectVersions(this.#connection).where('status', '=', 'preparing').orderBy('created_at');
    return (await query.execute()).map(parseVersion);
  }

  /** The problems whose current version has no verification. */
  async unverified(): Promise<string[]> {
    const rows = await selectCurrent(this.#connection).where('verification', 'is', null).execute();
    return rows.map(({ problem }) => problem);
  }

  /** The newest first. */
  async versions(id: string): Promise<ProblemVersion[]> {
    const query = selectVersions(this.#connection).where('problem', '=', id).orderBy('version', 'desc');
    return (await query.execute()).map(parseVersion);
  }

  /** With `ready`, the new version is current at once. Otherwise it is preparing. */
  add(id: string, origin: ProblemOrigin, ready?: Readiness): Promise<ProblemVersion> {
    return write(this.#connection, async (transaction) => {
      await transaction.insertInto('problems').orIgnore().values({ id }).execute();
      const last = await selectVersions(transaction)
        .where('problem', '=', id)
        .orderBy('version', 'desc')
        .limit(1)
        .executeTakeFirst();
      const version = (last?.version ?? 0) + 1;
      const row = await transaction
        .insertInto('problem_versions')
        .values({
          problem: id,
          version,
          created_at: Date.now(),
          origin: JSON.stringify(origin),
          ...(ready === undefined ? { status: 'preparing' } : readyColumns(ready)),
        })
        .returning(COLUMNS)
        .executeTakeFirstOrThrow();
      if (ready !== undefined) {
        await setCurrent(transaction, { id, version });
      }
      return parseVersion(row);
    });
  }

  /** Saves a version as ready. */
  async save(version: ReadyVersion, { makeCurrent }: { makeCurrent: boolean }): Promise<void> {
    await write(this.#connection, async (transaction) => {
      const columns = { ...readyColumns(version), origin: JSON.stringify(version.origin) };
      await updateVersion(transaction, version).set(columns).execute();
      if (makeCurrent) {
        await setCurrent(transaction, version);
      }
    });
  }

  /** Resolves to false, and changes nothing, unless the version is preparing. */
  async fail(key: VersionKey, message: string): Promise<boolean> {
    const rows = await write(this.#connection, (transaction) =>
      updateVersion(transaction, key)
        .where('status', '=', 'preparing')
        .set({ status: 'failed', message })
        .returning('version')
        .execute(),
    );
    return rows.length > 0;
  }

  /** As JSON. Null until the version is verified. */
  async verification({ id, version }: VersionKey): Promise<string | null> {
    const query = this.#connection.selectFrom('problem_versions').select('verification');
    const row = await query.where('problem', '=', id).where('version', '=', version).executeTakeFirst();
    return row?.verification ?? null;
  }

  async setVerification(key: VersionKey, verification: string | null): Promise<void> {
    await write(this.#connection, (transaction) => updateVersion(transaction, key).set({ verification }).execute());
  }

  /** How many submissions have their result from each version. Null stands for results from before there were versions. */
  async countResults(id: string): Promise<Map<number | null, number>> {
    const rows = await this.#connection
      .selectFrom('submissions')
      .select(({ fn }) => ['problem_version as version', fn.countAll<number>().as('count')])
      .where('problem', '=', id)
      .where('judgements', '>', 0)
      .groupBy('problem_version')
      .execute();
    return new Map(rows.map(({ version, count }) => [version, count]));
  }

  /** The contests that have submissions to a problem. Null stands for organisers' tries outside any contest. */
  async countSubmissions(id: string): Promise<Map<string | null, number>> {
    const rows = await this.#connection
      .selectFrom('submissions')
      .select(({ fn }) => ['contest_id as contest', fn.countAll<number>().as('count')])
      .where('problem', '=', id)
      .groupBy('contest_id')
      .execute();
    return new Map(rows.map(({ contest, count }) => [contest, count]));
  }
}

/**
 * For a transaction that `SubmissionStore.change` has opened. Results forget their versions, whose numbers a later
 * problem of this id would use again. Resolves to the ids of those submissions.
 */
export const deleteProblem = async (transaction: Connection, id: string): Promise<number[]> => {
  await transaction.deleteFrom('problems').where('id', '=', id).execute();
  // A new upload with this id will use the same version numbers.
  const submissionIds = transaction.selectFrom('submissions').select('id').where('problem', '=', id);
  await transaction.deleteFrom('failing_inputs').where('submission_id', 'in', submissionIds).execute();
  const update = transaction.updateTable('submissions').set({ problem_version: null });
  return (await update.where('problem', '=', id).returning('id').execute()).map((row) => row.id);
};
