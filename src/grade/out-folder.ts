import { appendFileSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AssizeError, fileError } from '../support/errors.js';
import { isFile, isFolder, isWithin, listFolder } from '../support/files.js';
import { tryLock } from '../support/lock.js';
import { JOURNAL_MARK, LOCK_FILE } from './journal.js';

/** Nothing in `out` is graded, so it must not be a folder with submissions in it. */
export const checkOutFolder = (path: string, out: string): void => {
  if (isFile(out)) {
    throw new AssizeError('usage', `${out} is a file. Give --out a folder for the results.`);
  }
  if (!isFolder(path) || !isFolder(out)) {
    return;
  }
  const root = realpathSync(path);
  const target = realpathSync(out);
  const hasEarlierResults = isFile(join(out, JOURNAL_MARK)) || isFile(join(out, 'results.json'));
  if (target === root || (isWithin(target, root) && !hasEarlierResults && listFolder(out).length > 0)) {
    const cure = `Give --out a folder of its own, like ${join(path, 'graded')}.`;
    throw new AssizeError('usage', `The results would be mixed with the submissions in ${out}. ${cure}`);
  }
};

/** Keeps a second grading out of the folder, where it would mix its reports with these. Returns the function that unlocks. */
export const lockOutFolder = (out: string): (() => void) => {
  const path = join(out, LOCK_FILE);
  try {
    mkdirSync(dirname(path), { recursive: true });
    if (!isFile(path)) {
      // Only if it is missing: closing a file drops every lock that this process has on it.
      appendFileSync(path, '');
    }
  } catch (error) {
    throw fileError('usage', 'write', out, error);
  }
  const unlock = tryLock(path);
  if (unlock === undefined) {
    throw new AssizeError('usage', `Another grading is writing to ${out}. Wait for it to end, or give another --out.`);
  }
  return unlock;
};
