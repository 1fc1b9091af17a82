import { statSync } from 'node:fs';
import { readTestFile } from '../../formats/stored-tests.js';
import type { TestCase } from '../../model/problem.js';
import { familiesOf } from '../../programs/families.js';
import { openInspector } from '../../programs/inspector.js';
import { AssizeError } from '../../support/errors.js';
import { draftGenerated } from '../../testset/draft-tests.js';
import { type Inquiry, orFault } from './check.js';

/** Gives a valid input of about this size, if it has one. Each `round` gives another. */
export type Supply = (size: number, round: number) => Promise<Buffer | undefined>;

/** Smallest input first. */
export const bySize = (tests: readonly TestCase[]): TestCase[] =>
  tests
    .map((test) => ({ test, bytes: statSync(test.inputPath).size }))
    .sort((a, b) => a.bytes - b.bytes)
    .map(({ test }) => test);

/** One supply for each family, and one that goes through the tests. A family that fails gives nothing. */
export const openSupplies = async ({ runtime, problem, tests, seed }: Inquiry): Promise<Supply[]> => {
  const { notation } = problem;
  const queue = bySize(tests);
  const fromTests: Supply = async () => (queue.length === 0 ? undefined : readTestFile(queue.shift()!.inputPath));
  if (notation === undefined) {
    return [fromTests];
  }
  const inspect = await openInspector(runtime, problem);
  const all = await orFault(async () => familiesOf(problem, notation));
  const families = all instanceof AssizeError ? familiesOf({ ...problem, generator: undefined }, notation) : all;
  const supplies = families.map(
    (family): Supply =>
      async (size, round) => {
        const draft = await orFault(() =>
          draftGenerated({ ...family, sizes: [size] }, 0, `${seed}/${size}/${round}`, inspect),
        );
        return draft instanceof AssizeError ? undefined : draft?.input;
      },
  );
  return [...supplies, fromTests];
};
