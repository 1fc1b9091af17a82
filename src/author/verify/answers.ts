import { readTestFile } from '../../formats/stored-tests.js';
import { openChecker } from '../../programs/checker.js';
import { readEvaluatorCode } from '../../programs/evaluator-code.js';
import { openSolver } from '../../programs/solver.js';
import { cleanData } from '../../support/decode.js';
import { AssizeError } from '../../support/errors.js';
import { counted } from '../../support/units.js';
import { readStoredInput } from '../../testset/stored.js';
import { failed, type Inquiry, orFault, quote, type Report, whyNoLoneOutput } from './check.js';
import { buildsEveryTest, filedTestsOf } from './gather.js';
import type { Finding } from './result.js';

/** A reference that hangs would do so on every test. */
const MAX_CRASHES = 2;

/** The reference agrees with the samples, and with every other answer that is stored. */
export const checkAnswers = async (inquiry: Inquiry): Promise<Report> => {
  const { runtime, problem } = inquiry;
  const { reference } = problem;
  if (reference === undefined) {
    return { summary: 'there is no reference' };
  }
  const obstacle = whyNoLoneOutput(problem);
  if (obstacle !== undefined) {
    return { summary: obstacle };
  }
  if (!buildsEveryTest(problem) && problem.solutions.some(({ path }) => path === reference.path)) {
    return { summary: 'the reference is judged among the solutions' };
  }
  const answered = (await filedTestsOf(inquiry)).filter(({ answerPath }) => answerPath !== undefined);
  if (answered.length === 0) {
    return { summary: 'there is no valid sample or test with a stored answer' };
  }
  const solver = await openSolver(inquiry.programs, 'reference');
  const check = await openChecker(runtime, await readEvaluatorCode(runtime, problem));
  const findings: Finding[] = [];
  let crashes = 0;
  for (const { inputPath, answerPath, checkerArgs = problem.defaultCheckerArgs } of answered) {
    const input = readStoredInput(inputPath);
    const output = await orFault(async () => (await solver.solve(input, runtime.signal)).answer);
    if (output instanceof AssizeError) {
      findings.push(failed(`${output.message}\nThis was on ${inputPath}.`));
      if (++crashes === MAX_CRASHES) {
        break;
      }
      continue;
    }
    const answer = cleanData(readTestFile(answerPath!));
    const { verdict, message } = await check({ readInput: () => input, output, answer, args: checkerArgs });
    if (verdict !== 'AC') {
      const cure = verdict === 'WA' ? 'Mend whichever is wrong.' : 'Mend the answer, the reference or the checker.';
      findings.push(
        failed(
          `${answerPath} holds ${quote(answer)}, and ${reference.path} gives ${quote(output)}. ${cure}\n${message}`,
        ),
      );
    }
  }
  return { summary: `the reference against ${counted(answered.length, 'stored answer')}`, findings };
};
