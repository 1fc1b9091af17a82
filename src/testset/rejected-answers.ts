// A reference that is given an input with no solution often prints nonsense, which only the checker shows.
import { readTestFile } from '../formats/stored-tests.js';
import type { Runtime } from '../languages/runtime.js';
import type { ProblemSpec } from '../model/problem.js';
import type { TestCase } from '../model/test-plan.js';
import { openChecker } from '../programs/checker.js';
import { readEvaluatorCode } from '../programs/evaluator-code.js';
import { SOLVABLE_ADVICE } from '../programs/solvable.js';
import { unlessProblemFault } from '../support/errors.js';

/** Names the first test whose answer the checker does not accept. A checker that cannot be run is left to `verify`. */
export const warnOfRejectedAnswer = async (
  runtime: Runtime,
  problem: ProblemSpec,
  tests: readonly TestCase[],
): Promise<string | undefined> => {
  if (!problem.testPlan.derived || problem.answersAreHints || problem.solvable || problem.checker.kind === 'standard') {
    return undefined;
  }
  const check = await unlessProblemFault(
    readEvaluatorCode(runtime, problem).then((code) => openChecker(runtime, code)),
  );
  for (const { name, inputPath, answerPath } of tests.filter(({ sample }) => !sample)) {
    const answer = readTestFile(answerPath);
    const readInput = (): Buffer => readTestFile(inputPath);
    const outcome = await check?.({ readInput, output: answer, answer, signal: runtime.signal });
    if (outcome !== undefined && outcome.verdict !== 'AC') {
      return `${problem.directory}: the checker does not accept the answer to ${name}. ${SOLVABLE_ADVICE}`;
    }
  }
  return undefined;
};
