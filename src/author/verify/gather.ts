// Gets as many tests as a broken problem can give, so that the other checks still have something to work on.

import { cleanCopyOf, type StoredTest } from '../../formats/stored-tests.js';
import { MissingToolchain } from '../../languages/toolchain.js';
import type { Problem, TestCase } from '../../model/problem.js';
import { listFamilies } from '../../programs/families.js';
import { openValidator } from '../../programs/validator.js';
import { AssizeError } from '../../support/errors.js';
import { readStoredInput, storedTestsOf } from '../../testset/draft-tests.js';
import { hideProblem, testsOf } from '../../testset/tests.js';
import { type Inquiry, orFault, type Setting, type TestSet } from './check.js';

const remake = async (setting: Setting, folder: string, faults: [number, string][]): Promise<TestCase[]> => {
  const { runtime, seed, onProgress } = setting;
  const onFault = ({ message }: AssizeError, number: number): void => void faults.push([number, message]);
  const problem = { ...setting.problem };
  const families = await orFault(() => listFamilies(setting.programs));
  if (families instanceof AssizeError) {
    onFault(families, -1);
    problem.generator = undefined;
  }
  return problem.remakeTests!(problem, runtime, { seed, onProgress, folder, onFault });
};

const samplesOf = (problem: Problem): Promise<TestCase[]> =>
  Promise.all(
    problem.samples.map(async ({ name, inputPath, answerPath }) => ({
      name,
      inputPath: await cleanCopyOf(inputPath),
      answerPath: await cleanCopyOf(answerPath),
      groups: [],
      sample: true,
    })),
  );

/** Tests that are generated go in `folder`. */
export const gatherTests = async (setting: Setting, folder: string): Promise<TestSet> => {
  const { runtime, problem } = setting;
  hideProblem(runtime, problem);
  const faults: [number, string][] = [];
  const tests = await orFault(() =>
    problem.remakeTests === undefined ? testsOf(problem, runtime, setting) : remake(setting, folder, faults),
  );
  // Without its tests nothing can be said of the problem, and it is not the problem's fault.
  if (tests instanceof MissingToolchain) {
    throw tests;
  }
  const messages = faults.toSorted(([a], [b]) => a - b).map(([, message]) => message);
  return tests instanceof AssizeError
    ? { tests: await samplesOf(problem), faults: [...messages, tests.message] }
    : { tests, faults: messages };
};

export interface FiledTest extends StoredTest, Pick<TestCase, 'checkerArgs'> {
  sample: boolean;
  /** The groups that it is judged in. */
  groups: readonly string[];
}

/** The valid tests that are files of the problem, under their own paths. The check of the tests reports the rest. */
export const filedTestsOf = async ({ programs, problem, tests }: Inquiry): Promise<readonly FiledTest[]> => {
  if (problem.remakeTests === undefined) {
    return tests;
  }
  const validate = await openValidator(programs);
  const filed: FiledTest[] = [];
  for (const [index, test] of [...problem.samples, ...storedTestsOf(problem)].entries()) {
    const groups = await orFault(() => validate(readStoredInput(test.inputPath)));
    if (!(groups instanceof AssizeError)) {
      filed.push({ ...test, groups, sample: index < problem.samples.length });
    }
  }
  return filed;
};
