import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { cachedFolder } from '../support/cache.js';
import { AssizeError, fileError } from '../support/errors.js';
import { stampOf } from '../support/file-guard.js';
import { isWithin } from '../support/files.js';
import { secretKey } from '../support/secret-key.js';

const targetOf = (link: string): string | undefined => {
  try {
    return realpathSync(link);
  } catch {
    return undefined;
  }
};

/**
 * Throws on a link out of a package, which could turn one of the user's own files into a test that is then shown. A
 * broken link is reported later, if the file is needed.
 */
export const refuseEscapingLinks = (directory: string, folder: string = directory): void => {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? targetOf(path) : undefined;
    if (target !== undefined && !isWithin(target, realpathSync(directory))) {
      throw new AssizeError(
        'problem',
        `${path} is a link that leaves the package, to ${target}. Put a copy of that file in its place.`,
      );
    }
    if (entry.isDirectory() && entry.name !== '.git') {
      refuseEscapingLinks(directory, path);
    }
  }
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
    await (await import('../support/zip.js')).extractZip(path, folder);
  });
};
