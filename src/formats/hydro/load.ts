import { basename, dirname, join, relative } from 'node:path';
import { BLANK_PROBLEM, DEFAULT_LIMITS, type ProblemSpec } from '../../model/problem.js';
import type { PlannedTest } from '../../model/test-plan.js';
import { listFolder } from '../../support/files.js';
import { printableLine } from '../../support/text.js';
import { chooseReference } from '../kattis/submissions.js';
import { findLooseSolutions } from '../loose-solutions.js';
import { findFile, peekSettings, peekText } from '../marks.js';
import { findAttachments, findPlainStatement } from '../statement-files.js';
import { largestLimits, limitFactorsOf, type OwnLimits } from '../test-limits.js';
import { testNamer } from '../test-names.js';
import { readExtraFiles } from './extra-files.js';
import { type HydroPackage, openPackage } from './package.js';
import { languageOf, readProgram, sourceOf } from './programs.js';
import { type Case, groupNameOf, groupOf, readSubtasks } from './subtasks.js';
import { readTask } from './task.js';

interface Rate {
  language: string;
  time: number;
  memory: number;
}

/** PyPy comes first, since a rate for Python also fits it. */
const readRates = ({ config }: HydroPackage): Rate[] => {
  const [times, memories] = [config.time_limit_rate ?? {}, config.memory_limit_rate ?? {}];
  return Object.keys({ ...times, ...memories })
    .map((id) => ({ language: languageOf(id), time: times[id] || 1, memory: memories[id] || 1 }))
    .sort((a, b) => Number(b.language === 'pypy') - Number(a.language === 'pypy'));
};

const limitsOf = ({ timeMs, memoryBytes }: Case, rates: readonly Rate[]): OwnLimits[] => [
  ...rates.map(({ language, time, memory }) => ({
    language,
    timeMs: timeMs * time,
    memoryBytes: memoryBytes * memory,
  })),
  { timeMs, memoryBytes },
];

/** What a contestant calls the answer to a case of `submit_answer`. With no `filename`, the input holds the name. */
const answerFileOf = ({ config, pathOf }: HydroPackage, { id, keys, input }: Case): string | undefined => {
  if (config.subType !== 'multi') {
    return undefined;
  }
  return (
    config.filename?.replace('#', String(id)) ||
    peekText(pathOf([...keys, 'input'], input))
      .trim()
      .slice(0, 100)
  );
};

const findStatement = (directory: string): string | undefined =>
  findFile(
    directory,
    'problem.md',
    'problem_en.md',
    ...listFolder(directory).filter((name) => /^problem_.*\.md$/.test(name)),
    'statement.md',
  );

/** `file` is a config file, or an export's problem.yaml. */
export const loadHydro = async (directory: string, file: string): Promise<ProblemSpec> => {
  const isExport = basename(file) === 'problem.yaml';
  const hydro = await openPackage(isExport ? join(directory, 'testdata') : dirname(file));
  const { config, pathOf } = hydro;
  const task = readTask(hydro);
  const subtasks = readSubtasks(hydro);
  const allCases = subtasks.flatMap(({ cases }) => cases);
  if (task.task === 'output-only' && config.subType !== 'multi' && allCases.length > 1) {
    const cure = 'Give it `subType: multi`, for a file for each case, or keep one case.';
    throw hydro.errorAt(['type'], `judges one submitted file on several cases, which Assize does not do. ${cure}`);
  }
  const limits = { ...DEFAULT_LIMITS, ...largestLimits(allCases) };
  const isJudgedByProgram = task.checker.kind === 'program' || task.interactor !== undefined;
  const rates = readRates(hydro);
  const nameFor = testNamer();
  const planned = subtasks.map((subtask) => {
    const tests = subtask.cases.map(
      (test): PlannedTest => ({
        name: nameFor(
          (task.task === 'output-only' && answerFileOf(hydro, test)) || test.input?.replace('/dev/null', ''),
        ),
        sample: false,
        groups: [groupNameOf(subtask.id)],
        input: pathOf([...test.keys, 'input'], test.input),
        answerPath: pathOf([...test.keys, 'output'], test.output),
        ...(subtask.type !== 'min' && { points: test.score }),
        ...(isJudgedByProgram && { checkerSettings: { pointsScale: { unit: 'share', outOf: test.score } } }),
        ...limitFactorsOf(limits, limitsOf(test, rates)),
      }),
    );
    return {
      tests,
      group: groupOf(
        subtask,
        tests.map(({ name }) => name),
      ),
    };
  });
  const id = basename(basename(directory) === 'testdata' ? dirname(directory) : directory);
  const title = peekSettings(join(directory, 'problem.yaml')).title;
  const solutions = findLooseSolutions(directory, ...[relative(directory, hydro.folder)].filter(Boolean));
  return {
    ...BLANK_PROBLEM,
    ...task,
    id,
    title: typeof title === 'string' ? printableLine(title) : id,
    directory,
    statementPath: findStatement(directory),
    statement: {
      files: findPlainStatement(directory).files,
      imageFolders: [join(directory, 'additional_file')],
      attachments: findAttachments(directory, 'additional_file'),
    },
    limits,
    submissionRules: config.langs?.length ? { languages: [...new Set(config.langs.map(languageOf))] } : undefined,
    graders: task.task === 'output-only' ? undefined : readExtraFiles(hydro),
    groups: planned.map(({ group }) => group),
    answersAreHints: isJudgedByProgram,
    validators: sourceOf(hydro, 'validator').file ? [readProgram(hydro, 'validator', 'testlib')] : [],
    solutions,
    reference: chooseReference(solutions),
    testPlan: { tests: planned.flatMap(({ tests }) => tests), order: 'as-listed', lineEnds: 'keep' },
    ...hydro.warnings.toFields(),
  };
};
