// A plain folder of inputs with their answers.

import { basename, join } from 'node:path';
import { WHOLE_GROUP } from '../../model/groups.js';
import { BLANK_PROBLEM, type ProblemSpec } from '../../model/problem.js';
import { AssizeError } from '../../support/errors.js';
import { findPath } from '../code.js';
import { findSolutions } from '../solutions.js';
import { findPlainStatement } from '../statement-files.js';
import { type AnsweredTest, requireAnswer } from '../stored-tests.js';
import { type FoundTests, findTests, listPaths, warningsAbout } from './find-tests.js';
import { PATTERN_EXAMPLE, type TestPatterns } from './pair-by-pattern.js';

export interface PlainFolderOptions extends TestPatterns {
  /** The checker that the user named, if any. */
  checker?: string | undefined;
}

const isSample = ({ name }: { name: string }): boolean => /(^|\/)(sample|example)s?(?![a-z])/i.test(name);

const NAME_THEM = `say which files are which, as in ${PATTERN_EXAMPLE}`;

const noTestsError = (directory: string, { leftOver }: FoundTests, patterns: TestPatterns): AssizeError => {
  if (patterns.inputPattern !== undefined) {
    const cause = `no file like ${patterns.inputPattern} has an answer like ${patterns.answerPattern}`;
    return new AssizeError('usage', `In ${directory}, ${cause}. Check --input-pattern and --answer-pattern.`);
  }
  return new AssizeError(
    'problem',
    leftOver.length === 0
      ? `${directory} is not a problem: it has no problem.yaml and no .in files or other tests. Name a folder that has one or the other.`
      : `In ${directory}, no input and answer can be told by their names: ${listPaths(leftOver)}. Name them like 1.in and 1.ans, or ${NAME_THEM}.`,
  );
};

/** An `.ans` file with no input means a lost test. Any other file may be a program's output, and is only warned of. */
const refuseStrayAnswers = (directory: string, { tests, leftOver }: FoundTests): void => {
  const known = new Set(tests.map(({ name }) => `${name}.ans`.toLowerCase()));
  const stray = leftOver.find((file) => /\.ans$/i.test(file) && !known.has(file.toLowerCase()));
  if (stray !== undefined) {
    const cure = `Add ${stray.replace(/ans$/i, 'in')}, remove the answer, or ${NAME_THEM}.`;
    throw new AssizeError('problem', `${join(directory, stray)} has no input. ${cure}`);
  }
};

const readTests = (directory: string, patterns: TestPatterns): { found: AnsweredTest[]; warnings: string[] } => {
  const inFolder = findTests(directory, patterns);
  if (inFolder.unclear !== undefined) {
    const cause = `${listPaths(inFolder.unclear)} are one test, but more than one could be its input or its answer`;
    throw new AssizeError('problem', `In ${directory}, ${cause}. Remove the others, or ${NAME_THEM}.`);
  }
  const found = inFolder.tests.map((test) => requireAnswer(test, `Or ${NAME_THEM}.`));
  if (found.length === 0) {
    throw noTestsError(directory, inFolder, patterns);
  }
  if (patterns.inputPattern === undefined) {
    refuseStrayAnswers(directory, inFolder);
  }
  return { found, warnings: warningsAbout(inFolder, directory, 'use --input-pattern and --answer-pattern') };
};

export const loadFolder = (directory: string, patterns: TestPatterns = {}): ProblemSpec => {
  const { found, warnings } = readTests(directory, patterns);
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
    statement: findPlainStatement(directory),
    samples,
    warnings,
    solutions: findSolutions(directory),
    testPlan: { tests, order: 'as-listed', lineEnds: 'unix' },
    testsFolder: directory,
  };
};
