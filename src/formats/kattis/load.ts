// A Kattis or ICPC problem package, in any of the format's four versions.

import { basename, join, resolve } from 'node:path';
import { idOfCode } from '../../languages/foreign.js';
import type { Problem, TaskName, TestCase } from '../../model/problem.js';
import type { IncludedFolders } from '../../model/program.js';
import { isFolder, listFolder } from '../../support/files.js';
import { type Case, readData } from './data.js';
import { type Metadata, readMetadata } from './metadata.js';
import { scoringOf } from './scoring.js';
import { readPresentation } from './statement.js';
import { chooseReference, readSubmissions } from './submissions.js';
import { inputArgumentsFor, readInputValidators, readOutputValidators } from './validators.js';

const NOT_RUN = ['input_visualizer', 'output_visualizer', 'static_validator', 'answer_validators'];

const findIncluded = ({ directory, constants }: Metadata): IncludedFolders | undefined => {
  const root = join(directory, 'include');
  const codes = listFolder(root).filter((code) => isFolder(join(root, code)));
  // Of cppgmp and cpp, the plain one comes last, and so it wins.
  codes.sort((a, b) => b.length - a.length);
  const folders = Object.fromEntries(codes.map((code) => [idOfCode(code), join(root, code)]));
  return codes.length === 0 ? undefined : { folders, constants };
};

const taskOf = ({ traits }: Metadata): TaskName => {
  if (traits.has('multi-pass')) {
    return 'multi-pass';
  }
  return traits.has('interactive') ? 'interactive' : 'batch';
};

export const loadKattis = async (yamlPath: string): Promise<Problem> => {
  const metadata = readMetadata(resolve(yamlPath));
  const { directory, version, validatorFlags, warnings } = metadata;
  const { root, cases, secretArguments } = readData(metadata);
  const { parts, groupsOf } = scoringOf(root, { version, metadata: metadata.values, directory });
  const checking = readOutputValidators(metadata, cases);
  const validators = readInputValidators(metadata, secretArguments);
  const included = findIncluded(metadata);
  const solutions = readSubmissions(metadata);
  warnings.push(...NOT_RUN.filter((name) => isFolder(join(directory, name))).map((name) => `${name}/ is not run.`));

  // An interactive problem's files are the interactor's secrets, even in data/sample.
  const isShown = ({ name }: Case): boolean => name.startsWith('sample/') && checking.interactor === undefined;
  const tests = cases.map(
    (test): TestCase => ({
      name: test.name,
      inputPath: test.inputPath,
      answerPath: test.answerPath,
      groups: groupsOf(test.name),
      sample: isShown(test),
      args: test.arguments.submission,
      checkerArgs: [...validatorFlags, ...test.arguments.output],
      validatorArgs: validators.map(({ path }) => inputArgumentsFor(path, test.arguments)),
      ...(test.files && { files: test.files }),
    }),
  );
  const { title = basename(directory), ...presentation } = readPresentation(metadata, cases.filter(isShown));
  return {
    id: basename(directory),
    title,
    directory,
    task: taskOf(metadata),
    limits: metadata.limits,
    io: {},
    ...checking,
    ...presentation,
    defaultCheckerArgs: [...validatorFlags, ...secretArguments.output],
    validators,
    reference: chooseReference(solutions, included),
    solutions,
    submissionRules: { languages: metadata.languages?.map(idOfCode), maxBytes: metadata.maxCodeBytes },
    included,
    testsFolder: join(directory, 'data/secret'),
    loadTests: async () => tests,
    ...parts,
    warnings,
  };
};
