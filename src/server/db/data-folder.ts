import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { AssizeError, codeOf, fileError } from '../../support/errors.js';
import { tryLock } from '../../support/lock.js';
import { MIB } from '../../support/units.js';

/** What an upload, a download or a backup must leave free on the folder's disk, for the database. */
export const SPARE_BYTES: number = 100 * MIB;

/** Creates the folder and an empty file, readable only by their owner, unless they exist. Returns the file's path. */
export const ensurePrivateFile = (folder: string, name: string): string => {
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

/**
 * Keeps a second server off a data folder, where it would judge the same submissions. Returns the function that unlocks.
 * The lock also ends with the process, however that ends.
 */
export const lockDataFolder = (folder: string, cure = 'Stop it, or name another folder with --data.'): (() => void) => {
  const unlock = tryLock(ensurePrivateFile(folder, 'server.lock'));
  if (unlock === undefined) {
    throw new AssizeError('usage', `Another server is using ${folder}. ${cure}`);
  }
  return unlock;
};
