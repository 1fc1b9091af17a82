// A link out of a package could turn one of the user's own files into a test that is then shown.

import { readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { AssizeError } from '../support/errors.js';
import { exists, isFolder, isWithin } from '../support/files.js';

/** CMS tasks link to these for a generator that repeats its arguments, and for no validator. They hold nothing private. */
const PUBLIC_PROGRAM = /^(\/usr)?\/bin\/(echo|true)$/;

/** A broken link is reported later, if the file is needed. */
const targetOf = (link: string): string | undefined => {
  try {
    return realpathSync(link);
  } catch {
    return undefined;
  }
};

/** The git repository that holds a folder. One that also holds the user's home is no contest's. */
const repositoryOf = (folder: string): string | undefined => {
  if (folder === dirname(folder) || isWithin(targetOf(homedir()) ?? homedir(), folder)) {
    return undefined;
  }
  return exists(join(folder, '.git')) ? folder : repositoryOf(dirname(folder));
};

const isHiddenIn = (path: string, folder: string): boolean =>
  relative(folder, path)
    .split(sep)
    .some((name) => name.startsWith('.'));

/** Whether a package may name this path. Hidden ones are out, since links under .git are not checked. */
export const mayName = (path: string, folder: string): boolean => isWithin(path, folder) && !isHiddenIn(path, folder);

/** The problems of a contest share files through links, such as testlib.h. Hidden files are not for sharing. */
const isShared = (target: string, repository: string | undefined): boolean =>
  repository !== undefined && target !== repository && mayName(target, repository);

/** Throws on a link that leaves both the package and its git repository. */
export const refuseEscapingLinks = (directory: string): void => {
  const root = realpathSync(directory);
  const repository = repositoryOf(root);
  const folders = new Set([directory]);
  // The loop also visits the folders that it adds.
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? targetOf(path) : undefined;
      const leaves = target !== undefined && !isWithin(target, root);
      if (leaves && !isShared(target, repository) && !PUBLIC_PROGRAM.test(target)) {
        throw new AssizeError(
          'problem',
          `${path} is a link that leaves the package, to ${target}. Put a copy of that file in its place.`,
        );
      }
      if (leaves && isFolder(target)) {
        folders.add(target);
      } else if (entry.isDirectory() && path !== join(directory, '.git')) {
        folders.add(path);
      }
    }
  }
};
