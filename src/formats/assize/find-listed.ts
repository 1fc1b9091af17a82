import { basename, dirname, resolve } from 'node:path';
import { isInScope, listFolder, OUTSIDE_ZIP_CURE } from '../../support/files.js';
import { nearest } from '../../support/suggest.js';
import type { KeyPath, YamlFile } from '../../support/yaml-file.js';
import { findPath } from '../code.js';

/** The path of the file or folder that problem.yaml names at `keys`. */
export const findListed = (file: YamlFile<unknown>, keys: KeyPath, directory: string, name: string): string => {
  const wanted = resolve(directory, name);
  if (!isInScope(wanted)) {
    throw file.errorAt(keys, `names "${name}", which is outside the zip. ${OUTSIDE_ZIP_CURE}`);
  }
  const path = findPath(wanted);
  if (path === undefined || path === directory) {
    const near = nearest(basename(wanted), listFolder(dirname(wanted)));
    const advice = near === undefined ? 'Paths start from this file.' : `Did you mean ${near}?`;
    throw file.errorAt(keys, `names "${name}", which does not exist. ${advice}`);
  }
  return path;
};
