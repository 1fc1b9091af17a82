// A Sinol package, as SIO2 takes and sinol-make builds.

import { join } from 'node:path';
import { isFolder } from '../../support/files.js';
import type { UnreadFormat, UnreadPackage } from '../format.js';
import { findFile, hasAnyKey, hasEntry, partsPresent, peekSettings } from '../marks.js';

const recognise = (folder: string): UnreadPackage | undefined => {
  const programs = join(folder, 'prog');
  const config = findFile(folder, 'config.yml');
  // An older package has no config.yml.
  const hasJuryPrograms = isFolder(join(folder, 'in')) && hasEntry(programs, /(chk|ingen|inwer|soc)\./);
  const file = config ?? (hasJuryPrograms ? programs : undefined);
  if (file === undefined) {
    return undefined;
  }
  const settings = config === undefined ? {} : peekSettings(config);
  const hasKeys =
    Object.keys(settings).some((key) => key.startsWith('sinol_')) ||
    (isFolder(join(folder, 'in')) && hasAnyKey(settings, 'scores', 'time_limit', 'time_limits', 'memory_limit'));
  if (!hasKeys && !isFolder(programs)) {
    return undefined;
  }
  return {
    file,
    parts: partsPresent({
      limits: true,
      subtasks: true,
      generator: hasEntry(programs, /ingen\./),
      checker: hasEntry(programs, /chk\./),
      'extra files': hasAnyKey(settings, 'extra_compilation_files', 'extra_execution_files'),
    }),
    isBatch: !hasEntry(programs, /soc\./),
  };
};

export const sinol: UnreadFormat = {
  name: 'Sinol',
  entryNames: ['config.yml', 'prog'],
  testFolders: ['in', 'out'],
  exampleFolders: ['doc', 'attachments'],
  howToGetTests: 'make in/ and out/ with `sinol-make gen`',
  recognise,
};
