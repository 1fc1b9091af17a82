// A plain folder of .in files with their answers.

import { basename, join } from 'node:path';
import { WHOLE_GROUP } from '../../model/groups.js';
import { BLANK_PROBLEM, type ProblemSpec } from '../../model/problem.js';
import { AssizeError } from '../../support/errors.js';
import { findPath } from '../code.js';
import { findSolutions } from '../solutions.js';
import { findStoredTests, refuseStrayAnswers, requireAnswer } from '../stored-tests.js';

const isSample = ({ name }: { name: string }): boolean => /(^|\/)(sample|example)s?(?![a-z])/i.test(name);

export const loadFolder = (directory: string): ProblemSpec => {
  const found = findStoredTests(directory).map(requireAnswer);
  if (found.length === 0) {
    throw new AssizeError(
      'problem',
      `${directory} is not a problem: it has no problem.yaml and no .in files. Name a folder that has one or the other.`,
    );
  }
  refuseStrayAnswers(directory, found);
  const samples = found.filter(isSample);
  const tests = [...samples, ...found.filter((test) => !isSample(test))].map((test) => ({
    name: test.name,
    sample: isSample(test),
    input: test.inputPath,
    answerPath: test.answerPath,
    groups: [WHOLE_GROUP.name],
  }));
  return {
    ...BLANK_PROBLEM,
    id: basename(directory),
    title: basename(directory),
    directory,
    statementPath: findPath(join(directory, 'statement.md')),
    samples,
    solutions: findSolutions(directory),
    testPlan: { tests, order: 'as-listed', lineEnds: 'unix' },
    testsFolder: directory,
  };
};
