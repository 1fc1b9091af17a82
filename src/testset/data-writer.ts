import type { ProblemSpec } from '../model/problem.js';
import { UPLOAD_LIMITS } from '../model/upload-limits.js';
import { requireRoom } from '../support/disk.js';
import { AssizeError } from '../support/errors.js';
import { writeAtomically } from '../support/files.js';
import { formatSize } from '../support/units.js';

export type WriteData = (path: string, content: Buffer) => void;

/** Writes made test data in `folder`. For an upload, it throws before the data passes the limit or fills the disk. */
export const dataWriterFor = ({ confinedTo, directory }: ProblemSpec, folder: string): WriteData => {
  if (confinedTo === undefined) {
    return writeAtomically;
  }
  const { madeTestBytes, spareDiskBytes } = UPLOAD_LIMITS;
  let written = 0;
  return (path, content) => {
    written += content.length;
    if (written > madeTestBytes) {
      throw new AssizeError(
        'problem',
        `${directory} makes over ${formatSize(madeTestBytes)} of tests, the limit for an upload. Make fewer or smaller ones.`,
      );
    }
    requireRoom(folder, content.length + spareDiskBytes);
    writeAtomically(path, content);
  };
};
