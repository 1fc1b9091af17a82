import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedEntry, cacheRoot } from './cache.js';
import { withIntactFiles } from './file-guard.js';
import { writeAtomically } from './files.js';
import { hashOf } from './hash.js';

/** By the cache's path. Kept, so that keys stay the same if the cache is deleted meanwhile. */
const salts = new Map<string, Uint8Array>();

const readSalt = async (): Promise<Buffer> => {
  const { path, guard } = await cachedEntry('secret', 'keys', async (draft) =>
    writeAtomically(join(draft, 'salt'), randomBytes(16)),
  );
  return withIntactFiles([guard], async () => readFileSync(join(path, 'salt')));
};

export const cacheSalt = async (): Promise<Uint8Array> => {
  const root = cacheRoot();
  const salt = salts.get(root) ?? (await readSalt());
  salts.set(root, salt);
  return salt;
};

/** For a process that fills the cache for another. Once the cache has been deleted, it would make a salt of its own. */
export const useCacheSalt = (salt: Uint8Array): void => {
  salts.set(cacheRoot(), salt);
};

/**
 * A cache key that no program can work out. The sandbox does not stop a program from asking whether a path exists or
 * how large it is, so a key made of the content alone would let it confirm a guessed answer.
 */
export const secretKey = async (...parts: readonly (string | Uint8Array)[]): Promise<string> =>
  hashOf(await cacheSalt(), ...parts);
