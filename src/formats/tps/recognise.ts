// A task of the IOI's Task Preparation System, or its export for CMS.

import { join } from 'node:path';
import type { UnreadFormat, UnreadPackage } from '../format.js';
import { findFile, hasAnyKey, hasEntry, partsPresent, peekSettings } from '../marks.js';

const recognise = (folder: string): UnreadPackage | undefined => {
  const file = findFile(folder, 'problem.json');
  if (file === undefined) {
    return undefined;
  }
  const settings = peekSettings(file);
  const hasKeys = hasAnyKey(settings, 'time_limit') && hasAnyKey(settings, 'code', 'type', 'task_type');
  if (!hasKeys && findFile(folder, 'subtasks.json', 'solutions.json', 'gen/data') === undefined) {
    return undefined;
  }
  return {
    file,
    parts: partsPresent({
      limits: true,
      subtasks: true,
      checker: hasEntry(join(folder, 'checker'), /^checker\b/),
      grader: settings.has_grader !== false && hasEntry(folder, /^graders?$/),
    }),
    isBatch: !/^(communication|outputonly|twosteps)$/i.test(String(settings.type ?? settings.task_type)),
  };
};

export const tps: UnreadFormat = {
  name: 'TPS',
  entryNames: ['problem.json'],
  testFolders: ['tests'],
  exampleFolders: ['public', 'gen', 'statement', 'attachments'],
  howToGetTests: 'make tests/ with `tps gen`',
  recognise,
};
