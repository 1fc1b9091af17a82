import { basename } from 'node:path';
import { BLANK_PROBLEM, DEFAULT_LIMITS, MAX_LIMITS, type ProblemSpec } from '../../model/problem.js';
import type { CheckerSettings } from '../../model/program.js';
import type { GeneratorCommand, PlannedTest } from '../../model/test-plan.js';
import { itemAt } from '../../support/required.js';
import { MIB } from '../../support/units.js';
import { chooseReference } from '../kattis/submissions.js';
import { findLooseSolutions } from '../loose-solutions.js';
import { findFile } from '../marks.js';
import { findPlainStatement } from '../statement-files.js';
import { storeText } from '../stored-tests.js';
import { testNamer } from '../test-names.js';
import { type Case, groupCases, readCases, sharedSetting } from './cases.js';
import { type DmojChecker, readChecker } from './checker.js';
import { type DmojPackage, openPackage } from './package.js';
import { readProgram } from './programs.js';
import type { CaseSettings } from './schema.js';
import { readIo, readTask } from './task.js';
import { readTestSuite } from './testsuite.js';

const DEFAULT_OUTPUT_BYTES = 24 * MIB;

const GENERATOR_SECONDS = { usual: 20, most: 300 };

/** DMOJ keeps the limits in its site's database. The rule gives Assize's default unless an accepted solution needs more. */
const TIME_RULE = { multiplier: 3, resolutionMs: DEFAULT_LIMITS.timeMs };

const commandOf = (
  dmoj: DmojPackage,
  { settings, keysOf }: Case,
  given: NonNullable<CaseSettings['generator']>,
): GeneratorCommand => {
  const generator = typeof given === 'string' || Array.isArray(given) ? { source: given } : given;
  const { source: files, language: lang, flags, args, time_limit: seconds } = generator;
  return {
    generator: readProgram(dmoj, keysOf('generator'), { files, lang, flags }),
    args: settings.generator_args?.length ? settings.generator_args : (args ?? []),
    answersOnStderr: true,
    timeMs: 1000 * Math.min(seconds || GENERATOR_SECONDS.usual, GENERATOR_SECONDS.most),
    ...(settings.generator_in && { stdinPath: dmoj.pathOf(keysOf('generator_in'), settings.generator_in) }),
  };
};

/** `empty` is the path of an empty file, which stands for an input or an answer that is not given. */
const filesOf = (dmoj: DmojPackage, test: Case, empty: string): Pick<PlannedTest, 'input' | 'answerPath'> => {
  const { settings, keysOf } = test;
  const [input, answerPath] = (['in', 'out'] as const).map((key) =>
    settings[key] ? dmoj.pathOf(keysOf(key), settings[key]) : undefined,
  );
  if (settings.generator && input === undefined) {
    return { input: commandOf(dmoj, test, settings.generator), answerPath };
  }
  if (settings.generator && answerPath === undefined) {
    const cause = 'has a generator but no `out`, which versions of DMOJ read in different ways';
    throw dmoj.errorAt(
      keysOf('in'),
      `${cause}. Rename it \`generator_in\` if the generator reads it, or else add \`out\`.`,
    );
  }
  return { input: input ?? empty, answerPath: answerPath ?? empty };
};

const checkerSettingsOf = ({ checker, givesPercent }: DmojChecker, test: Case, position: number): CheckerSettings => ({
  pointsScale: { unit: 'share', outOf: givesPercent ? 100 : test.points },
  ...(checker.kind === 'program' &&
    checker.protocol === 'dmoj-python' && { args: [JSON.stringify({ case_position: position, batch: test.batch })] }),
});

const outputLimitOf = (cases: readonly Case[]): number => {
  const most = Math.max(...cases.map(({ settings }) => settings.output_limit_length || DEFAULT_OUTPUT_BYTES));
  return Math.min(Math.ceil(most), MAX_LIMITS.outputBytes);
};

export const loadDmoj = async (directory: string, file: string): Promise<ProblemSpec> => {
  const dmoj = await openPackage(directory, file);
  const cases = readCases(dmoj);
  const { groups, groupOfCase } = groupCases(dmoj, cases);
  const checkerSetting = sharedSetting(dmoj, cases, 'checker');
  const task = readTask(dmoj, (checkerSetting.value || 'standard') !== 'standard');
  const runsChecker = task.interactor === undefined || task.interactor.protocol === 'testlib';
  const checking = readChecker(dmoj, checkerSetting.keys, runsChecker ? checkerSetting.value : undefined);
  const isJudgedByProgram = checking.checker.kind === 'program' || task.interactor !== undefined;
  const empty = await storeText('');
  const nameFor = testNamer();
  const tests = cases.map((test, index): PlannedTest => {
    const group = itemAt(groupOfCase, index);
    return {
      // A submission to an output-only problem names its files like the answers.
      name: nameFor(task.task === 'output-only' ? test.settings.out : test.settings.in),
      sample: false,
      groups: [group.name],
      ...(group.scoring === 'each' && { points: test.points }),
      ...(isJudgedByProgram && { checkerSettings: checkerSettingsOf(checking, test, index) }),
      ...filesOf(dmoj, test, empty),
    };
  });
  if (dmoj.init.hints?.includes('nobigmath')) {
    dmoj.warnings.push(`${file}: the hint nobigmath has no effect here, so Java may use BigInteger and BigDecimal.`);
  }
  const suite = readTestSuite(directory);
  const solutions = [...suite.solutions, ...findLooseSolutions(directory)];
  const isBinary = sharedSetting(dmoj, cases, 'binary_data').value;
  const isIdentical = checking.checker.kind === 'standard' && checking.checker.name === 'dmoj-identical';
  return {
    ...BLANK_PROBLEM,
    ...task,
    id: basename(directory),
    title: basename(directory),
    directory,
    statementPath: findFile(directory, 'statement.md', 'problem.md'),
    statement: findPlainStatement(directory, 'dmoj'),
    limits: { ...DEFAULT_LIMITS, ...suite.limits, outputBytes: outputLimitOf(cases) },
    timeRule: suite.limits === undefined && task.task !== 'output-only' ? TIME_RULE : undefined,
    io: readIo(dmoj, cases),
    groups,
    checker: isBinary && isIdentical ? { kind: 'standard', name: 'exact' } : checking.checker,
    answersAreHints: isJudgedByProgram,
    solutions,
    reference: chooseReference(solutions),
    testPlan: { tests, order: 'as-listed', lineEnds: isBinary ? 'keep' : 'unix-terminated' },
    ...dmoj.warnings.toFields(),
  };
};
