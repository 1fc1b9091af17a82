import { readTestFile } from '../../formats/stored-tests.js';
import { InputError } from '../../notation/errors.js';
import { explainNoInput } from '../../notation/generate/probe.js';
import { openValidator } from '../../programs/validator.js';
import { AssizeError } from '../../support/errors.js';
import { counted } from '../../support/units.js';
import { warnOfFewLargeTests } from '../../testset/large-tests.js';
import { readStoredInput } from '../../testset/stored.js';
import { buildsEveryTest } from './build-tests.js';
import { type CheckContext, type CheckReport, catchProblemError, failed, warning } from './check.js';

/** Checks that every test can be built, and is valid. */
export const checkTests = async ({ programs, problem, tests, buildErrors }: CheckContext): Promise<CheckReport> => {
  const findings = buildErrors.map(failed);
  const derivesAlone = problem.testPlan.derived && problem.generator === undefined;
  const whyNone = derivesAlone && programs.notation ? explainNoInput(programs.notation) : undefined;
  if (tests.length + buildErrors.length === 0) {
    const cause = whyNone ?? 'No valid input was found, or `derivedTests` is false. Add a test or a generator.';
    findings.push(failed(`${problem.directory} has no tests. ${cause}`));
  }
  if (findings.length > 0) {
    return { summary: `only ${counted(tests.length, 'test')} could be made`, findings };
  }
  const doubt = whyNone ? `${problem.directory} has no derived tests. ${whyNone}` : warnOfFewLargeTests(problem, tests);
  if (doubt !== undefined) {
    findings.push(warning(doubt));
  }
  if (problem.notation === undefined && problem.validators.length === 0) {
    return { summary: 'no notation or validator says what is valid' };
  }
  // Otherwise the build has validated them already.
  if (!buildsEveryTest(problem)) {
    const validate = await openValidator(programs);
    // A submission gets a Kattis test's bytes as they are, so the validators must too.
    const read = problem.testPlan.lineEnds === 'keep' ? readTestFile : readStoredInput;
    for (const test of tests) {
      const { inputPath } = test;
      const error = await catchProblemError(() => validate(read(inputPath), test));
      if (error instanceof InputError) {
        findings.push(failed(`${inputPath} is not valid input: ${error.message}. Fix the test or the validator.`));
      } else if (error instanceof AssizeError) {
        throw error;
      }
    }
  }
  const invalid = findings.length - Number(doubt !== undefined);
  return { summary: `${tests.length - invalid} of ${counted(tests.length, 'test')} valid`, findings };
};
