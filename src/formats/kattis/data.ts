import { existsSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { cachedFile } from '../../support/cache.js';
import { AssizeError } from '../../support/errors.js';
import { isFile, isFolder, listFiles, listFolder, MAX_FOLDER_DEPTH } from '../../support/files.js';
import { type Arguments, argumentsOf, NO_ARGUMENTS } from './arguments.js';
import type { DataGroup } from './data-group.js';
import type { Metadata } from './metadata.js';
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
}

const KEYS = `on_reject grading grader_flags accept_score reject_score range scoring max_score score_aggregation
  require_pass args input_validator_flags output_validator_flags input_validator_args output_validator_args
  static_validator_args input_visualizer_args output_visualizer_args full_feedback hint description`;

const readFirstExisting = (metadata: Metadata, paths: readonly string[]): SettingsFile | undefined => {
  const path = paths.find(isFile);
  if (path === undefined) {
    return undefined;
  }
  const file = readSettings(path, metadata.constants);
  metadata.warnings.push(...unknownKeyWarnings(relative(metadata.directory, path), file.values, KEYS));
  return file;
};

const readTest = (metadata: Metadata, name: string, inherited: Arguments): KattisTest => {
  const stem = join(metadata.directory, 'data', name);
  if (!isFile(`${stem}.in`)) {
    throw new AssizeError('problem', `${stem}.in is a link that leads to no file. Fix or remove it.`);
  }
  const hasOwnSettings = !metadata.isLegacy && !/\/(testdata|test_group)$/.test(name);
  const files = listFiles(`${stem}.files`).map((file) => [file, join(`${stem}.files`, file)]);
  return {
    name,
    inputPath: `${stem}.in`,
    answerPath: `${stem}.ans`,
    arguments: argumentsOf(readFirstExisting(metadata, hasOwnSettings ? [`${stem}.yaml`] : []), inherited),
    files: files.length === 0 ? undefined : Object.fromEntries(files),
  };
};

/** The tests and folders in a folder, in the order of their names' characters, where 10 comes before 2. */
const listChildren = (metadata: Metadata, folder: string): { stem: string; isGroup: boolean }[] =>
  listFolder(folder)
    .flatMap((entry) => {
      const path = join(folder, entry);
      if (isFolder(path)) {
        return entry.endsWith('.files') ? [] : { stem: entry, isGroup: true };
      }
      if (entry.endsWith('.in')) {
        return { stem: entry.slice(0, -'.in'.length), isGroup: false };
      }
      if (!existsSync(path) || (entry.endsWith('.ans') && !isFile(path.replace(/ans$/, 'in')))) {
        metadata.warnings.push(`${relative(metadata.directory, path)} belongs to no test, and is ignored.`);
      }
      return [];
    })
    .sort((a, b) => Number(a.stem > b.stem) - Number(a.stem < b.stem));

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

export const readData = (metadata: Metadata): DataFolder => {
  const tests: KattisTest[] = [];
  let secretArguments = NO_ARGUMENTS;
  const settingsNames = metadata.isLegacy ? ['testdata.yaml', 'test_group.yaml'] : ['test_group.yaml', 'testdata.yaml'];

  const readGroup = (name: string, inherited: Arguments): DataGroup => {
    const folder = join(metadata.directory, 'data', name);
    if (name.split('/').length > MAX_FOLDER_DEPTH) {
      throw new AssizeError(
        'problem',
        `${folder} is over ${MAX_FOLDER_DEPTH} folders deep. Look for a link that loops.`,
      );
    }
    const file = readFirstExisting(
      metadata,
      settingsNames.map((settings) => join(folder, settings)),
    );
    const own = argumentsOf(file, inherited);
    secretArguments = name === 'secret' ? own : secretArguments;
    const children = listChildren(metadata, folder)
      // The other folders of data/ test the validators.
      .filter(({ stem, isGroup }) => name !== '' || (isGroup && ['sample', 'secret'].includes(stem)))
      .filter(({ stem, isGroup }) => isGroup || !isStatementOnly(metadata, join(name, stem)))
      .map(({ stem, isGroup }) => {
        const child = join(name, stem);
        if (isGroup) {
          return readGroup(child, own);
        }
        tests.push(readTest(metadata, child, own));
        return child;
      });
    return { name, settingsPath: file?.path, settings: file?.values ?? {}, children };
  };

  const root = readGroup('', NO_ARGUMENTS);
  if (tests.length === 0) {
    const secret = join(metadata.directory, 'data/secret');
    throw new AssizeError(
      'problem',
      `${secret} has no tests. Add .in and .ans files, or run the package's generators.`,
    );
  }
  return { root, tests: withAnswers(metadata, tests), secretArguments };
};
