import {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { AssizeError, fileError } from '../../support/errors.js';
import { isFolder, uniqueName } from '../../support/files.js';
import type { Entry } from './entry.js';

/** The real path of a folder that is empty or does not exist. */
export const requireVacant = (folder: string): string => {
  const path = resolve(folder);
  try {
    if (existsSync(path) && (!isFolder(path) || readdirSync(path).length > 0)) {
      const state = isFolder(path) ? 'is not empty' : 'is a file';
      throw new AssizeError('usage', `${path} ${state}. Name a new or empty folder.`);
    }
    return existsSync(path) ? realpathSync(path) : path;
  } catch (error) {
    throw fileError('usage', 'read', path, error);
  }
};

const writeEntry = (root: string, entry: Entry): void => {
  const path = join(root, entry.path);
  mkdirSync(dirname(path), { recursive: true });
  if ('linkTo' in entry) {
    symlinkSync(relative(dirname(path), join(root, entry.linkTo)), path);
  } else if ('read' in entry) {
    writeFileSync(path, entry.read(), { flag: 'wx' });
  } else {
    const text = entry.text.replace(/\r\n?/g, '\n').replace(/([^\n])$/, '$1\n');
    writeFileSync(path, text, { flag: 'wx', mode: entry.executable ? 0o777 : 0o666 });
  }
};

/** The folder appears whole or not at all. */
export const writePackage = (directory: string, entries: readonly Entry[]): void => {
  const draft = join(dirname(directory), `.export-${uniqueName()}.tmp`);
  try {
    for (const entry of entries) {
      writeEntry(draft, entry);
    }
    renameSync(draft, directory);
  } catch (error) {
    if (isFolder(draft)) {
      rmSync(draft, { recursive: true, force: true });
    }
    throw fileError('usage', 'write', directory, error);
  }
};
