import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileError } from './errors.js';
import { PACKAGE_ROOT } from './package.js';

/** Holds the bundles of code that runs outside this process, such as in a browser. scripts/assets.js builds them. */
export const ASSETS_FOLDER: string = join(PACKAGE_ROOT, 'dist/assets');

export const readAsset = (name: string): string => {
  const path = join(ASSETS_FOLDER, name);
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw fileError('system', 'read', path, error);
  }
};
