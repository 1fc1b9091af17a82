// A problem for DMOJ's judge.

import type { UnreadFormat, UnreadPackage } from '../format.js';
import { findFile, hasAnyKey, partsPresent, peekSettings } from '../marks.js';

const recognise = (folder: string): UnreadPackage | undefined => {
  const file = findFile(folder, 'init.yml');
  const settings = file === undefined ? {} : peekSettings(file);
  if (file === undefined || !hasAnyKey(settings, 'test_cases', 'pretest_test_cases', 'archive')) {
    return undefined;
  }
  return {
    file,
    parts: partsPresent({
      'list of tests': true,
      points: true,
      'archive of tests': hasAnyKey(settings, 'archive'),
      generator: hasAnyKey(settings, 'generator'),
      checker: hasAnyKey(settings, 'checker'),
      grader: hasAnyKey(settings, 'signature_grader', 'custom_judge'),
    }),
    isBatch: !hasAnyKey(settings, 'interactive'),
  };
};

export const dmoj: UnreadFormat = {
  name: 'DMOJ',
  entryNames: ['init.yml'],
  testFolders: ['.'],
  exampleFolders: [],
  howToGetTests: 'unpack its archive or run its generator',
  recognise,
};
