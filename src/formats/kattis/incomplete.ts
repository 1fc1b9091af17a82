// A package in the Kattis layout that has no problem.yaml, as DOMjudge allows.

import { join } from 'node:path';
import { isFolder } from '../../support/files.js';
import type { UnreadFormat, UnreadPackage } from '../format.js';
import { findFile } from '../marks.js';

const recognise = (folder: string): UnreadPackage | undefined => {
  const file = findFile(folder, 'domjudge-problem.ini', '.timelimit', 'generators/generators.yaml');
  const hasMetadata = findFile(folder, 'problem.yaml', 'problem.yml', 'problem.xml') !== undefined;
  return file === undefined || hasMetadata || !isFolder(join(folder, 'data'))
    ? undefined
    : { file, parts: ['limits', 'settings'], isBatch: true };
};

export const incompleteKattis: UnreadFormat = {
  name: 'DOMjudge or BAPCtools',
  entryNames: ['data'],
  testFolders: ['data'],
  exampleFolders: ['data/sample', 'generators', 'attachments'],
  howToGetTests: 'fill data/secret',
  recognise,
};
