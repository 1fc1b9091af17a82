import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { cachedFile } from '../../support/cache.js';
import { AssizeError } from '../../support/errors.js';
import { isFile, listFiles, MAX_FOLDER_DEPTH } from '../../support/files.js';
import { readTestFile } from '../stored-tests.js';
import { type Arguments, argumentsOf, NO_ARGUMENTS } from './arguments.js';
import { listEntries, listTopEntries, settingsNamesOf } from './data-entries.js';
import type { DataGroup } from './data-group.js';
import type { Metadata } from './metadata.js';
import { BOUNDED_KEYS } from './scoring-bounded.js';
import { LEGACY_KEYS } from './scoring-legacy.js';
import { readSettings, type SettingsFile, unknownKeyWarnings } from './settings-file.js';

export interface KattisTest {
  name: string;
  inputPath: string;
  answerPath: string;
  arguments: Arguments;
  files: Record<string, string> | undefined;
}

export interface DataFolder {
  root: DataGroup;
  /** In judging order. */
  tests: KattisTest[];
  /** The arguments of data/secret, which also apply to an input that is not a test. */
  secretArguments: Arguments;
  /** The arguments of data/ itself. */
  topArguments: Arguments;
}

const TEST_KEYS = `args input_validator_flags output_validator_flags input_validator_args output_validator_args
  input_visualizer_args output_visualizer_args full_feedback hint description`;
const GROUP_KEYS = [TEST_KEYS, 'static_validator_args', ...LEGACY_KEYS, ...BOUNDED_KEYS].join(' ');

const readFirstExisting = (metadata: Metadata, paths: readonly string[], keys: string): SettingsFile | undefined => {
  const path = paths.find(isFile);
  if (path === undefined) {
    return undefined;
  }
  const file = readSettings(path, metadata.constants);
  metadata.warnings.push(...unknownKeyWarnings(relative(metadata.directory, path), file.values, keys));
  return file;
};

/** A repository that was cloned without Git LFS has a short note in place of each large file. */
const refuseLfsPointer = (path: string): void => {
  const { size = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
  if (size > 120 && size < 150 && readTestFile(path).toString().startsWith('version https://git-lfs.')) {
    throw new AssizeError('problem', `${path} is a Git LFS pointer, not the test's data. Run \`git lfs pull\`.`);
  }
};

const readTest = (metadata: Metadata, name: string, inherited: Arguments): KattisTest => {
  const stem = join(metadata.directory, 'data', name);
  if (!isFile(`${stem}.in`)) {
    throw new AssizeError('problem', `${stem}.in is a link that leads to no file. Fix or remove it.`);
  }
  [`${stem}.in`, `${stem}.ans`].forEach(refuseLfsPointer);
  const hasOwnSettings = isFile(`${stem}.yaml`) && !/\/(testdata|test_group)$/.test(name);
  if (hasOwnSettings && metadata.isLegacy) {
    metadata.warnings.push(
      `data/${name}.yaml is ignored: a test has settings of its own only from version 2025-09 on.`,
    );
  }
  const settingsPaths = hasOwnSettings && !metadata.isLegacy ? [`${stem}.yaml`] : [];
  const files = listFiles(`${stem}.files`).map((file) => [file, join(`${stem}.files`, file)]);
  return {
    name,
    inputPath: `${stem}.in`,
    answerPath: `${stem}.ans`,
    arguments: argumentsOf(readFirstExisting(metadata, settingsPaths, TEST_KEYS), inherited),
    files: files.length === 0 ? undefined : Object.fromEntries(files),
  };
};

/** An interactive problem's sample may be only an interaction to print in the statement. */
const isStatementOnly = ({ directory, types }: Metadata, name: string): boolean =>
  types.has('interactive') &&
  name.startsWith('sample/') &&
  isFile(join(directory, 'data', `${name}.interaction`)) &&
  !isFile(join(directory, 'data', `${name}.ans`));

/** Requires every answer. The exception is an interactive problem whose answers are all empty: archives drop such files. */
const withAnswers = ({ types, warnings }: Metadata, tests: KattisTest[]): KattisTest[] => {
  const missing = tests.find(({ answerPath }) => !isFile(answerPath));
  if (missing === undefined) {
    return tests;
  }
  const hasContent = ({ answerPath }: KattisTest): boolean => isFile(answerPath) && statSync(answerPath).size > 0;
  if (!types.has('interactive') || tests.some(hasContent)) {
    throw new AssizeError('problem', `${missing.inputPath} has no answer. Put it in ${missing.answerPath}.`);
  }
  warnings.push(`Some tests have no .ans file, first ${missing.name}. The interactor gets an empty one.`);
  const empty = cachedFile('data', 'empty.ans', Buffer.alloc(0));
  return tests.map((test) => (isFile(test.answerPath) ? test : { ...test, answerPath: empty }));
};

interface Tree {
  group: DataGroup;
  tests: KattisTest[];
  /** By the name of each group. */
  arguments: Map<string, Arguments>;
}

/** Reads the folder data/`top`, and all that is under it. */
export const readTree = (metadata: Metadata, top: string, topInherited: Arguments): Tree => {
  const tests: KattisTest[] = [];
  const argumentsByGroup = new Map<string, Arguments>();

  const readGroup = (name: string, inherited: Arguments): DataGroup => {
    const folder = join(metadata.directory, 'data', name);
    if (name.split('/').length > MAX_FOLDER_DEPTH) {
      throw new AssizeError(
        'problem',
        `${folder} is over ${MAX_FOLDER_DEPTH} folders deep. Look for a link that loops.`,
      );
    }
    const settingsPaths = settingsNamesOf(metadata).map((settings) => join(folder, settings));
    const file = readFirstExisting(metadata, settingsPaths, GROUP_KEYS);
    const own = argumentsOf(file, inherited);
    argumentsByGroup.set(name, own);
    const children = (name === '' ? listTopEntries(metadata) : listEntries(metadata, folder))
      .filter(({ stem, isGroup }) => isGroup || !isStatementOnly(metadata, join(name, stem)))
      .map(({ stem, isGroup }) => {
        const child = join(name, stem);
        if (isGroup) {
          return readGroup(child, own);
        }
        tests.push(readTest(metadata, child, own));
        return child;
      });
    if (name.startsWith('secret/') && file !== undefined && children.length === 0) {
      metadata.warnings.pushSerious(
        `The group data/${name} has no tests, so nothing fails it. Add them, or remove it.`,
      );
    }
    return { name, settingsPath: file?.path, settings: file?.values ?? {}, children };
  };

  return { group: readGroup(top, topInherited), tests, arguments: argumentsByGroup };
};

export const readData = (metadata: Metadata): DataFolder => {
  const tree = readTree(metadata, '', NO_ARGUMENTS);
  if (!tree.tests.some(({ name }) => name.startsWith('secret/'))) {
    const cause = `${join(metadata.directory, 'data/secret')} has no tests`;
    const cure = "Add .in and .ans files, or run the package's generators.";
    if (tree.tests.length === 0) {
      throw new AssizeError('problem', `${cause}. ${cure}`);
    }
    metadata.warnings.pushSerious(`${cause}, so a program that only prints the samples' answers is accepted. ${cure}`);
  }
  return {
    root: tree.group,
    tests: withAnswers(metadata, tree.tests),
    secretArguments: tree.arguments.get('secret') ?? NO_ARGUMENTS,
    topArguments: tree.arguments.get('') ?? NO_ARGUMENTS,
  };
};
