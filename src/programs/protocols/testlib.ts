// Checkers that are programs, called as testlib's are: `check input output answer`.
import { join } from 'node:path';
import { type Program, restoreNames } from '../../languages/program.js';
import type { Runtime } from '../../languages/runtime.js';
import type { Source } from '../../languages/source.js';
import type { CheckerSettings, PointsScale } from '../../model/program.js';
import { describeEnd } from '../../sandbox/describe.js';
import type { RunResult } from '../../sandbox/run.js';
import { withFiles } from '../../support/temporary.js';
import { printableLine, shorten, withoutBom } from '../../support/text.js';
import type { CheckOutcome } from '../compare/outcome.js';
import { JURY_PROGRAM_LIMITS, runJuryProgram } from '../jury-program.js';

/** Testlib's exit codes for a wrong answer, wrong format, extra output and unexpected end of file. */
const REJECTION_CODES = new Set([1, 2, 4, 8]);

/** Python, Java and Node exit with 1 when they crash, and Go with 2, which are also the codes for a wrong answer. */
const CRASH = /^(Traceback \(most recent call last\)|Exception in thread |panic: |Node\.js v\d)/m;

const MAX_MESSAGE_LENGTH = 400;

const POINTS_CODE = 7;
/** The least share that counts as full marks. It allows for a checker that computes its points as a float. */
const FULL_SHARE = 1 - 1e-7;

const outcomeOfShare = (share: number, message: string): CheckOutcome =>
  share >= FULL_SHARE ? { verdict: 'AC', message: '', share: 1 } : { verdict: 'WA', message, share };

/** With no scale, a number up to 1 is a share of the test, and a larger one is points. */
const outcomeOfPoints = (points: number, message: string, scale: PointsScale | undefined): CheckOutcome => {
  if (scale === undefined) {
    return points <= 1 ? outcomeOfShare(points, message) : { verdict: 'AC', message: '', points };
  }
  const { unit, outOf } = scale;
  if (unit === 'share') {
    return outcomeOfShare(outOf === 0 ? 1 : points / outOf, message);
  }
  return points >= outOf * FULL_SHARE ? { verdict: 'AC', message: '', points } : { verdict: 'WA', message, points };
};

/** What a checker printed: its standard error, or else the start of its standard output. */
const printedBy = ({ stderr, stdout }: RunResult): Buffer => (stderr.length > 0 ? stderr : stdout.subarray(0, 4096));

/** Undefined if the checker gave no score. The last verdict line counts, since testlib prints its own last. */
const readScore = (program: Program, result: RunResult, scale: PointsScale | undefined): CheckOutcome | undefined => {
  const line =
    printedBy(result)
      .toString()
      .match(/^(ok|wrong answer|wrong output format|FAIL|points|partially correct)\b.*/gm)
      ?.at(-1) ?? '';
  const message = shorten(printableLine(line.trim()), MAX_MESSAGE_LENGTH);
  const fault = (rest: string): CheckOutcome => ({
    verdict: 'JE',
    message: `The checker ${program.source.name} ${rest} ${message}`.trim(),
  });
  // _pc(n) exits with n, which may look like any other verdict. The line must match the exit code, since a
  // message may quote the submission's output.
  const percent = /^partially correct \((\d+)\)/.exec(line)?.[1];
  if (percent !== undefined && Number(percent) % 256 === result.exitCode) {
    return Number(percent) > 100
      ? fault('gave more than 100 percent. _pc takes 0 to 100.')
      : outcomeOfShare(Number(percent) / 100, message);
  }
  if (result.exitCode !== POINTS_CODE) {
    return undefined;
  }
  const points = Number(/^points (\d+(?:\.\d+)?(?:e[-+]?\d+)?)(?!\S)/i.exec(line)?.[1]);
  return Number.isFinite(points)
    ? outcomeOfPoints(points, message, scale)
    : fault('exited with code 7, but gave no points. It must print "points" and a number that is not negative.');
};

export const readTestlibOutcome = (program: Program, result: RunResult, scale?: PointsScale): CheckOutcome => {
  const exited = result.exceeded === undefined && result.signal === undefined;
  const scored = exited ? readScore(program, result, scale) : undefined;
  if (scored !== undefined) {
    return scored;
  }
  if (exited && result.exitCode === 0) {
    return { verdict: 'AC', message: '' };
  }
  const printed = restoreNames(printedBy(result), program);
  const crashed = CRASH.test(result.stderr.toString());
  // Python names the exception last, after a trace that may be long.
  const reason = printed.startsWith('Traceback')
    ? printed.slice(printed.lastIndexOf('  File "')).replace(/\s+/g, ' ')
    : printed;
  const message = shorten(printableLine(reason.trim()), MAX_MESSAGE_LENGTH);
  if (exited && !crashed && REJECTION_CODES.has(result.exitCode)) {
    return { verdict: 'WA', message: message || 'The checker rejected the output.' };
  }
  const end = crashed && exited ? 'crashed' : describeEnd(result, JURY_PROGRAM_LIMITS);
  const cure = exited && !crashed && result.exitCode !== 3 ? ' It must exit with 0 to accept, or 1 to reject.' : '';
  return { verdict: 'JE', message: `The checker ${program.source.name} ${end}.${cure} ${message}`.trim() };
};

/** `interactor input tout answer`, for the files in `folder`. It writes `tout` in the feedback folder, for the checker. */
export const interactorArgs = (folder: string): string[] =>
  ['input', 'feedback/tout', 'answer'].map((name) => join(folder, name));

/**
 * Whether a checker knows `--testset` and `--group`. Older versions of testlib know them only for validators, and in a
 * checker they fail on any further argument, as a checker written without testlib may.
 */
export const takesTestsetArguments = ({ files }: Source): boolean =>
  files.some(({ text }) => {
    const registration = /^void registerTestlibCmd\(int argc, char[^;{]*\{[\s\S]*?^\}/m.exec(text)?.[0];
    return /--(testset|group)\b/.test(registration ?? text);
  });

export const runTestlibChecker = (
  runtime: Runtime,
  program: Program,
  files: Record<'input' | 'output' | 'answer', Buffer>,
  { pointsScale, testsetArgs = [] }: CheckerSettings,
): Promise<CheckOutcome> =>
  withFiles({ ...files, output: withoutBom(files.output) }, async (folder) => {
    const args = [...['input', 'output', 'answer'].map((name) => join(folder, name)), ...testsetArgs];
    return readTestlibOutcome(
      program,
      await runJuryProgram(runtime, program, { args, readable: [folder] }),
      pointsScale,
    );
  });
