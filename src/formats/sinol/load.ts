import { basename, join } from 'node:path';
import { maxScoreOf } from '../../model/groups.js';
import { BLANK_PROBLEM, type ProblemSpec } from '../../model/problem.js';
import type { ProgramSpec } from '../../model/program.js';
import type { TestPlan } from '../../model/test-plan.js';
import { AssizeError } from '../../support/errors.js';
import { listFolder } from '../../support/files.js';
import { KIB } from '../../support/units.js';
import { listPaths } from '../folder/find-tests.js';
import { findFile, peekText } from '../marks.js';
import { findAttachments, findStatementFiles, LANGUAGE_CODE, PDF_BEFORE_LATEX } from '../statement-files.js';
import { storeText } from '../stored-tests.js';
import { Warnings } from '../warnings.js';
import { type ConfigFile, readConfig } from './config.js';
import { planTests } from './plan.js';
import { findGenerator, findNeededProgram, findProgram, readGraders } from './programs.js';
import { readSolutions } from './solutions.js';
import type { TestContext } from './tests.js';

/** SIO2's, for a package that states none. */
const DEFAULT_TIME_MS = 10_000;
const DEFAULT_MEMORY_MB = 64;

/** SIO2 takes the folder's name, which a download or a zip may have changed, so the files' names come first. */
const findTaskId = (folder: string, { data, errorAt }: ConfigFile): string => {
  const isNamedForFolder = (name: string): boolean =>
    name.startsWith(basename(folder)) && /^\d/.test(name.slice(basename(folder).length));
  const stems = [
    ...listFolder(join(folder, 'prog')).map((name) => /^(.+)(chk|ingen|inwer|soc)\.\w+$/.exec(name)?.[1]),
    ...listFolder(join(folder, 'in')).map((name) =>
      isNamedForFolder(name) ? basename(folder) : /^(\D*)\d.*\.in$/.exec(name)?.[1],
    ),
  ];
  const taskId = data.sinol_task_id ?? stems.find((stem) => stem !== undefined) ?? basename(folder);
  if (!/^[\w-]*$/.test(taskId)) {
    throw errorAt(['sinol_task_id'], "must be the letters that start the names of the task's files, like abc.");
  }
  return taskId;
};

const readInteractor = (file: ConfigFile, program: ProgramSpec | undefined): ProgramSpec | undefined => {
  const processes = file.data.num_processes ?? 1;
  const communication = { processes, io: 'streams', alwaysGivesIndex: true, limitsEachProcess: true } as const;
  return program && { ...program, protocol: 'sinol', communication };
};

const requireAnswers = ({ folder, taskId }: TestContext, { tests, written }: TestPlan): void => {
  const hasNoOutputs = listFolder(join(folder, 'out')).length === 0;
  const unanswered =
    tests.find(({ answerPath }) => answerPath === undefined)?.input ??
    (hasNoOutputs && written?.command.generator.path);
  if (typeof unanswered === 'string') {
    throw new AssizeError(
      'problem',
      `${unanswered} needs answers. Put them in out/, or add the model solution as prog/${taskId}.cpp.`,
    );
  }
};

const lostInputWarnings = ({ folder }: TestContext): string[] => {
  const lost = listFolder(join(folder, 'out')).filter(
    (name) => name.endsWith('.out') && findFile(folder, `in/${name.replace(/out$/, 'in')}`) === undefined,
  );
  return lost.length === 0
    ? []
    : [`${join(folder, 'in')} has no input for ${listPaths(lost)} in out/. Add the inputs, or remove the answers.`];
};

/** SIO2 gives a little more than the statement's \RAM, in MB, says. */
const memoryOfStatement = (latex: string): number => {
  const stated = Number(/\\RAM\{(\d+)\}/.exec(latex)?.[1] ?? DEFAULT_MEMORY_MB);
  return (stated + Math.ceil(stated / 32)) * 1000 * KIB;
};

export const loadSinol = async (folder: string): Promise<ProblemSpec> => {
  const file = readConfig(folder);
  const config = file.data;
  const warnings = new Warnings();
  const taskId = findTaskId(folder, file);
  const programs = join(folder, 'prog');
  const programOf = (role: string): ProgramSpec | undefined => findProgram(programs, taskId + role);
  const statementOf = (...endings: string[]): string | undefined =>
    findFile(join(folder, 'doc'), ...endings.map((ending) => `${taskId}zad${ending}`));
  const latex = peekText(statementOf('.tex') ?? '').replace(/(?<!\\)%.*/g, '');
  const defaults = { timeMs: DEFAULT_TIME_MS, memoryBytes: memoryOfStatement(latex) };
  const context: TestContext = { folder, taskId, config, defaults };

  const interactor = readInteractor(file, findNeededProgram(programs, `${taskId}soc`));
  const generator = await findGenerator(programs, taskId);
  const plan = planTests(file, context, generator, interactor && (await storeText('')));
  const reference = programOf('');
  if (reference === undefined && interactor === undefined) {
    requireAnswers(context, plan.testPlan);
  }
  if (generator === undefined) {
    warnings.pushSerious(...lostInputWarnings(context));
  }
  if (config.sinol_contest_type === 'oi') {
    warnings.push(
      'In the Polish olympiad, a test loses points once it takes half of its time limit. Assize gives it all of them.',
    );
  }
  const checker = findNeededProgram(programs, `${taskId}chk`);
  const validator = programOf('inwer');
  const graders = readGraders(file, programs, warnings);
  return {
    ...BLANK_PROBLEM,
    ...plan,
    ...warnings.toFields(),
    id: basename(folder),
    title: config.title_en ?? config.title ?? /\\title\{([^{}]+)\}/.exec(latex)?.[1] ?? basename(folder),
    directory: folder,
    statementPath: statementOf('-en.pdf', '.pdf', '.tex'),
    statement: {
      files: findStatementFiles([join(folder, 'doc')], `.*zad(?:-${LANGUAGE_CODE})?`, PDF_BEFORE_LATEX),
      attachments: findAttachments(folder, 'attachments'),
    },
    samples: plan.testPlan.tests.flatMap(({ name, sample, input, answerPath }) =>
      sample && !name.endsWith('ocen') && typeof input === 'string' && answerPath !== undefined && !interactor
        ? { name, inputPath: input, answerPath }
        : [],
    ),
    task: interactor === undefined ? 'batch' : 'communication',
    graders,
    checker: checker ? { ...checker, protocol: 'sinol' } : { kind: 'standard', name: 'white-diff' },
    interactor,
    answersAreHints: interactor !== undefined || graders !== undefined,
    validators: validator === undefined ? [] : [{ ...validator, protocol: 'sinol', args: [`${taskId}0.in`] }],
    reference,
    solutions: readSolutions(config, programs, taskId, maxScoreOf(plan)),
  };
};
