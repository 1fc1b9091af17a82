import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedFolder } from './cache.js';
import { writeAtomically } from './files.js';
import { hashOf } from './hash.js';

/**
 * A cache key that no program can work out. The sandbox does not stop a program from asking whether a path exists or
 * how large it is, so a key made of the content alone would let it confirm a guessed answer.
 */
export const secretKey = async (...parts: readonly (string | Uint8Array)[]): Promise<string> => {
  const folder = await cachedFolder('secret', 'keys', async (draft) =>
    writeAtomically(join(draft, 'salt'), randomBytes(16)),
  );
  return hashOf(readFileSync(join(folder, 'salt')), ...parts);
};
