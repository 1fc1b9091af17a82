// A task in CMS's Italian format, with task-maker's additions.

import { basename, join } from 'node:path';
import { BLANK_PROBLEM, type ProblemSpec } from '../../model/problem.js';
import type { StatementSpec } from '../../model/statement.js';
import type { PlannedTest } from '../../model/test-plan.js';
import { AssizeError } from '../../support/errors.js';
import { codeOfLanguage } from '../../support/language-names.js';
import { printableLine } from '../../support/text.js';
import { PLAIN_FILE_NAME } from '../io-files.js';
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
import { limitsAt } from './limits.js';
import { chooseSource, filesNamed, pathsIn, sourceAt } from './programs.js';
import { findSamples } from './samples.js';
import { readScoring, scoredGroup, testScoringOf } from './scoring.js';
import { OFFICIAL_NAMES, readSolutions } from './solutions.js';
import { placeTests } from './subtasks.js';
import { readTaskFile, type TaskFile } from './task-file.js';
import { constraintFilesOf, STATEMENT_FOLDERS } from './test-list.js';
import { filesOfTest, listTests, storedAnswerOf } from './tests.js';
import { planValidation } from './validators.js';

const readLimits = (task: TaskFile, warnings: Warnings): ProblemSpec['limits'] => {
  const { data, path } = task;
  const timeKey = data.time_limit == null && data.timeout != null ? 'timeout' : 'time_limit';
  const memoryKey = data.memory_limit == null && data.memlimit != null ? 'memlimit' : 'memory_limit';
  const missing = ([timeKey, memoryKey] as const).filter((key) => data[key] == null);
  if (!data.output_only && missing.length > 0) {
    warnings.push(`${basename(path)} has no ${missing.join(' or ')}, so Assize's default applies.`);
  }
  return limitsAt(task, timeKey, memoryKey, 'MB');
};

/** Markdown first, then PDF, then TeX. Within a type, the task's main statement and then English. */
const findStatement = (folders: readonly string[]): string | undefined => {
  const paths = folders.flatMap(pathsIn);
  return ['md', 'pdf', 'tex', 'typ']
    .flatMap((type) => ['statement', 'testo', 'english', 'italian'].map((name) => `/${name}.${type}`))
    .concat('.pdf')
    .flatMap((ending) => paths.filter((path) => path.endsWith(ending)))[0];
};

/** A translation is named after its language, like english.pdf. */
const findStatementSpec = (directory: string, folders: readonly string[], main: string | undefined): StatementSpec => {
  const names = `(?:statement|testo)(?:[._-]${LANGUAGE_CODE})?`;
  const translations = findStatementFiles(
    folders,
    '(?!statement|testo)(?<language>[a-z]{4,})',
    PDF_BEFORE_LATEX,
  ).filter(({ language = '' }) => codeOfLanguage(language) !== undefined);
  const files = [...findStatementFiles(folders, names, PDF_BEFORE_LATEX), ...translations];
  return { files: withMainFile(files, main), attachments: findAttachments(directory, 'att') };
};

export const loadItalian = async (directory: string, file: string): Promise<ProblemSpec> => {
  const warnings = new Warnings();
  const task = readTaskFile(file, warnings);
  const judging = readJudging(task, warnings);
  const list = listTests(task, warnings);
  const listed = list.resolveSubtasks();
  const scoring = readScoring(task, list, listed, warnings);
  const placed = placeTests(list.path, scoring.subtasks, list.tests, warnings);
  const validatorSettings = { protocol: 'task-maker', extraFiles: constraintFilesOf(directory) } as const;
  const { runsOf, ...validation } = planValidation(directory, listed, validatorSettings, warnings);
  const official = chooseSource(filesNamed(join(directory, 'sol'), ...OFFICIAL_NAMES));
  const hasManager = judging.task === 'communication';
  // CMS does not give a manager the stored answer.
  const noAnswer = hasManager ? await storeText('') : undefined;
  const scoringOf = testScoringOf(task, scoring, hasManager || judging.checker.kind === 'program');

  const tests: PlannedTest[] = [];
  for (const test of placed.tests) {
    const { name, sample, groups } = test;
    const { input, answerPath: storedAnswer } = await filesOfTest(directory, test);
    const answerPath = noAnswer ?? storedAnswer;
    if (answerPath === undefined && official === undefined) {
      const cure = typeof input === 'string' ? 'Add either' : 'Add the solution, or the stored input and answer';
      throw new AssizeError(
        'problem',
        `The test ${name} needs its answer, ${storedAnswerOf(directory, name)}, or sol/solution.* to make it. ${cure}.`,
      );
    }
    tests.push({
      name,
      sample: sample && !hasManager,
      groups,
      input,
      answerPath,
      validatorRuns: runsOf(name),
      ...scoringOf(test),
    });
  }

  const { data } = task;
  const shortName = data.name ?? data.nome_breve ?? '';
  const id = PLAIN_FILE_NAME.test(shortName) ? shortName : basename(directory);
  const statementFolders = STATEMENT_FOLDERS.map((name) => join(directory, name));
  const statementPath = findStatement(statementFolders);
  return {
    ...BLANK_PROBLEM,
    ...judging,
    ...validation,
    id,
    title: printableLine(data.title || data.nome || id),
    directory,
    limits: readLimits(task, warnings),
    groups: placed.groups.map((group) => scoredGroup(scoring, group)),
    statementPath,
    statement: findStatementSpec(directory, statementFolders, statementPath),
    samples: findSamples([...statementFolders, join(directory, 'att')], (name) =>
      name.replace(/input(?=\d*(\.txt)?$)/, 'output'),
    ),
    reference: official === undefined ? undefined : { kind: 'program', ...sourceAt(directory, official) },
    solutions: readSolutions(directory, scoring.subtasks, warnings),
    testPlan: { tests, order: 'as-listed', lineEnds: 'unix' },
    ...warnings.toFields(),
  };
};
