import { InputError } from '../../notation/errors.js';
import { openValidator } from '../../programs/validator.js';
import { AssizeError } from '../../support/errors.js';
import { counted } from '../../support/units.js';
import { readStoredInput } from '../../testset/stored.js';
import { failed, type Inquiry, orFault, type Report } from './check.js';
import { buildsEveryTest } from './gather.js';

/** Every test can be made, and is valid. */
export const checkTests = async ({ programs, problem, tests, faults }: Inquiry): Promise<Report> => {
  const findings = faults.map(failed);
  if (tests.length + faults.length === 0) {
    findings.push(
      failed(
        `${problem.directory} has no tests: no valid input was found, or \`derivedTests\` is false. Add a test or a generator.`,
      ),
    );
  }
  if (findings.length > 0) {
    return { summary: `only ${counted(tests.length, 'test')} could be made`, findings };
  }
  if (problem.notation === undefined && problem.validators.length === 0) {
    return { summary: 'no notation or validator says what is valid' };
  }
  // Tests that were just made have been validated.
  if (!buildsEveryTest(problem)) {
    const validate = await openValidator(programs);
    for (const test of tests) {
      const { inputPath } = test;
      const error = await orFault(() => validate(readStoredInput(inputPath), test));
      if (error instanceof InputError) {
        findings.push(failed(`${inputPath} is not valid input: ${error.message}. Mend the test or the validator.`));
      } else if (error instanceof AssizeError) {
        throw error;
      }
    }
  }
  return { summary: `${tests.length - findings.length} of ${counted(tests.length, 'test')} valid`, findings };
};
