// Output validators of the Kattis format: `validator input answer feedback/ [args] < output`.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Program, restoreNames } from '../../languages/program.js';
import type { Runtime } from '../../languages/runtime.js';
import { describeEnd } from '../../sandbox/describe.js';
import type { RunResult } from '../../sandbox/run.js';
import { isFile, readBounded } from '../../support/files.js';
import { printableLine, shorten, showBytes } from '../../support/text.js';
import type { CheckOutcome } from '../compare/outcome.js';
import { JURY_PROGRAM_LIMITS, type JuryRun, runJuryProgram } from '../jury-program.js';

export const KATTIS_ACCEPTED = 42;
const KATTIS_REJECTED = 43;
const MAX_MESSAGE_LENGTH = 400;

/** Reads a file that a validator left in `folder`/feedback, and removes it so that a later pass does not see it. */
export const takeFeedback = (folder: string, name: string): Buffer | undefined => {
  const path = join(folder, 'feedback', name);
  const bytes = isFile(path) ? readBounded(path, JURY_PROGRAM_LIMITS.outputBytes, 'problem') : undefined;
  rmSync(path, { force: true, recursive: true });
  return bytes;
};

/** How to call a validator on the `input` and `answer` in `folder`. */
export const kattisCall = (folder: string, args: readonly string[]): JuryRun => {
  const feedback = join(folder, 'feedback');
  mkdirSync(feedback, { recursive: true });
  return {
    args: [join(folder, 'input'), join(folder, 'answer'), `${feedback}/`, ...args],
    readable: [folder],
    cwd: feedback,
  };
};

const asMessage = (text: string): string => shorten(printableLine(text.trim()), MAX_MESSAGE_LENGTH);

const readScore = (folder: string): Pick<CheckOutcome, 'share' | 'points'> => {
  const [points, share] = ['score.txt', 'score_multiplier.txt'].map((name) =>
    takeFeedback(folder, name)?.toString().trim(),
  );
  const parse = (text: string): number => (text === '' ? Number.NaN : Number(text));
  return {
    ...(points !== undefined && { points: parse(points) }),
    ...(share !== undefined && { share: parse(share) }),
  };
};

export const readKattisOutcome = (program: Program, result: RunResult, folder: string): CheckOutcome => {
  const notes = ['judgemessage.txt', 'teammessage.txt', 'judgeerror.txt'].map((name) =>
    takeFeedback(folder, name)?.subarray(0, 4096),
  );
  const message = asMessage(
    notes.map((note) => showBytes(note ?? Buffer.alloc(0)).trim()).find(Boolean) ??
      restoreNames(result.stderr, program),
  );
  const code = result.exceeded === undefined && result.signal === undefined ? result.exitCode : undefined;
  const score = readScore(folder);
  const { points = 0, share = 0 } = score;
  if (code === KATTIS_REJECTED) {
    return { verdict: 'WA', message: message || 'The output validator rejected the output.' };
  }
  if (code === KATTIS_ACCEPTED && Number.isFinite(points) && share >= 0 && share <= 1) {
    return { verdict: 'AC', message: '', ...score };
  }
  const end =
    code === KATTIS_ACCEPTED
      ? 'wrote a score that is not a number in range.'
      : `${describeEnd(result, JURY_PROGRAM_LIMITS)}. It must exit with 42 to accept, or 43 to reject.`;
  return { verdict: 'JE', message: `The output validator ${program.source.name} ${end} ${message}`.trim() };
};

export const runKattisValidator = async (
  runtime: Runtime,
  program: Program,
  folder: string,
  output: Buffer,
  args: readonly string[],
): Promise<CheckOutcome> =>
  readKattisOutcome(
    program,
    await runJuryProgram(runtime, program, { ...kattisCall(folder, args), stdin: output }),
    folder,
  );
