// A Kattis or ICPC problem package, in any of the format's four versions.

import { basename, dirname, join, relative, resolve } from 'node:path';
import { idOfCode } from '../../languages/foreign.js';
import type { ProblemSpec, TaskName } from '../../model/problem.js';
import type { IncludedFolders } from '../../model/program.js';
import type { PlannedTest } from '../../model/test-plan.js';
import { isFolder, listFolder } from '../../support/files.js';
import { readYamlText } from '../../support/yaml-file.js';
import type { Format } from '../format.js';
import { readOrReport } from '../program-tests.js';
import { type KattisTest, readData } from './data.js';
import { requireGeneratedTests } from './generators.js';
import { warnOfIgnoredFiles } from './ignored-files.js';
import { type Metadata, readMetadata } from './metadata.js';
import { ignoredScoringKeys, scoringOf } from './scoring.js';
import { readStatementFiles } from './statement.js';
import { chooseReference, readSubmissions } from './submissions.js';
import { readValidatorTests } from './validator-tests.js';
import { inputArgumentsFor, listInputValidators, readInputValidators, readOutputValidators } from './validators.js';

const findIncluded = ({ directory, constants }: Metadata): IncludedFolders | undefined => {
  const root = join(directory, 'include');
  const codes = listFolder(root).filter((code) => isFolder(join(root, code)));
  // Several codes can mean one language, like cppgmp and cpp. The shortest is put last, so that it wins.
  codes.sort((a, b) => b.length - a.length);
  const folders = Object.fromEntries(codes.map((code) => [idOfCode(code), join(root, code)]));
  return codes.length === 0 ? undefined : { folders, constants };
};

const taskOf = ({ types }: Metadata): TaskName => {
  if (types.has('multi-pass')) {
    return 'multi-pass';
  }
  return types.has('interactive') ? 'interactive' : 'batch';
};

const loadKattis = (yamlPath: string): ProblemSpec => {
  const metadata = readMetadata(resolve(yamlPath));
  const { directory, version, validatorFlags, warnings } = metadata;
  requireGeneratedTests(metadata);
  const data = readData(metadata);
  const { root, tests, secretArguments } = data;
  const { parts, groupsOf } = scoringOf(root, { version, metadata: metadata.values, directory });
  const outputValidation = readOutputValidators(metadata, tests);
  const validators = readInputValidators(metadata, secretArguments);
  const validatorsNotRun = listInputValidators(metadata)
    .filter((path) => !validators.some((validator) => validator.path === path))
    .map((path) => relative(directory, path));
  const programTests = readOrReport(validatorsNotRun.length > 0, () => readValidatorTests(metadata, data, validators));
  const included = findIncluded(metadata);
  const solutions = readSubmissions(metadata, included);
  warnOfIgnoredFiles(metadata, outputValidation.answersAreHints === true);
  warnings.push(...ignoredScoringKeys(root, parts.scoreType, directory));

  // An interactive problem's files are for the interactor only, so even those in data/sample are not shown.
  const isShown = ({ name }: KattisTest): boolean =>
    name.startsWith('sample/') && outputValidation.interactor === undefined;
  const planned = tests.map(
    (test): PlannedTest => ({
      name: test.name,
      input: test.inputPath,
      answerPath: test.answerPath,
      groups: groupsOf(test.name),
      sample: isShown(test),
      args: test.arguments.submission,
      checkerSettings: { args: [...validatorFlags, ...test.arguments.output] },
      validatorArgs: validators.map(({ path }) => inputArgumentsFor(path, test.arguments)),
      ...(test.files && { files: test.files }),
    }),
  );
  const { title = basename(directory), ...statement } = readStatementFiles(metadata, tests.filter(isShown));
  return {
    id: basename(directory),
    title,
    directory,
    task: taskOf(metadata),
    limits: metadata.limits,
    io: {},
    ...outputValidation,
    ...statement,
    defaultCheckerSettings: { args: [...validatorFlags, ...secretArguments.output] },
    validators,
    validatorsNotRun,
    reference: chooseReference(solutions),
    solutions,
    programTests,
    submissionRules: { languages: metadata.languages?.map(idOfCode), maxBytes: metadata.maxCodeBytes },
    included,
    testsFolder: join(directory, 'data/secret'),
    testPlan: { tests: planned, order: 'as-listed', lineEnds: 'keep' },
    ...parts,
    ...warnings.toFields(),
  };
};

/** Assize's own format also has a problem.yaml. A Kattis one lacks its required keys, and has its tests in data/. */
const isKattis = (path: string): boolean => {
  const text = /\.ya?ml$/i.test(path) ? readYamlText(path, 'problem') : undefined;
  if (text === undefined || /^["']?(format|input|reference)["']?\s*:/m.test(text)) {
    return false;
  }
  return isFolder(join(dirname(path), 'data')) || /^problem_format_version\s*:/m.test(text);
};

export const kattis: Format = {
  fileNames: ['problem.yaml', 'problem.yml'],
  matches: isKattis,
  isPackage: true,
  testFolder: 'data',
  load: loadKattis,
};
