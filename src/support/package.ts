import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const findRoot = (folder: string): string =>
  existsSync(join(folder, 'package.json')) || folder === dirname(folder) ? folder : findRoot(dirname(folder));

/** The folder where Assize is installed, which may be read-only. */
export const PACKAGE_ROOT: string = findRoot(dirname(fileURLToPath(import.meta.url)));

export const VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;

declare const SOURCE_HASH: string | undefined;

/** Changes with Assize's own code, so that one build does not reuse another's cached tests. The build defines it. */
export const BUILD_ID: string = typeof SOURCE_HASH === 'string' ? SOURCE_HASH : VERSION;
