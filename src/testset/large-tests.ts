// Tells the setter when the problem's rules have left hardly any large derived test.
import { readTestFile } from '../formats/stored-tests.js';
import type { ProblemSpec } from '../model/problem.js';
import type { TestCase } from '../model/test-plan.js';
import { unlessInvalid } from '../notation/errors.js';
import { CHEAP_SIZE, sharedSettings } from '../notation/generate/families/derived-family.js';
import { countItems } from '../notation/grow/parts.js';
import { parseNotation } from '../notation/parse.js';
import { readInput } from '../notation/read.js';
import { counted } from '../support/units.js';
import { sortBySize } from './sort-tests.js';

/** A notation alone gives a dozen or more. */
const ENOUGH_LARGE_TESTS = 5;
/** Well below the most, since line ends count in that, and lengths within rows are mostly random. */
const LARGE_SHARE = 1 / 8;

/** Undefined if there are enough, or if the setter has taken large tests in hand with a generator. */
export const warnOfFewLargeTests = (problem: ProblemSpec, tests: readonly TestCase[]): string | undefined => {
  const { validators, solvable, generator, testPlan } = problem;
  const rules = [...(validators.length > 0 ? ['the validator'] : []), ...(solvable ? ['`solvable`'] : [])];
  if (problem.notation === undefined || !testPlan.derived || generator !== undefined || rules.length === 0) {
    return undefined;
  }
  const notation = parseNotation(problem.notation);
  const { planner } = sharedSettings(notation, () => true);
  if (planner.full <= CHEAP_SIZE) {
    return undefined;
  }
  const threshold = LARGE_SHARE * planner.itemsAt(planner.full);
  const largestFirst = sortBySize(tests)
    .filter(({ bytes }) => bytes >= threshold)
    .reverse();
  let large = 0;
  for (const { test } of largestFirst) {
    const values = unlessInvalid(() => readInput(notation, readTestFile(test.inputPath)));
    if (values !== undefined && countItems(values) >= threshold && ++large === ENOUGH_LARGE_TESTS) {
      return undefined;
    }
  }
  return `${problem.directory} has ${counted(large, 'large test')}, since few large derived inputs pass ${rules.join(' and ')}. A slow solution may be accepted. State the rule in \`input\`, or add a generator.`;
};
