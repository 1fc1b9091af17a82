// The program under test, as a search sees it.
import type { Judge } from '../executor/session.js';
import { languageById } from '../languages/detect.js';
import type { Language } from '../languages/language.js';
import type { Submission } from '../model/submission.js';
import type { PreparedProblem } from '../testset/prepare.js';
import { faultOn } from './fault.js';
import type { FailingInput, Margin, SolvedInput } from './probe.js';

export interface TargetOptions {
  margin?: Margin | undefined;
  /** Ask the checker even about an output that equals the answer, which shows up a broken checker. */
  alwaysCheck?: boolean;
  /** Run while no other program runs. */
  alone?: boolean;
  signal: AbortSignal | undefined;
}

export interface Target {
  /** Each run starts an interpreter or a virtual machine. */
  startsSlowly: boolean;
  /** Undefined if the program passes. Throws if the problem's own code fails. */
  test(solved: SolvedInput, options: TargetOptions): Promise<FailingInput | undefined>;
}

/** Told from the language's command and not from a clock, so that a seed gives the same result on any machine. */
export const needsInterpreter = ({ run }: Language): boolean => !run[0]?.startsWith('{dir}');

export const submissionTarget = (session: Judge, problem: PreparedProblem, submission: Submission): Target => ({
  startsSlowly: needsInterpreter(languageById(session.runtime.config.languages, submission.language)),
  async test({ input, answer }, { margin, alwaysCheck, alone, signal }) {
    const limits = margin && {
      ...problem.limits,
      timeMs: problem.limits.timeMs * margin.time,
      memoryBytes: Math.round(problem.limits.memoryBytes * margin.memory),
    };
    const run = await session.local.run(problem, submission, {
      input,
      answer,
      acceptEqual: !alwaysCheck,
      limits,
      alone,
      signal,
    });
    signal?.throwIfAborted();
    const { verdict, message } = run;
    if (verdict === 'JE' || verdict === 'CE') {
      throw faultOn(input, message);
    }
    return verdict === 'AC' ? undefined : { input, answer, verdict, run };
  },
});

/** A failure by time or memory counts only if it comes again while no other program runs. */
export const confirmFailure = async (
  target: Target,
  failing: FailingInput,
  options: TargetOptions,
): Promise<FailingInput | undefined> =>
  failing.verdict === 'TLE' || failing.verdict === 'MLE' ? target.test(failing, { ...options, alone: true }) : failing;

/** A confirmed failure, even with the limits raised by `margin`. */
export const testWithMargin = async (
  target: Target,
  solved: SolvedInput,
  margin: Margin,
  signal: AbortSignal | undefined,
): Promise<FailingInput | undefined> => {
  const failing = await target.test(solved, { margin, signal });
  return failing && confirmFailure(target, failing, { margin, signal });
};
