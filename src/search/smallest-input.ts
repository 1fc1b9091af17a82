// The smallest input that a submission fails on, for a reader who may not see the secret tests.
//
// Shrinking cannot be trusted to hide a test: a program can be written to fail only while its input is whole. So this
// search is never given a secret test, nor the generator that makes them. It has the samples, the notation, the
// validators and the solutions.
import type { Judge } from '../executor/session.js';
import { HintFinder } from '../judge/hints/hint-finder.js';
import { largestLimitsOf } from '../judge/test-limits.js';
import type { ProblemSpec } from '../model/problem.js';
import type { Hint } from '../model/result.js';
import type { Submission } from '../model/submission.js';
import type { TestCase } from '../model/test-plan.js';
import { KIB } from '../support/units.js';
import { locateTest } from '../testset/guard.js';
import { type PreparedProblem, prepareWithTests } from '../testset/prepare.js';
import type { Budget } from './counterexample-search.js';
import { hasAnswerSource } from './package/accepted.js';
import { isOnlyInput } from './package/tests.js';
import { type Counterexample, describeCounterexample } from './result.js';
import { StressSearch } from './stress-search.js';
import { openSubject } from './subject.js';

/** A problem without its secret tests, as plain data. */
export interface PublicProblem {
  spec: ProblemSpec;
  samples: readonly TestCase[];
}

interface Failure extends Pick<Counterexample, 'verdict'> {
  hints: Hint[];
}

export type SmallestInput =
  | ({ type: 'found' } & Failure & Pick<Counterexample, 'input' | 'minimal' | 'message' | 'stderr' | 'excerpts'>)
  | ({ type: 'too-large'; bytes: number } & Failure)
  | { type: 'none'; trials: number }
  /** The problem's validators turned out not to work, so no new input is known to be valid. */
  | { type: 'unchecked' };

/** A larger input is no use to read. It may also be an extreme case that the secret tests have too. */
const MAX_SHOWN_BYTES = 2 * KIB;

/** Whether new inputs can be made, checked and answered without the secret tests. */
export const offersSmallestInput = (problem: PreparedProblem): boolean => {
  const { task, notation, reference, validators, validatorsNotRun = [], tests } = problem;
  if ((task !== 'batch' && task !== 'function') || !tests.every(isOnlyInput) || validatorsNotRun.length > 0) {
    return false;
  }
  return notation === undefined
    ? validators.length > 0 && hasAnswerSource(problem) && tests.some(({ sample }) => sample)
    : reference !== undefined;
};

/** Its limits are the largest that any test gives `language`. */
export const publicProblemOf = (problem: PreparedProblem, language: string): PublicProblem => {
  const { tests, evaluator: _evaluator, includedFiles: _includedFiles, ...spec } = problem;
  const samples = tests
    .filter(({ sample }) => sample)
    .map((test) => ({ ...locateTest(test), guard: undefined, limitFactors: undefined }));
  const planned = samples.map(({ name, inputPath, answerPath }) => ({
    name,
    sample: true,
    input: inputPath,
    answerPath,
  }));
  return {
    spec: {
      ...spec,
      limits: largestLimitsOf(problem.limits, tests, language),
      generator: undefined,
      testPlan: { ...problem.testPlan, tests: planned, folder: undefined, written: undefined },
    },
    samples,
  };
};

export interface SmallestInputOptions extends Budget {
  /** Must differ from the seed of the problem's tests. */
  seed: string;
}

/** An abort during the search resolves to the best that it has. The errors are for the jury: they may name its files. */
export const findSmallestInput = async (
  session: Judge,
  { spec, samples }: PublicProblem,
  submission: Submission,
  options: SmallestInputOptions,
): Promise<SmallestInput> => {
  const subject = await openSubject(spec, {});
  const search = new StressSearch(session, subject, submission, {
    ...options,
    path: submission.files[0].name,
    mayBeSlow: false,
    slowest: false,
    onProgress: undefined,
    onPrepare: undefined,
  });
  const base = await prepareWithTests(session.runtime, subject.base, samples);
  const { problem, oracle, found, compilerWarnings } = await search.runOn(base);
  const { failing, tally } = found;
  if (oracle.source.checkedBy !== 'validators' && oracle.source.checkedBy !== 'notation') {
    return { type: 'unchecked' };
  }
  if (failing === undefined) {
    return { type: 'none', trials: tally.trials };
  }
  const { verdict, run, answer = Buffer.alloc(0) } = failing;
  const hints = new HintFinder(session.runtime, problem, submission, compilerWarnings).forRun({ ...run, answer });
  if (failing.input.length > MAX_SHOWN_BYTES) {
    return { type: 'too-large', bytes: failing.input.length, verdict, hints };
  }
  const { input, minimal, stderr, excerpts } = describeCounterexample(failing, found, oracle);
  return { type: 'found', verdict, hints, input, minimal, message: run.teamMessage ?? run.message, stderr, excerpts };
};
