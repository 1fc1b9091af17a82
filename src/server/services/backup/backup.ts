import { createReadStream, createWriteStream } from 'node:fs';
import { rename } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { Readable, type Writable } from 'node:stream';
import { AssizeError, fileError } from '../../../support/errors.js';
import { isFile, isFolder, isWithin } from '../../../support/files.js';
import { VERSION } from '../../../support/package.js';
import { MIB } from '../../../support/units.js';
import { runTask } from '../../tasks/process/run-task.js';
import type { Snapshot, SnapshotRequest } from '../../tasks/snapshot.js';
import { writeZip, type ZipEntry } from '../write-zip.js';
import { BACKUP_FORMAT, type BackupSummary, DATABASE, MANIFEST, warnOfNamedProblems } from './layout.js';
import { syncPath, withStaging } from './staging.js';

const entriesOf = (folder: string, { files }: Snapshot): ZipEntry[] => {
  const mode = 0o100600;
  const manifest = Buffer.from(
    JSON.stringify({ format: BACKUP_FORMAT, assize: VERSION, createdAt: new Date().toISOString() }),
  );
  return [
    { name: MANIFEST, mode, open: () => Readable.from(manifest) },
    ...files.map(({ path, size }) => ({
      name: path,
      size,
      mode,
      compress: path === DATABASE,
      open: () => createReadStream(join(folder, path)),
    })),
  ];
};

export interface BackupOptions {
  /** One backup of each kind can be made at a time, so a slow download does not make the nightly command fail. */
  kind: 'download' | 'command';
  signal: AbortSignal;
  /** Called once the site's state is captured. */
  open(): Writable | Promise<Writable>;
}

/** Writes the site in a data folder, as it is at one moment, to a stream. Its server may be running. */
export const writeBackup = async (data: string, { kind, signal, open }: BackupOptions): Promise<Snapshot> => {
  if (!isFile(join(data, DATABASE))) {
    throw new AssizeError('usage', `${data} holds no site: it has no ${DATABASE}. Check the path after --data.`);
  }
  const busy = 'Another backup of this site is being made. Wait until it is done.';
  return withStaging(join(data, `.backup-${kind}`), busy, async (folder) => {
    const limits = { title: 'Copying the database', timeMs: 3_600_000, heapBytes: 256 * MIB, signal };
    const snapshot = await runTask<SnapshotRequest, Snapshot>('snapshot', { data, folder }, limits);
    await writeZip(entriesOf(folder, snapshot), await open(), signal);
    return snapshot;
  });
};

/** An earlier file of that name stays until the new one is whole and on the disk. */
export const saveBackup = async (data: string, file: string, signal: AbortSignal): Promise<BackupSummary> => {
  if (isWithin(resolve(file), resolve(data))) {
    throw new AssizeError('usage', `${file} is inside ${data}, and would be lost with it. Name a file elsewhere.`);
  }
  if (isFolder(file) || !isFolder(dirname(file))) {
    throw fileError('usage', 'write', file, { code: isFolder(file) ? 'EISDIR' : 'ENOTDIR' });
  }
  const busy = `Another backup is being written to ${file}. Wait until it is done.`;
  return withStaging(join(dirname(file), `.${basename(file)}.partial`), busy, async (folder) => {
    const draft = join(folder, 'backup.zip');
    const open = (): Writable => createWriteStream(draft, { mode: 0o600, flush: true });
    const { accounts, submissions, namedProblems } = await writeBackup(data, { kind: 'command', signal, open });
    await rename(draft, file);
    await syncPath(dirname(file));
    return { accounts, submissions, warnings: warnOfNamedProblems(namedProblems) };
  }).catch((error: unknown) => Promise.reject(fileError('usage', 'write', file, error)));
};
