import { accessSync, constants, type StatsFs, statfsSync } from 'node:fs';
import { fileError, MachineFault } from './errors.js';
import { formatSize, MIB } from './units.js';

const diskOf = (folder: string): StatsFs => {
  try {
    accessSync(folder, constants.W_OK);
    return statfsSync(folder);
  } catch (error) {
    throw fileError('system', 'write in', folder, error);
  }
};

/** Throws a MachineFault if a folder is gone or read-only, or its disk has less than `bytes` free. */
export const requireRoom = (folder: string, bytes: number = MIB): void => {
  const { bavail, bsize, blocks, ffree, files } = diskOf(folder);
  // Some file systems report no size, or no count of files.
  const free = bavail * bsize;
  if ((blocks > 0 && free < bytes) || (files > 0 && ffree === 0)) {
    const sizes =
      free >= MIB && free < bytes ? ` It has ${formatSize(free)} free, and needs ${formatSize(bytes)}.` : '';
    throw new MachineFault(`The disk that holds ${folder} is full.${sizes} Free some space.`);
  }
};
