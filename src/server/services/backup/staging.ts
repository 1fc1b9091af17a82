import { mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { AssizeError } from '../../../support/errors.js';
import { tryLock } from '../../../support/lock.js';
import { ensurePrivateFile } from '../../db/data-folder.js';

/**
 * Gives `work` an empty, private folder within `path`, and removes `path` afterwards. What a killed process left there is
 * removed first. If a living one is using it, rejects with `busyMessage`.
 */
export const withStaging = async <Result>(
  path: string,
  busyMessage: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> => {
  const unlock = tryLock(ensurePrivateFile(path, 'lock'));
  if (unlock === undefined) {
    throw new AssizeError('usage', busyMessage);
  }
  try {
    const folder = join(path, 'files');
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { mode: 0o700 });
    return await work(folder);
  } finally {
    await rm(path, { recursive: true, force: true }).finally(unlock);
  }
};

/** Puts a file's content, or a folder's names, on the disk. */
export const syncPath = async (path: string): Promise<void> => {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
};
