import type { ExampleSolution } from '../formats/solutions.js';
import type { Runtime } from '../languages/runtime.js';
import type { Notation } from '../notation/notation.js';
import type { BundledModule } from '../programs/modules/bundle.js';
import type { AssizeError } from '../support/errors.js';
import { MIB } from '../support/units.js';
import type { Scoring } from './groups.js';
import { WHOLE_GROUP } from './groups.js';
import type { IncludedFolders, ProgramSpec } from './program.js';

export interface Limits {
  timeMs: number;
  memoryBytes: number;
  outputBytes: number;
}

export const DEFAULT_LIMITS: Limits = { timeMs: 2000, memoryBytes: 256 * MIB, outputBytes: 64 * MIB };

export const DEFAULT_GENERATOR_ARGS: readonly string[] = ['1', '2', '3', '4', '5'];

/** The most that one test's input or answer may hold. */
export const MAX_TEST_BYTES: number = 1024 * MIB;

export interface TestCase {
  name: string;
  inputPath: string;
  answerPath: string;
  groups: readonly string[];
  /** Contestants may see it. */
  sample: boolean;
  /** What it is worth. By default, the tests of a group share its points equally. */
  points?: number;
  /** Arguments for the submission, and for the checker or interactor. */
  args?: readonly string[];
  checkerArgs?: readonly string[];
  /** Arguments for each of the problem's `validators`, in their order, in place of their own. */
  validatorArgs?: readonly (readonly string[])[];
  /** Files for the submission's folder: each one's relative name, and its path. */
  files?: Readonly<Record<string, string>>;
}

/** What a package asks of a submission. */
export interface SubmissionRules {
  /** The ids of the languages that the problem takes. By default, all. */
  languages?: readonly string[] | undefined;
  maxBytes?: number | undefined;
}

/** How one test is run and ruled on. Each has a file in judge/tasks/. */
export type TaskName = 'batch' | 'interactive' | 'multi-pass';

/** A part of a problem that is code: a trusted TypeScript module, or a program that runs in the sandbox. */
export type Code = BundledModule | ProgramSpec;

export type CheckerChoice = Code | { kind: 'standard'; name: string } | { kind: 'kattis-default' };

export interface TestOptions {
  /** The same seed gives the same tests on every machine. By default, "1". */
  seed?: string | undefined;
  onProgress?: ((event: { type: 'generating'; done: number; total: number }) => void) | undefined;
}

export interface Remake extends TestOptions {
  /** An empty folder for the files. */
  folder: string;
  /** Hears of each test that cannot be made, and of its place among them. That test is left out. */
  onFault(error: AssizeError, number: number): void;
}

/** A problem in any format. */
export interface Problem extends Scoring {
  id: string;
  title: string;
  directory: string;
  task: TaskName;
  limits: Limits;
  /** Files that a program may use in place of the standard streams. */
  io: { inputFile?: string; outputFile?: string };
  /** Set while no time limit is known: it is the slowest accepted solution's time, multiplied and rounded up. */
  timeRule?: { multiplier: number; resolutionMs: number } | undefined;
  /** The limit over the time of an accepted solution, and the time of a too-slow one over the limit, at the least. */
  timeMargins?: { accepted: number; slow: number } | undefined;
  checker: CheckerChoice;
  /** The answers may be only hints for the checker, so it need not accept them as output. */
  answersAreHints?: boolean | undefined;
  /** Talks with the submission. A testlib one leaves a file for `checker`; a Kattis one gives the verdict itself. */
  interactor?: ProgramSpec | undefined;
  /** How many times a Kattis checker or interactor may have the submission run on one test. By default, once. */
  maxPasses?: number | undefined;
  /** The checker's arguments on an input that is not one of the tests, as in a stress test. */
  defaultCheckerArgs?: readonly string[] | undefined;
  submissionRules?: SubmissionRules | undefined;
  included?: IncludedFolders | undefined;
  /** Parts of a package that are passed over, and that change no verdict. */
  warnings?: readonly string[] | undefined;
  statementPath?: string | undefined;
  /** The samples that are stored with it, in order. */
  samples: readonly Pick<TestCase, 'name' | 'inputPath' | 'answerPath'>[];
  notation?: Notation | undefined;
  validators: readonly Code[];
  reference?: Code | undefined;
  brute?: Code | undefined;
  generator?: BundledModule | undefined;
  solutions: readonly ExampleSolution[];
  /** Where new tests go. Undefined if nowhere, as for a zip. */
  testsFolder: string | undefined;
  /** Lists the tests in judging order, making them first if need be. `problem` is this one, with any overrides. */
  loadTests(problem: Problem, runtime: Runtime, options: TestOptions): Promise<TestCase[]>;
  /** Makes and validates the tests afresh. Only a format that generates tests has it. */
  remakeTests?(problem: Problem, runtime: Runtime, remake: Remake): Promise<TestCase[]>;
}

/** A problem with no tests and no code, for a format or a command to fill in. */
export const BLANK_PROBLEM: Problem = {
  id: '',
  title: '',
  directory: '',
  task: 'batch',
  limits: DEFAULT_LIMITS,
  io: {},
  groups: [WHOLE_GROUP],
  scoringRules: 'subtasks',
  checker: { kind: 'standard', name: 'tokens' },
  samples: [],
  validators: [],
  solutions: [],
  testsFolder: undefined,
  loadTests: async () => [],
};
