// A problem of Library Checker.

import type { UnreadFormat, UnreadPackage } from '../format.js';
import { findFile, peekText } from '../marks.js';

const recognise = (folder: string): UnreadPackage | undefined => {
  const file = findFile(folder, 'info.toml');
  if (file === undefined) {
    return undefined;
  }
  const hasKeys = /^\s*(timelimit\s*=|\[\[tests\]\])/m.test(peekText(file));
  return hasKeys || findFile(folder, 'verifier.cpp', 'sol/correct.cpp') !== undefined
    ? { file, parts: ['time limit', 'generators', 'checker'], isBatch: true }
    : undefined;
};

export const libraryChecker: UnreadFormat = {
  name: 'Library Checker',
  entryNames: ['info.toml'],
  testFolders: ['in', 'out'],
  exampleFolders: ['gen'],
  howToGetTests: "make in/ and out/ with its repository's generate.py",
  recognise,
};
