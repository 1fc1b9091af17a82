// The cases that a package has for testing its own validators and checker. Only `verify` runs them.
import type { TestSettings } from './test-plan.js';

/** An input that the validators must all accept, or that one of them must reject. */
export interface ValidatorTest extends Pick<TestSettings, 'validatorArgs' | 'files'> {
  inputPath: string;
  isValid: boolean;
}

/** An output that the checker must accept, or must reject. */
export interface CheckerTest extends Pick<TestSettings, 'checkerSettings'> {
  inputPath: string;
  outputPath: string;
  answerPath: string;
  isAccepted: boolean;
}

export interface ProgramTests {
  validatorTests: readonly ValidatorTest[];
  checkerTests: readonly CheckerTest[];
  /** Some validator cannot be run on this machine, so an invalid input may pass the others. */
  lacksValidator: boolean;
  /** Why some of the cases could not be read. */
  errors: readonly string[];
}
