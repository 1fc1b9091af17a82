// Builds as many of a problem's tests as it can, even if the problem is broken, so that the other checks still have something to work on.
import { MissingToolchain } from '../../languages/toolchain.js';
import type { ProblemSpec } from '../../model/problem.js';
import type { TestCase } from '../../model/test-plan.js';
import { listFamilies } from '../../programs/families.js';
import { openValidator } from '../../programs/validator.js';
import { AssizeError } from '../../support/errors.js';
import { hasStoredInput, listPlannedTests, readStoredInput, storedTestCase } from '../../testset/stored.js';
import { buildTestSet, rebuildTestSet } from '../../testset/test-set.js';
import { type BuiltTests, type CheckContext, catchProblemError, type VerifyContext } from './check.js';

/**
 * Whether building validates every test and assigns its groups, as for a problem in Assize's own format.
 * `verify` builds such tests again and does not take them from the cache.
 */
export const buildsEveryTest = ({ testPlan }: ProblemSpec): boolean => testPlan.order === 'by-group-and-size';

const rebuild = async (context: VerifyContext, folder: string, buildErrors: string[]): Promise<TestCase[]> => {
  const { runtime, problem, programs, seed, onProgress } = context;
  const onFault = ({ message }: AssizeError): void => void buildErrors.push(message);
  const families = await catchProblemError(() => listFamilies(programs));
  if (families instanceof AssizeError) {
    onFault(families);
  }
  const usable = families instanceof AssizeError ? { ...problem, generator: undefined } : problem;
  return rebuildTestSet(runtime, usable, folder, { seed, onProgress, onFault });
};

const samplesOf = ({ samples }: ProblemSpec): Promise<TestCase[]> =>
  Promise.all(samples.map((sample) => storedTestCase({ ...sample, groups: [], sample: true }, 'unix')));

/** Generated tests are written to `folder`. If building fails altogether, only the samples are returned. */
export const buildUsableTests = async (context: VerifyContext, folder: string): Promise<BuiltTests> => {
  const { runtime, problem } = context;
  const buildErrors: string[] = [];
  const tests = await catchProblemError(() =>
    buildsEveryTest(problem) ? rebuild(context, folder, buildErrors) : buildTestSet(runtime, problem, context),
  );
  // Thrown and not reported: no check can run without the tests, yet the problem itself may be sound.
  if (tests instanceof MissingToolchain) {
    throw tests;
  }
  return tests instanceof AssizeError
    ? { tests: await samplesOf(problem), buildErrors: [...buildErrors, tests.message] }
    : { tests, buildErrors };
};

export interface ValidStoredTest
  extends Pick<TestCase, 'name' | 'sample' | 'inputPath' | 'groups' | 'checkerSettings'> {
  answerPath?: string | undefined;
}

/** The problem's stored tests with their original paths, for messages. Invalid ones are left to the `tests` check. */
export const listValidStoredTests = async ({
  programs,
  problem,
  tests,
}: CheckContext): Promise<readonly ValidStoredTest[]> => {
  if (!buildsEveryTest(problem)) {
    return tests;
  }
  const validate = await openValidator(programs);
  const valid: ValidStoredTest[] = [];
  for (const test of listPlannedTests(problem.testPlan).filter(hasStoredInput)) {
    const groups = await catchProblemError(() => validate(readStoredInput(test.input)));
    if (!(groups instanceof AssizeError)) {
      valid.push({ ...test, inputPath: test.input, groups });
    }
  }
  return valid;
};
