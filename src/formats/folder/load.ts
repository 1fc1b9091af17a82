// A plain folder of .in files with their answers.

import { basename, join } from 'node:path';
import { WHOLE_GROUP } from '../../model/groups.js';
import { DEFAULT_LIMITS, type Problem } from '../../model/problem.js';
import { AssizeError } from '../../support/errors.js';
import { findPath } from '../code.js';
import { findSolutions } from '../solutions.js';
import { cleanCopyOf, findStoredTests, refuseStrayAnswers, requireAnswer } from '../stored-tests.js';

const isSample = ({ name }: { name: string }): boolean => /(^|\/)(sample|example)s?(?![a-z])/i.test(name);

export const loadFolder = (directory: string): Problem => {
  const found = findStoredTests(directory).map(requireAnswer);
  if (found.length === 0) {
    throw new AssizeError(
      'problem',
      `${directory} is not a problem: it has no problem.yaml and no .in files. Name a folder that has one or the other.`,
    );
  }
  refuseStrayAnswers(directory, found);
  const samples = found.filter(isSample);
  return {
    id: basename(directory),
    title: basename(directory),
    directory,
    task: 'batch',
    limits: DEFAULT_LIMITS,
    io: {},
    groups: [WHOLE_GROUP],
    scoringRules: 'subtasks',
    checker: { kind: 'standard', name: 'tokens' },
    statementPath: findPath(join(directory, 'statement.md')),
    samples,
    validators: [],
    solutions: findSolutions(directory),
    testsFolder: directory,
    loadTests: () =>
      Promise.all(
        [...samples, ...found.filter((test) => !isSample(test))].map(async (test) => ({
          name: test.name,
          inputPath: await cleanCopyOf(test.inputPath),
          answerPath: await cleanCopyOf(test.answerPath),
          groups: [WHOLE_GROUP.name],
          sample: isSample(test),
        })),
      ),
  };
};
