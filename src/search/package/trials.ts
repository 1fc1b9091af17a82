// The order of the trials on a problem that has no notation: its tests, mutations of them, and draws from a guess.
import { readTestFile } from '../../formats/stored-tests.js';
import { itemAt } from '../../support/required.js';
import { KIB } from '../../support/units.js';
import type { TrialInput } from '../trial-input.js';
import type { SizedTest } from './tests.js';

export interface TrialSource {
  at(index: number): TrialInput;
}

export interface PackageTrials extends TrialSource {
  /** Every test comes before this trial. */
  testsEnd: number;
}

/** Tests up to this size come first of all. */
const SMALL_BYTES = KIB;

/** This many new inputs come before the larger tests, since a failure on a small input is quicker to shrink. */
const NEW_BEFORE_LARGE = 40;

const NO_INPUT: TrialInput = { family: 'none', size: undefined, isLarge: false, make: async () => undefined };

const fromTest = (test: SizedTest): TrialInput => ({
  family: 'stored',
  size: undefined,
  isLarge: test.bytes > SMALL_BYTES,
  make: async () => readTestFile(test.inputPath),
  test,
});

/** `tests` come smallest first, and the `sources` of new inputs take turns. */
export const planPackageTrials = (tests: readonly SizedTest[], sources: readonly TrialSource[]): PackageTrials => {
  const newInput = (index: number): TrialInput =>
    sources.length === 0 ? NO_INPUT : itemAt(sources, index % sources.length).at(Math.floor(index / sources.length));
  const small = tests.filter(({ bytes }) => bytes <= SMALL_BYTES).length;
  const testsEnd = tests.length + NEW_BEFORE_LARGE;
  return {
    testsEnd: small === tests.length ? small : testsEnd,
    at(index) {
      if (index < small) {
        return fromTest(itemAt(tests, index));
      }
      if (index < small + NEW_BEFORE_LARGE) {
        return newInput(index - small);
      }
      return index < testsEnd ? fromTest(itemAt(tests, index - NEW_BEFORE_LARGE)) : newInput(index - tests.length);
    },
  };
};
