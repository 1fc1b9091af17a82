// Node cannot lock a file. SQLite can, with a lock that the kernel drops however the process ends.
import Sqlite from 'libsql';
import { codeOf } from './errors.js';

/**
 * Locks an empty file. Returns the function that unlocks it, or undefined if someone else holds
 * the lock. Where the file system has no locks, as on some network drives, everyone gets the lock.
 */
export const tryLock = (path: string): (() => void) | undefined => {
  const lock = new Sqlite(path);
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    return codeOf(error) === 'SQLITE_BUSY' ? undefined : () => undefined;
  }
  return () => {
    lock.exec('ROLLBACK');
    lock.close();
  };
};
