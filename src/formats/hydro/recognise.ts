// A Hydro problem: its test data with a config file, or an export, which has a problem.yaml of Hydro's own.

import { join } from 'node:path';
import { isFolder } from '../../support/files.js';
import type { UnreadFormat, UnreadPackage } from '../format.js';
import { type Settings, wordsOf } from '../kattis/settings.js';
import { findFile, hasAnyKey, partsPresent, peekSettings } from '../marks.js';

const OWN_KEYS = wordsOf(
  `checker_type user_extra_files judge_extra_files time_limit_rate memory_limit_rate multi_pass`,
);
const COMMON_KEYS = wordsOf(`type subType target score time memory filename num_processes detail answers redirect cases
  subtasks langs checker interactor manager validator`);
const OTHER_TYPES = ['interactive', 'communication', 'submit_answer', 'objective', 'remote_judge'];

/** Many tools have a config.yaml, so a key such as `memory` counts only where most of the others are Hydro's too. */
const isHydroConfig = (settings: Settings): boolean => {
  const keys = Object.keys(settings);
  const { type, time, memory } = settings;
  const hasHydroValue =
    ['default', ...OTHER_TYPES].includes(String(type)) ||
    /^[\d.]+[mu]?s?$/i.test(String(time)) ||
    /^[\d.]+([kmg]b?)?$/i.test(String(memory)) ||
    hasAnyKey(settings, 'subtasks', 'cases', 'checker', 'interactor', 'filename', 'score');
  const isMostlyHydro = 2 * keys.filter((key) => COMMON_KEYS.includes(key)).length > keys.length;
  return hasAnyKey(settings, ...OWN_KEYS) || (hasHydroValue && isMostlyHydro);
};

const findExport = (folder: string): string | undefined => {
  const file = isFolder(join(folder, 'testdata')) ? findFile(folder, 'problem.yaml') : undefined;
  const settings = file === undefined ? {} : peekSettings(file);
  const isOtherFormat =
    hasAnyKey(settings, 'format', 'input', 'reference', 'problem_format_version') || isFolder(join(folder, 'data'));
  return !isOtherFormat && hasAnyKey(settings, 'pid', 'title', 'owner', 'tag') ? file : undefined;
};

const recognise = (folder: string): UnreadPackage | undefined => {
  const config = ['testdata/config.yaml', 'testdata/config.yml', 'config.yaml', 'config.yml']
    .flatMap((name) => findFile(folder, name) ?? [])
    .find((path) => isHydroConfig(peekSettings(path)));
  const file = findExport(folder) ?? config;
  if (file === undefined) {
    return undefined;
  }
  const settings = config === undefined ? {} : peekSettings(config);
  return {
    file,
    parts: partsPresent({
      limits: true,
      scoring: true,
      subtasks: hasAnyKey(settings, 'subtasks', 'cases'),
      checker: hasAnyKey(settings, 'checker') || (settings.checker_type ?? 'default') !== 'default',
      'extra files': hasAnyKey(settings, 'user_extra_files'),
      'input and output files': hasAnyKey(settings, 'filename'),
    }),
    isBatch: !OTHER_TYPES.includes(String(settings.type)) && !(Number(settings.multi_pass) > 1),
  };
};

export const hydro: UnreadFormat = {
  name: 'Hydro',
  entryNames: ['config.yaml', 'config.yml', 'testdata'],
  testFolders: ['.'],
  exampleFolders: ['additional_file'],
  howToGetTests: 'download its test data',
  recognise,
};
