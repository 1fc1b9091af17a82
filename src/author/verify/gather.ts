// Gets as many tests as a broken problem can give, so that the other checks still have something to work on.
import { MissingToolchain } from '../../languages/toolchain.js';
import type { ProblemSpec } from '../../model/problem.js';
import type { TestCase } from '../../model/test-plan.js';
import { listFamilies } from '../../programs/families.js';
import { openValidator } from '../../programs/validator.js';
import { AssizeError } from '../../support/errors.js';
import { hasStoredInput, listPlannedTests, readStoredInput, storedTestCase } from '../../testset/stored.js';
import { buildTestSet, rebuildTestSet } from '../../testset/test-set.js';
import { type Inquiry, orFault, type Setting, type TestSet } from './check.js';

/** Whether every test is validated and put in its groups as it is built. `verify` builds such tests afresh. */
export const buildsEveryTest = ({ testPlan }: ProblemSpec): boolean => testPlan.order === 'by-group-and-size';

const rebuild = async (setting: Setting, folder: string, faults: string[]): Promise<TestCase[]> => {
  const { runtime, problem, programs, seed, onProgress } = setting;
  const onFault = ({ message }: AssizeError): void => void faults.push(message);
  const families = await orFault(() => listFamilies(programs));
  if (families instanceof AssizeError) {
    onFault(families);
  }
  const usable = families instanceof AssizeError ? { ...problem, generator: undefined } : problem;
  return rebuildTestSet(runtime, usable, folder, { seed, onProgress, onFault });
};

const samplesOf = ({ samples }: ProblemSpec): Promise<TestCase[]> =>
  Promise.all(samples.map((sample) => storedTestCase({ ...sample, groups: [], sample: true }, 'unix')));

/** Tests that are generated go in `folder`. */
export const gatherTests = async (setting: Setting, folder: string): Promise<TestSet> => {
  const { runtime, problem } = setting;
  const faults: string[] = [];
  const tests = await orFault(() =>
    buildsEveryTest(problem) ? rebuild(setting, folder, faults) : buildTestSet(runtime, problem, setting),
  );
  // Without its tests nothing can be said of the problem, and a missing toolchain is not the problem's fault.
  if (tests instanceof MissingToolchain) {
    throw tests;
  }
  return tests instanceof AssizeError
    ? { tests: await samplesOf(problem), faults: [...faults, tests.message] }
    : { tests, faults };
};

export interface FiledTest extends Pick<TestCase, 'name' | 'sample' | 'inputPath' | 'groups' | 'checkerArgs'> {
  answerPath?: string | undefined;
}

/** The valid tests that are files of the problem, under their own paths. The check of the tests reports the rest. */
export const filedTestsOf = async ({ programs, problem, tests }: Inquiry): Promise<readonly FiledTest[]> => {
  if (!buildsEveryTest(problem)) {
    return tests;
  }
  const validate = await openValidator(programs);
  const filed: FiledTest[] = [];
  for (const test of listPlannedTests(problem.testPlan).filter(hasStoredInput)) {
    const groups = await orFault(() => validate(readStoredInput(test.input)));
    if (!(groups instanceof AssizeError)) {
      filed.push({ ...test, inputPath: test.input, groups });
    }
  }
  return filed;
};
