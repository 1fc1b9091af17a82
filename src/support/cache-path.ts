import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where the cache is, or will be. */
export const cachePath = (): string => {
  const { ASSIZE_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(ASSIZE_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'assize'));
};
