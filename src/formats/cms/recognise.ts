// A task in CMS's Italian format, which task-maker also writes.

import { join } from 'node:path';
import type { UnreadFormat, UnreadPackage } from '../format.js';
import { findFile, hasAnyKey, hasEntry, partsPresent, peekSettings } from '../marks.js';

const KEYS = ['time_limit', 'memory_limit', 'memlimit', 'nome_breve', 'n_input', 'score_type', 'infile'];

const recognise = (folder: string): UnreadPackage | undefined => {
  const task = findFile(folder, 'task.yaml', 'task.yaml.orig', 'task.toml');
  const settings = task === undefined ? {} : peekSettings(task);
  const isTask = task !== undefined && (hasAnyKey(settings, ...KEYS) || hasEntry(folder, /^(gen|sol|check|cor)$/));
  const file = isTask ? task : findFile(folder, 'gen/GEN', 'gen/cases.gen');
  if (file === undefined) {
    return undefined;
  }
  const hasProgram = (pattern: RegExp): boolean =>
    ['check', 'cor'].some((name) => hasEntry(join(folder, name), pattern));
  return {
    file,
    parts: partsPresent({
      limits: true,
      subtasks: true,
      checker: hasProgram(/^(checker|correttore)\b/),
      grader: hasEntry(join(folder, 'sol'), /^grader\./),
      'input and output files': Boolean(settings.infile || settings.outfile),
    }),
    isBatch: !hasProgram(/^manager\b/) && settings.output_only !== true,
  };
};

export const cms: UnreadFormat = {
  name: 'CMS Italian',
  entryNames: ['task.yaml', 'task.yaml.orig', 'task.toml', 'gen'],
  testFolders: ['input', 'output'],
  exampleFolders: ['att', 'gen', 'statement', 'testo'],
  howToGetTests: 'make input/ and output/ with task-maker or cmsMake',
  recognise,
};
