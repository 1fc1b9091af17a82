import type { TestCase } from '../model/test-plan.js';
import type { InputError } from '../notation/errors.js';
import type { AssizeError } from '../support/errors.js';

/** A trial's input, not yet made. */
export interface TrialInput {
  /** What the result counts the trial under. */
  family: string;
  /** Undefined where only the input can tell. */
  size: number | undefined;
  /** The input may take long to make or to run. */
  isLarge: boolean;
  /** Undefined for a draw that gave no input. */
  make(signal: AbortSignal | undefined): Promise<Buffer | undefined>;
  answerPath?: string | undefined;
  /** Set if the input is this test's, which is then taken as valid, with the test's answer. */
  test?: TestCase | undefined;
  /** The error to throw if the input is invalid. Without this, an invalid input is skipped. */
  blame?: ((input: Buffer, error: InputError) => AssizeError) | undefined;
}
