import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { UPLOAD_LIMITS } from '../model/upload-limits.js';
import { cachedFolder } from '../support/cache.js';
import { AssizeError, fileError } from '../support/errors.js';
import { stampOf } from '../support/file-guard.js';
import { currentScope } from '../support/file-scope.js';
import { isFile } from '../support/files.js';
import { secretKey } from '../support/secret-key.js';
import { findPath } from './code.js';
import { mayName } from './links.js';

/** The file that a package names by a relative path. Undefined if there is none, or the path leaves the folder. */
export const findFileWithin = (folder: string, name: string): string | undefined => {
  const path = resolve(folder, name);
  const found = mayName(path, folder) && !name.includes('\0') ? findPath(path) : undefined;
  return found !== undefined && isFile(found) ? found : undefined;
};

/** Unpacks a zip into the cache, once for each content. */
export const unpack = async (path: string): Promise<string> => {
  const stamp = stampOf(path);
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(path)) {
      hash.update(chunk);
    }
  } catch (error) {
    throw fileError('problem', 'read', path, error);
  }
  return cachedFolder('packages', await secretKey(hash.digest()), async (folder) => {
    // This runs again, maybe hours later, if the cache loses the entry.
    if (stampOf(path) !== stamp) {
      throw new AssizeError('problem', `${path} has changed since it was read. Start Assize again.`);
    }
    const spareBytes = currentScope() && UPLOAD_LIMITS.spareDiskBytes;
    await (await import('../support/zip.js')).extractZip(path, folder, { spareBytes });
  });
};
