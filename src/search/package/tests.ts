// A package's tests, as a search uses them.
import { posix } from 'node:path';
import type { TestCase } from '../../model/test-plan.js';
import { groupBy } from '../../support/group-by.js';
import { itemAt } from '../../support/required.js';
import { KIB } from '../../support/units.js';
import { sortBySize } from '../../testset/sort-tests.js';

export interface SizedTest extends TestCase {
  bytes: number;
}

/** Tests that are validated, checked and scored alike. */
export interface TestGroup {
  /** Smallest first. */
  tests: readonly SizedTest[];
  /** The test whose settings a new input in this group takes. */
  like: TestCase;
}

/** Smallest first. */
const withSizes = (tests: readonly TestCase[]): SizedTest[] =>
  sortBySize(tests).map(({ test, bytes }) => ({ ...test, bytes }));

/** Smallest first. Packages often repeat a test in several groups. */
export const distinctTests = (tests: readonly TestCase[]): SizedTest[] =>
  withSizes([...groupBy(tests, ({ contentHash }) => contentHash).values()].map((same) => itemAt(same, 0)));

/** Otherwise the test also gives the program arguments or files, which an input by itself would lack. */
export const isOnlyInput = ({ args = [], files = {} }: TestCase): boolean =>
  args.length === 0 && Object.keys(files).length === 0;

/** There is room for a few tests of the user's own beside a statement's. */
const MAX_SAMPLES = 10;
const MAX_SAMPLE_BYTES = 2 * KIB;

export const lookLikeSamples = (tests: readonly SizedTest[]): boolean =>
  tests.length <= MAX_SAMPLES && tests.every(({ bytes }) => bytes <= MAX_SAMPLE_BYTES);

const isSample = ({ name, sample }: TestCase): boolean => sample || name.startsWith('sample/');

const settingsOf = ({ validatorArgs, validatorRuns, checkerSettings }: TestCase): string =>
  JSON.stringify([validatorRuns ?? validatorArgs, checkerSettings?.args]);

/** A Kattis test may have settings of its own, which a new test beside it would not get. */
const withUsualSettings = (tests: readonly TestCase[]): TestCase[] =>
  [...groupBy(tests, settingsOf).values()].reduce((most, same) => (same.length > most.length ? same : most));

/** A Kattis package's groups are folders. A Polygon package's are told to its validator. */
const groupKeyOf = (test: TestCase): string =>
  JSON.stringify([test.groups, test.name.includes('/') ? posix.dirname(test.name) : settingsOf(test)]);

/** The groups that a new test could join. The last comes first, since subtasks end with the one that has no further limits. */
export const groupsForNewTests = (tests: readonly TestCase[]): TestGroup[] => {
  const secret = tests.filter((test) => !isSample(test));
  return [...groupBy(secret.length > 0 ? secret : tests, groupKeyOf).values()]
    .map(withUsualSettings)
    .map((members) => ({ tests: withSizes(members), like: itemAt(members, 0) }))
    .reverse();
};
