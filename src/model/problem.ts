import { GIB, MIB } from '../support/units.js';
import type { Signature } from './function.js';
import type { Graders } from './graders.js';
import { type ScoreSettings, WHOLE_GROUP } from './groups.js';
import type { CheckerSettings, CheckerSpec, CodeSpec, IncludedFolders, ProgramSpec } from './program.js';
import type { ProgramTests } from './program-tests.js';
import type { ExampleSolution } from './solution.js';
import type { Sample, StatementSpec } from './statement.js';
import type { TestPlan } from './test-plan.js';

export interface Limits {
  timeMs: number;
  memoryBytes: number;
  outputBytes: number;
}

export const DEFAULT_LIMITS: Limits = { timeMs: 2000, memoryBytes: 256 * MIB, outputBytes: 64 * MIB };

export const MAX_LIMITS: Limits = { timeMs: 3_600_000, memoryBytes: 1024 * GIB, outputBytes: GIB };

/** How one test is run and ruled on. Each has a file in judge/tasks/. */
export type TaskName = 'batch' | 'interactive' | 'multi-pass' | 'output-only' | 'communication' | 'function';

/** What a package asks of a submission. */
export interface SubmissionRules {
  /** The ids of the languages that the problem takes. By default, all. */
  languages?: readonly string[] | undefined;
  maxBytes?: number | undefined;
}

export type { Sample };

/** A problem in any format, as plain JSON. A format's loader returns it, and runs none of the problem's code. */
export interface ProblemSpec extends ScoreSettings {
  id: string;
  title: string;
  /** Empty for a problem with no folder, such as one made from `--reference` and `--input`. */
  directory: string;
  /** Set for an untrusted problem: the folder that holds all its files. None of its code runs outside the sandbox. */
  confinedTo?: string | undefined;
  /** The one statement that the terminal shows, and that is exported. */
  statementPath?: string | undefined;
  /** All that the site shows. */
  statement?: StatementSpec | undefined;
  samples: readonly Sample[];
  /** About the parts of a package that are ignored or missing. */
  warnings: readonly string[];
  /** Those of `warnings` that put the verdicts in doubt, so that `verify` fails on them. */
  seriousWarnings?: readonly string[] | undefined;

  task: TaskName;
  /** For a function exercise. */
  function?: Signature | undefined;
  /** For a multi-pass task: how many times the submission may be run on one test. */
  maxPasses?: number | undefined;
  limits: Limits;
  /** Set while no time limit is known. The limit is then the longest time of a solution that must not time out, multiplied and rounded up. */
  timeRule?: { multiplier: number; resolutionMs: number } | undefined;
  /** The least ratio of the limit to an accepted solution's time, and of a too-slow solution's time to the limit. */
  timeMargins?: { accepted: number; slow: number } | undefined;
  /** Files that a submission may use in place of the standard streams. With `anyCase`, also in upper or lower case. */
  io: { inputFile?: string; outputFile?: string; anyCase?: boolean };
  submissionRules?: SubmissionRules | undefined;
  included?: IncludedFolders | undefined;
  /** Compiled with every submission, and with the reference and the brute force unless they are whole programs. */
  graders?: Graders | undefined;

  checker: CheckerSpec;
  /** A testlib interactor leaves a file for `checker`. A Kattis one gives the verdict itself. */
  interactor?: ProgramSpec | undefined;
  /** The answers may be only hints for the checker, so it need not accept them as output. */
  answersAreHints?: boolean | undefined;
  /** For an input that is not one of the tests, as in a stress test. */
  defaultCheckerSettings?: CheckerSettings | undefined;

  /** The shape of the input, in the notation of docs/notation.md. */
  notation?: string | undefined;
  validators: readonly CodeSpec[];
  /** The paths, within the package, of further validators that cannot be run here. */
  validatorsNotRun?: readonly string[] | undefined;
  /** If set, an input is valid only if the reference solves it in this time, with a first line other than `not`. */
  solvable?:
    | {
        timeMs: number;
        not?: string | undefined;
        /** The problem's own reference, where a search takes its answers from another. */
        reference?: CodeSpec | undefined;
      }
    | undefined;
  /** Gives the answers. */
  reference?: CodeSpec | undefined;
  /** A slow, plain solver that `verify` checks the reference against. */
  brute?: CodeSpec | undefined;
  generator?: CodeSpec | undefined;
  solutions: readonly ExampleSolution[];
  programTests?: ProgramTests | undefined;

  testPlan: TestPlan;
  /** Where `harden` puts new tests. Undefined if there is no such place, as in a zip. */
  testsFolder?: string | undefined;
  /** In place of `testsFolder`: the problem.xml of a Polygon package, which has to list each new test. */
  polygonManifest?: string | undefined;
}

/** A problem with no tests and no code, for a format or a command to fill in. */
export const BLANK_PROBLEM: ProblemSpec = {
  id: '',
  title: '',
  directory: '',
  samples: [],
  warnings: [],
  task: 'batch',
  limits: DEFAULT_LIMITS,
  io: {},
  groups: [WHOLE_GROUP],
  scoreType: 'subtasks',
  checker: { kind: 'standard', name: 'tokens' },
  validators: [],
  solutions: [],
  testPlan: { tests: [], order: 'as-listed', lineEnds: 'keep' },
};

export const fileNamesOf = ({ inputFile, outputFile }: ProblemSpec['io']): string[] =>
  [inputFile, outputFile].filter((name) => name !== undefined);
