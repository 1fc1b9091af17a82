import type { ProgramTests } from '../model/program-tests.js';
import { AssizeError } from '../support/errors.js';

/** A fault in a package's cases for its own programs is for `verify` to report, and stops no submission. */
export const readOrReport = (
  lacksValidator: boolean,
  read: () => Pick<ProgramTests, 'validatorTests' | 'checkerTests'>,
): ProgramTests => {
  try {
    return { ...read(), lacksValidator, errors: [] };
  } catch (error) {
    if (!(error instanceof AssizeError)) {
      throw error;
    }
    return { validatorTests: [], checkerTests: [], lacksValidator, errors: [error.message] };
  }
};
