import type { Notation } from '../input/notation.js';
import type { Values } from '../input/values.js';
import type { Runtime } from '../language/runtime.js';
import type { AssizeError } from '../support/errors.js';
import { MIB } from '../support/units.js';
import type { BundledModule } from './bundle.js';
import type { ExampleSolution } from './solutions.js';

export interface Limits {
  timeMs: number;
  memoryBytes: number;
  outputBytes: number;
}

export const DEFAULT_LIMITS: Limits = { timeMs: 2000, memoryBytes: 256 * MIB, outputBytes: 64 * MIB };

/** The most that one test's input or answer may hold. */
export const MAX_TEST_BYTES: number = 1024 * MIB;

export interface Group {
  name: string;
  points: number;
  /** Earlier groups that must pass whole for this one to score. */
  needs: readonly string[];
  /** `all`: the points go only to a submission that passes every test. `each`: the tests share them equally. */
  scoring: 'all' | 'each';
  /** Which inputs belong to it. By default, all. */
  where?: (values: Values) => boolean;
}

/** The one group of a problem that names none. */
export const WHOLE_GROUP: Group = { name: 'all', points: 100, needs: [], scoring: 'all' };

export interface Test {
  name: string;
  inputPath: string;
  answerPath: string;
  groups: readonly string[];
  /** Contestants may see it. */
  sample: boolean;
}

/** A part of a problem that is code: a trusted TypeScript module, or a program that runs in the sandbox. */
export type Code = BundledModule | { kind: 'program'; path: string };

export type CheckerChoice = Code | { kind: 'standard'; name: string };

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
export interface Problem {
  id: string;
  title: string;
  directory: string;
  limits: Limits;
  /** Files that a program may use in place of the standard streams. */
  io: { inputFile?: string; outputFile?: string };
  groups: readonly Group[];
  checker: CheckerChoice;
  statementPath?: string | undefined;
  /** The samples that are stored with it, in order. */
  samples: readonly Pick<Test, 'name' | 'inputPath' | 'answerPath'>[];
  notation?: Notation | undefined;
  validators: readonly Code[];
  reference?: Code | undefined;
  brute?: Code | undefined;
  generator?: BundledModule | undefined;
  solutions: readonly ExampleSolution[];
  /** Where new tests go. */
  testsFolder: string;
  /** Lists the tests in judging order, making them first if need be. `problem` is this one, with any overrides. */
  loadTests(problem: Problem, runtime: Runtime, options: TestOptions): Promise<Test[]>;
  /** Makes and validates the tests afresh. Only a format that generates tests has it. */
  remakeTests?(problem: Problem, runtime: Runtime, remake: Remake): Promise<Test[]>;
}
