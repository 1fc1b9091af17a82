import { statfsSync } from 'node:fs';
import { AssizeError } from './errors.js';

/** Throws if a folder's disk has less room than `bytes`, so that a full disk is never taken for a program's fault. */
export const requireRoom = (folder: string, bytes: number): void => {
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some file systems report no size at all.
  if (blocks > 0 && bavail * bsize < bytes) {
    throw new AssizeError(
      'system',
      `The disk that holds ${folder} is full. Free some space and run the command again.`,
    );
  }
};
