import type { ProblemSpec } from '../../model/problem.js';
import type { TestResult } from '../../model/result.js';
import { isAccepted } from '../../model/solution.js';
import { required } from '../../support/required.js';
import { formatDuration } from '../../support/units.js';
import { asPassFail, changeProblem } from '../../testset/prepare.js';
import { failed, type Inquiry, lacking, type Report, warning } from './check.js';
import type { Finding } from './result.js';
import type { Judged } from './run-solutions.js';
import { bySize } from './small-inputs.js';

/** For a problem that states none. */
const MARGINS: NonNullable<ProblemSpec['timeMargins']> = { accepted: 2, slow: 1.5 };
/** An accepted solution that ran out of time gets this many times the limit, to show what it needs. */
const PATIENCE = 3;
const RETIMED_TESTS = 5;
/** A quick run does not wait longer than this to see how slow a too-slow solution is. */
const QUICK_WAIT_MS = 10_000;

interface Timing {
  judged: Judged;
  ms: number;
  /** It was stopped, so it needs at least `ms`. */
  isCut: boolean;
}

/** A solution that ran out of time runs again with `stretch` times as much, where it failed and on the largest tests. */
const timeOf = async ({ session, runtime, tests }: Inquiry, judged: Judged, stretch: number): Promise<Timing> => {
  const { result } = judged;
  const { problem, submission, language } = required(judged.compiled, 'the compiled solution');
  const timeMs = problem.limits.timeMs * stretch;
  if (result.verdict !== 'TLE' || result.slowestMs >= timeMs) {
    return { judged, ms: result.slowestMs, isCut: result.verdict === 'TLE' };
  }
  const late = tests.filter((_, index) => result.verdicts[index] === 'TLE');
  const retimed = asPassFail(problem, [...new Set([...late, ...bySize(tests).slice(-RETIMED_TESTS).reverse()])]);
  const isTimeout = ({ verdict }: TestResult): boolean => verdict === 'TLE';
  const again = await session.local.judge(
    changeProblem(retimed, { limits: { ...problem.limits, timeMs } }),
    submission,
    {
      shouldRun: (_, { results }) => !results.some(isTimeout),
      signal: runtime.signal,
    },
  );
  if (again.tests.some(isTimeout)) {
    return { judged, ms: timeMs, isCut: true };
  }
  const ms = Math.max(result.slowestMs, ...again.tests.map(({ cpuMs }) => cpuMs / language.timeFactor));
  return { judged, ms, isCut: false };
};

/** The present limit if it fits, or else the roundest one that does. */
export const suggestLimit = (limitMs: number, acceptedMs: number, slowMs: number, margins = MARGINS): number | null => {
  const [least, most] = [Math.max(1, acceptedMs * margins.accepted), slowMs / margins.slow];
  const rounded = [1000, 500, 100, 50, 10].map((step) =>
    limitMs > most ? Math.floor(most / step) * step : Math.ceil(least / step) * step,
  );
  return [limitMs, ...rounded].find((ms) => ms >= least && ms <= most) ?? null;
};

const takes = ({ ms, isCut }: Timing): string => `${isCut ? 'at least ' : ''}${formatDuration(ms)}`;

/** The time limit has a margin on both sides. A thin margin is only a warning, since a busy machine can cause one. */
export const checkTime = async (
  inquiry: Inquiry,
  all: readonly Judged[],
  isDerived: boolean,
): Promise<Report & { suggestedMs?: number | null }> => {
  const margins = inquiry.problem.timeMargins ?? MARGINS;
  const timed = all.filter(({ solution, result }) => !solution.untimed && ['AC', 'TLE'].includes(result.verdict));
  const timeEach = (judged: readonly Judged[], stretch: number): Promise<Timing[]> =>
    Promise.all(judged.map((one) => timeOf(inquiry, one, stretch)));
  const accepted = await timeEach(
    timed.filter(({ solution }) => isAccepted(solution)),
    PATIENCE,
  );
  const slow = await timeEach(
    timed.filter(({ solution }) => solution.expected.join() === 'TLE'),
    inquiry.quick && inquiry.problem.limits.timeMs * margins.slow > QUICK_WAIT_MS ? 1 : margins.slow,
  );
  const [slowest] = accepted.sort((a, b) => b.ms - a.ms);
  const [fastest] = slow.sort((a, b) => a.ms - b.ms);
  if (slowest === undefined) {
    return { summary: 'there is no accepted solution to time' };
  }
  const { timeMs } = inquiry.problem.limits;
  const limit = formatDuration(timeMs);
  // One that was stopped sets no known ceiling.
  const ceiling = fastest === undefined || fastest.isCut ? Number.POSITIVE_INFINITY : fastest.ms;
  const suggestedMs = slowest.isCut ? null : suggestLimit(timeMs, slowest.ms, ceiling, margins);
  const cure =
    suggestedMs === null
      ? 'No limit was found with a margin on both sides: make the accepted solutions faster, or the tests harder for the slow ones.'
      : `Set the time limit to ${formatDuration(suggestedMs)}, and verify again.`;
  const findings: Finding[] = [];
  const say = (timing: Timing, rule: string): string =>
    `${timing.judged.solution.path} takes ${takes(timing)}, and ${rule} the limit of ${limit}. ${cure}`;
  // A derived limit had its margin when it was measured.
  if (slowest.ms * (isDerived ? 1 : margins.accepted) > timeMs) {
    const part = margins.accepted === 2 ? 'half' : `1/${margins.accepted}`;
    findings.push(
      (slowest.judged.result.verdict === 'TLE' ? failed : warning)(say(slowest, `should take at most ${part} of`)),
    );
  }
  if (fastest !== undefined && ceiling < timeMs * margins.slow) {
    const message = say(fastest, `should take ${margins.slow} times`);
    findings.push(fastest.judged.result.verdict === 'AC' ? lacking(inquiry, message) : warning(message));
  }
  const upper = fastest === undefined ? 'no too-slow solution' : `fastest too slow ${takes(fastest)}`;
  const advice = suggestedMs === null ? '' : `; suggested ${formatDuration(suggestedMs)}`;
  return {
    summary: `limit ${limit}${isDerived ? ' (derived)' : ''}; slowest accepted ${takes(slowest)}; ${upper}${advice}`,
    findings,
    suggestedMs,
  };
};
