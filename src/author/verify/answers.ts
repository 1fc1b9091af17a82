import { readTestFile } from '../../formats/stored-tests.js';
import { openChecker } from '../../programs/checker.js';
import { readEvaluatorCode } from '../../programs/evaluator-code.js';
import { openSolver } from '../../programs/solver.js';
import { cleanData } from '../../support/decode.js';
import { AssizeError } from '../../support/errors.js';
import { counted } from '../../support/units.js';
import { readStoredInput } from '../../testset/stored.js';
import { buildsEveryTest, listValidStoredTests, type ValidStoredTest } from './build-tests.js';
import {
  type CheckContext,
  type CheckReport,
  catchProblemError,
  failed,
  quote,
  whyOutputCannotBeChecked,
} from './check.js';
import type { Finding } from './result.js';

/** The check stops after this many failures of the reference, since one that hangs would cost a timeout on every test. */
const MAX_CRASHES = 2;

const hasAnswer = (test: ValidStoredTest): test is ValidStoredTest & { answerPath: string } =>
  test.answerPath !== undefined;

/** Checks that the reference agrees with the samples, and with every other answer that is stored. */
export const checkAnswers = async (context: CheckContext): Promise<CheckReport> => {
  const { runtime, problem } = context;
  const { reference } = problem;
  if (reference === undefined) {
    return { summary: 'there is no reference' };
  }
  const skipReason = whyOutputCannotBeChecked(problem);
  if (skipReason !== undefined) {
    return { summary: skipReason };
  }
  if (!buildsEveryTest(problem) && problem.solutions.some(({ path }) => path === reference.path)) {
    return { summary: 'the reference is judged among the solutions' };
  }
  const answered = (await listValidStoredTests(context)).filter(hasAnswer);
  if (answered.length === 0) {
    return { summary: 'there is no valid sample or test with a stored answer' };
  }
  const solver = await openSolver(context.programs, 'reference');
  const check = await openChecker(runtime, await readEvaluatorCode(runtime, problem));
  const findings: Finding[] = [];
  let crashes = 0;
  for (const { inputPath, answerPath, checkerSettings = problem.defaultCheckerSettings } of answered) {
    const input = readStoredInput(inputPath);
    const output = await catchProblemError(async () => (await solver.solve(input, runtime.signal)).answer);
    if (output instanceof AssizeError) {
      findings.push(failed(`${output.message}\nThis was on ${inputPath}.`));
      if (++crashes === MAX_CRASHES) {
        break;
      }
      continue;
    }
    const answer = cleanData(readTestFile(answerPath));
    const { verdict, message } = await check({ readInput: () => input, output, answer, settings: checkerSettings });
    if (verdict !== 'AC') {
      const advice = verdict === 'WA' ? 'Fix whichever is wrong.' : 'Fix the answer, the reference or the checker.';
      findings.push(
        failed(
          `${answerPath} holds ${quote(answer)}, and ${reference.path} gives ${quote(output)}. ${advice}\n${message}`,
        ),
      );
    }
  }
  return { summary: `the reference against ${counted(answered.length, 'stored answer')}`, findings };
};
