import { setTimeout } from 'node:timers/promises';
import { readTestFile } from '../../formats/stored-tests.js';
import type { TestCase } from '../../model/test-plan.js';
import { hashOf } from '../../support/hash.js';
import { withFiles } from '../../support/temporary.js';
import { counted } from '../../support/units.js';
import { failed, type Inquiry, quote, type Report } from './check.js';
import { buildsEveryTest, gatherTests } from './gather.js';
import type { Finding } from './result.js';

/** `srand(time(0))` gives the same numbers for a whole second. */
const CLOCK_TICK_MS = 1000;

export const inputHashOf = ({ inputPath }: TestCase): string => hashOf(readTestFile(inputPath));

/** A test's number moves with the sizes of the others, but its family stays. */
const familyOf = ({ name }: TestCase): string => name.replace(/^.*\/\d+-/, '');

const compare = ({ problem, tests }: Inquiry, again: readonly TestCase[]): Finding[] => {
  const keyed = (list: readonly TestCase[]): Map<string, TestCase> =>
    new Map(list.map((test) => [`${familyOf(test)}/${inputHashOf(test)}`, test]));
  const [first, second] = [keyed(tests), keyed(again)];
  const moved = [...first, ...second].filter(([key]) => !first.has(key) || !second.has(key));
  const maker = (problem.generator ?? problem.validators[0])?.path ?? problem.directory;
  const findings = moved.map(([, test]) =>
    failed(
      `${maker}: the family "${familyOf(test)}" gave other inputs the second time. Take all chance from its \`random\` argument, and none from Math.random or the clock.`,
    ),
  );
  for (const [key, test] of first) {
    const [one, other] = [test, second.get(key) ?? test].map(({ answerPath }) => readTestFile(answerPath)) as [
      Buffer,
      Buffer,
    ];
    if (!one.equals(other)) {
      const cause = `${problem.reference?.path} gave ${quote(one)} on ${test.name}, and ${quote(other)} the second time.`;
      return [...findings, failed(`${cause} Make it use no chance, clock or uninitialised memory.`)];
    }
  }
  return findings;
};

/** Making the tests again gives the same bytes. `madeAt` is when the first making ended, by `performance.now`. */
export const checkDeterminism = async (inquiry: Inquiry, madeAt: number): Promise<Report> => {
  const { runtime, problem, tests } = inquiry;
  if (!buildsEveryTest(problem) || tests.every(({ sample }) => sample)) {
    return { summary: 'no tests were generated' };
  }
  await setTimeout(Math.max(0, madeAt + CLOCK_TICK_MS - performance.now()), undefined, { signal: runtime.signal });
  return withFiles({}, async (folder) => {
    const again = await gatherTests({ ...inquiry, onProgress: undefined }, folder);
    // Making stops early when faults take long, and not always at the same test.
    if (inquiry.faults.length > 0 && again.tests.length !== tests.length) {
      return { summary: 'not all tests can be made' };
    }
    const fresh = again.faults.filter((fault) => !inquiry.faults.includes(fault));
    return {
      summary: `${counted(tests.length, 'test')} made twice`,
      findings: [...compare(inquiry, again.tests), ...fresh.map((fault) => failed(`The second time only: ${fault}`))],
    };
  });
};
