import { createWriteStream } from 'node:fs';
import { mkdir, readdir, realpath, rename } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { AssizeError, codeOf, fileError, messageOf } from '../../../support/errors.js';
import { isFile } from '../../../support/files.js';
import { listNames, quoted } from '../../../support/text.js';
import { KIB } from '../../../support/units.js';
import { openZip, readEntry, type ZipEntry, zipError } from '../../../support/zip-read.js';
import { openDatabase } from '../../db/database.js';
import { MIGRATIONS } from '../../db/migrations.js';
import { PACKAGES_FOLDER } from '../../db/packages.js';
import { checkSnapshot, type SiteContents } from '../../db/snapshot.js';
import {
  BACKUP_FORMAT,
  type BackupSummary,
  DATABASE,
  isPackagePath,
  MANIFEST,
  manifestSchema,
  warnOfNamedProblems,
} from './layout.js';
import { syncPath, withStaging } from './staging.js';

/** A site may be larger than any upload. Only the operator can restore, so the disk is the limit. */
const LIMITS = { bytes: Number.POSITIVE_INFINITY, entries: 1_000_000 };

export interface Restored extends BackupSummary {
  /** When the backup was made, in ISO 8601. */
  createdAt: string;
}

const requireEmpty = async (data: string): Promise<void> => {
  const names = await readdir(data).catch((error: unknown) =>
    codeOf(error) === 'ENOENT' ? [] : Promise.reject(fileError('usage', 'read', data, error)),
  );
  if (names.length > 0) {
    throw new AssizeError('usage', `${data} is not empty, and a restore overwrites nothing. Name a new folder.`);
  }
};

const newerFormat = (file: string): AssizeError =>
  zipError(file, 'a newer Assize made it. Restore it with that version');

const parseManifest = (text: string) => {
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
};

/** Resolves to the time of the backup. */
const checkEntries = async (file: string, entries: readonly ZipEntry[]): Promise<string> => {
  const entry = entries.find(({ path, size }) => path === MANIFEST && size < 64 * KIB);
  const manifest = entry && parseManifest((await readEntry(entry)).toString());
  if (manifest !== undefined && manifest.format > BACKUP_FORMAT) {
    throw newerFormat(file);
  }
  if (manifest === undefined || !entries.some(({ path }) => path === DATABASE)) {
    throw zipError(file, 'it is not a backup of a site. Name a file that `assize backup` or the Backup page made');
  }
  const stray = entries.find(({ path }) => path !== MANIFEST && path !== DATABASE && !isPackagePath(path));
  if (stray !== undefined) {
    throw zipError(file, `it holds ${quoted(stray.path)}, which no backup does. Use the file as it was made`);
  }
  return manifest.createdAt;
};

const unpack = async (entries: readonly ZipEntry[], folder: string, signal: AbortSignal): Promise<void> => {
  await mkdir(join(folder, PACKAGES_FOLDER), { mode: 0o700 });
  for (const { path, chunks } of entries.filter(({ path }) => path !== MANIFEST)) {
    await pipeline(chunks, createWriteStream(join(folder, path), { flags: 'wx', mode: 0o600, flush: true }), {
      signal,
    });
  }
  await syncPath(join(folder, PACKAGES_FOLDER));
};

const checkDatabase = async (file: string, folder: string): Promise<SiteContents> => {
  try {
    const contents = checkSnapshot(join(folder, DATABASE));
    if (contents.format <= MIGRATIONS.length) {
      // Shows that the server will be able to bring it up to date.
      await (await openDatabase(folder)).close();
      return contents;
    }
  } catch (error) {
    throw zipError(file, `its database is damaged (${messageOf(error)}). Use another backup`);
  }
  throw newerFormat(file);
};

/** Makes a new data folder from a backup. The folder appears whole, after everything is checked, or not at all. */
export const restoreBackup = async (file: string, data: string, signal: AbortSignal): Promise<Restored> => {
  await requireEmpty(data);
  const target = await realpath(data).catch(() => resolve(data));
  const zip = await openZip(file, undefined, LIMITS);
  try {
    const entries = zip.entries.filter(({ kind }) => kind !== 'folder');
    const createdAt = await checkEntries(file, entries);
    const busy = `Another restore into ${data} is running. Wait until it is done.`;
    return await withStaging(join(dirname(target), `.${basename(target)}.partial`), busy, async (folder) => {
      await unpack(entries, folder, signal);
      const { accounts, submissions, uploads, namedProblems } = await checkDatabase(file, folder);
      const lost = uploads
        .filter(({ key }) => !isFile(join(folder, PACKAGES_FOLDER, `${key}.zip`)))
        .map(({ name }) => name);
      await syncPath(folder);
      signal.throwIfAborted();
      // This fails if the folder is no longer empty.
      await rename(folder, target);
      await syncPath(dirname(target));
      const warnings = [
        ...warnOfNamedProblems(namedProblems),
        ...(lost.length > 0 ? [`The site had lost the zip of ${listNames(lost, 20)}. Upload it again.`] : []),
      ];
      return { createdAt, accounts, submissions, warnings };
    });
  } catch (error) {
    throw fileError('usage', 'restore into', data, error);
  } finally {
    zip.close();
  }
};
