// Checkers that are programs, called as testlib's are: `check input output answer`.
import { join } from 'node:path';
import type { Program } from '../language/program.js';
import type { Runtime } from '../language/runtime.js';
import { runTool, TOOL_LIMITS } from '../language/tool.js';
import { describeEnd } from '../sandbox/describe.js';
import type { RunResult } from '../sandbox/run.js';
import { withFiles } from '../support/temporary.js';
import { printableLine, shorten, showBytes } from '../support/text.js';
import type { CheckOutcome } from './outcome.js';

/** Wrong answer, wrong format, extra output and unexpected end of file. */
const REJECTIONS = new Set([1, 2, 4, 8]);

const readOutcome = (program: Program, result: RunResult): CheckOutcome => {
  const said = result.stderr.length > 0 ? result.stderr : result.stdout.subarray(0, 4096);
  const message = shorten(printableLine(showBytes(said).trim()), 400);
  // Python and Java exit with 1 when they crash, which is also the code for a wrong answer.
  const crashed = /^(Traceback \(most recent call last\)|Exception in thread |panic: )|\nNode\.js v\d/m.test(
    result.stderr.toString(),
  );
  const exited = result.exceeded === undefined && result.signal === undefined && !crashed;
  if (exited && (result.exitCode === 0 || REJECTIONS.has(result.exitCode))) {
    return result.exitCode === 0
      ? { verdict: 'AC', message: '' }
      : { verdict: 'WA', message: message || 'The checker rejected the output.' };
  }
  return {
    verdict: 'JE',
    message: `The checker ${program.source.name} ${describeEnd(result, TOOL_LIMITS)}. ${message}`.trim(),
  };
};

export const runTestlibChecker = (
  runtime: Runtime,
  program: Program,
  files: Record<'input' | 'output' | 'answer', Buffer>,
): Promise<CheckOutcome> =>
  withFiles(files, async (folder) => {
    const args = ['input', 'output', 'answer'].map((name) => join(folder, name));
    return readOutcome(program, await runTool(runtime, program, { args, readable: [folder] }));
  });
