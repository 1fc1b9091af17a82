import { accessSync, constants, type StatsFs, statfsSync } from 'node:fs';
import { fileError, MachineFault } from './errors.js';
import { MIB } from './units.js';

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
  if ((blocks > 0 && bavail * bsize < bytes) || (files > 0 && ffree === 0)) {
    throw new MachineFault(`The disk that holds ${folder} is full. Free some space.`);
  }
};
