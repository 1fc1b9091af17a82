// A task of the IOI's Task Preparation System, or its export for CMS.

import { join } from 'node:path';
import { BLANK_PROBLEM, type ProblemSpec } from '../../model/problem.js';
import type { PlannedTest } from '../../model/test-plan.js';
import { AssizeError } from '../../support/errors.js';
import { pathsIn, sourceAt } from '../cms/programs.js';
import { findSamples } from '../cms/samples.js';
import { placeTests } from '../cms/subtasks.js';
import { planValidation } from '../cms/validators.js';
import {
  findAttachments,
  findStatementFiles,
  LANGUAGE_CODE,
  PDF_BEFORE_LATEX,
  withMainFile,
} from '../statement-files.js';
import { storeText } from '../stored-tests.js';
import { Warnings } from '../warnings.js';
import { readJudging } from './judging.js';
import { readSolutions } from './solutions.js';
import { readSubtasks } from './subtasks.js';
import { readTaskFile } from './task-file.js';
import { filesOfTest, readFrame } from './tests.js';

const STATEMENT_NAMES = [/\/index\.md$/, /\/(?!readme)[^/]*\.md$/i, /\/en[^/]*\.pdf$/, /\.pdf$/, /\.tex$/];

const findStatement = (directory: string): Pick<ProblemSpec, 'statementPath' | 'statement'> => {
  const folders = ['statement', 'statements'].map((folder) => join(directory, folder));
  const paths = folders.flatMap(pathsIn);
  const [statementPath] = STATEMENT_NAMES.flatMap((pattern) => paths.filter((path) => pattern.test(path)));
  const files = withMainFile(findStatementFiles(folders, `index|${LANGUAGE_CODE}`, PDF_BEFORE_LATEX), statementPath);
  return { statementPath, statement: { files, attachments: findAttachments(directory, 'attachments', 'public') } };
};

export const loadTps = async (directory: string, file: string): Promise<ProblemSpec> => {
  const warnings = new Warnings();
  const task = readTaskFile(file);
  const judging = readJudging(task);
  const { path, subtasks, isSum, ...listing } = readSubtasks(task, warnings);
  const listed = [...listing.tests].map(([name, line]) => ({ name, line }));
  const placed = placeTests(path, subtasks, listed, warnings);
  const { runsOf, ...validation } = planValidation(directory, subtasks, {}, warnings);
  const { solutions, modelPath } = readSolutions(task, subtasks, warnings);
  const frame = readFrame(directory);
  const needsAnswers = judging.interactor === undefined || judging.checker.kind === 'program';
  const noAnswer = needsAnswers ? undefined : await storeText('');
  // A grader's or a manager's files hold secrets, and are not the ones that the statement shows.
  const showsSamples =
    frame === undefined && judging.interactor === undefined && judging.graders?.default !== undefined;

  const tests: PlannedTest[] = [];
  for (const { name, line, groups } of placed.tests) {
    const { input, answerPath: storedAnswer } = await filesOfTest(directory, name, line, frame);
    const answerPath = noAnswer ?? storedAnswer;
    if (answerPath === undefined && modelPath === undefined) {
      throw new AssizeError(
        'problem',
        `${join(directory, 'tests', name)}.out is missing, and solution/ has no file that solutions.json marks as the model_solution, to make it. Add either.`,
      );
    }
    const sample = showsSamples && groups.some((group) => /^(samples?|examples?)$/i.test(group));
    tests.push({ name, sample, groups, input, answerPath, validatorRuns: runsOf(name) });
  }

  const { id, title, limits, io } = task;
  const stored = tests.flatMap(({ name, sample, input, answerPath }) =>
    sample && typeof input === 'string' && answerPath !== undefined ? { name, inputPath: input, answerPath } : [],
  );
  const examples = findSamples([join(directory, 'public', 'examples')], (name) => name.replace(/\.in$/, '.out'));
  return {
    ...BLANK_PROBLEM,
    ...judging,
    ...validation,
    id,
    title,
    directory,
    task: task.task,
    limits,
    io,
    groups: placed.groups.map((group) => (isSum ? { ...group, scoring: 'each' } : group)),
    ...findStatement(directory),
    samples: examples.length > 0 ? examples : stored,
    reference: modelPath === undefined ? undefined : { kind: 'program', ...sourceAt(directory, modelPath) },
    solutions,
    // TPS runs dos2unix on every input.
    testPlan: { tests, order: 'as-listed', lineEnds: 'unix' },
    ...warnings.toFields(),
  };
};
