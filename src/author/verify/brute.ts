import { runWithVerdict } from '../../executor/executor.js';
import { openChecker } from '../../programs/checker.js';
import { readEvaluatorCode } from '../../programs/evaluator-code.js';
import { openSolver } from '../../programs/solver.js';
import { searchCounterexample } from '../../search/counterexample-search.js';
import { emptyTally } from '../../search/find-failure.js';
import { openOracle } from '../../search/oracle.js';
import type { FailingInput } from '../../search/probe.js';
import { needsInterpreter, type Target } from '../../search/target.js';
import { AssizeError } from '../../support/errors.js';
import { counted } from '../../support/units.js';
import {
  type CheckContext,
  type CheckReport,
  catchProblemError,
  failed,
  quote,
  warning,
  whyOutputCannotBeChecked,
} from './check.js';
import type { Finding } from './result.js';

const SEARCH_MS = { quick: 1000, full: 3000 };
/** Ends the search early where both solvers are fast. */
const MAX_TRIALS = 2000;
const SHRINK_MS = 1000;
const MAX_SIZE = 100;

/** A brute force must work up to this size. A crash on a larger input is only a warning. */
const REQUIRED_SIZE = 3;

/** The reference as the program under test. `onCompared` is called with each input that the brute force answered. */
const referenceTarget = async (
  { runtime, problem, programs }: CheckContext,
  onCompared: (input: Buffer) => void,
): Promise<Target> => {
  const solver = await openSolver(programs, 'reference');
  const check = await openChecker(runtime, await readEvaluatorCode(runtime, problem));
  return {
    startsSlowly: solver.language !== undefined && needsInterpreter(solver.language),
    async test({ input, answer }, { signal }) {
      if (answer === undefined) {
        return undefined;
      }
      onCompared(input);
      const solved = await catchProblemError(() => solver.solve(input, signal));
      if (solved instanceof AssizeError) {
        return { input, answer, verdict: 'RTE', run: runWithVerdict({ verdict: 'RTE', message: solved.message }) };
      }
      const output = solved.answer;
      const { verdict, message } = await check({
        readInput: () => input,
        output,
        answer,
        settings: problem.defaultCheckerSettings,
        signal,
      });
      return verdict === 'AC'
        ? undefined
        : { input, answer, verdict: 'WA', run: { ...runWithVerdict({ verdict, message }), output } };
    },
  };
};

const describeDisagreement = (referencePath: string, brutePath: string, failing: FailingInput): Finding => {
  const { input, answer = Buffer.alloc(0), verdict, run } = failing;
  if (verdict === 'RTE') {
    return failed(`${run.message}\nThis was on the input ${quote(input)}.`);
  }
  const outputs = `${referencePath} gives ${quote(run.output)} and ${brutePath} gives ${quote(answer)}`;
  return failed(`On the input ${quote(input)}, ${outputs}. Fix whichever is wrong.\n${run.message}`);
};

/** Checks that the reference agrees with the brute force, on the inputs that the brute force can answer in time. */
export const checkBrute = async (context: CheckContext): Promise<CheckReport> => {
  const { runtime, problem, tests, buildErrors, seed, quick } = context;
  const { brute, reference } = problem;
  if (brute === undefined || reference === undefined) {
    return { summary: `there is no ${brute === undefined ? 'brute force' : 'reference'}` };
  }
  const skipReason = tests.length === 0 ? 'there are no tests' : whyOutputCannotBeChecked(problem);
  if (skipReason !== undefined) {
    return { summary: skipReason };
  }

  // After a build error the generator may be broken. The `tests` check reports that, so this one does without it.
  const searched = buildErrors.length === 0 ? problem : { ...problem, generator: undefined };
  const oracle = await openOracle(runtime, searched, {
    seed,
    solver: 'brute',
    mayBeSlow: true,
    skipsGeneratorFaults: true,
    maxSize: MAX_SIZE,
    memoryBytes: 0,
  });
  let longest = 0;
  const target = await referenceTarget(context, (input) => {
    longest = Math.max(longest, input.length);
  });
  const tally = emptyTally();
  const timeMs = SEARCH_MS[quick ? 'quick' : 'full'];
  const found = await catchProblemError(() =>
    searchCounterexample(runtime, oracle, target, { timeMs, trials: MAX_TRIALS, shrinkMs: SHRINK_MS, tally }),
  );

  const compared = tally.trials - tally.unanswered;
  const summary = `the reference against it on ${counted(compared, 'input')} of up to ${counted(longest, 'byte')}`;
  if (found instanceof AssizeError) {
    const level = tally.sizes.mostAnswered > REQUIRED_SIZE ? warning : failed;
    return { summary, findings: [level(found.message)] };
  }
  if (found.failing !== undefined) {
    return { summary, findings: [describeDisagreement(reference.path, brute.path, found.failing)] };
  }
  const tooSlow = warning(`${brute.path} answered no input in time. Look for an endless loop, or make it faster.`);
  return { summary, findings: compared === 0 ? [tooSlow] : [] };
};
