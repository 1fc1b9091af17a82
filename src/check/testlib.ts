// Checkers that are programs, called as testlib's are: `check input output answer`.
import { join } from 'node:path';
import { type Program, restoreNames } from '../language/program.js';
import type { Runtime } from '../language/runtime.js';
import { runTool, TOOL_LIMITS } from '../language/tool.js';
import { describeEnd } from '../sandbox/describe.js';
import type { RunResult } from '../sandbox/run.js';
import { withFiles } from '../support/temporary.js';
import { printableLine, shorten, withoutBom } from '../support/text.js';
import type { CheckOutcome } from './outcome.js';

/** Wrong answer, wrong format, extra output and unexpected end of file. */
const REJECTIONS = new Set([1, 2, 4, 8]);

/** Python, Java and Node exit with 1 when they crash, and Go with 2, which are also the codes for a wrong answer. */
const CRASH = /^(Traceback \(most recent call last\)|Exception in thread |panic: |Node\.js v\d)/m;

const MAX_MESSAGE_LENGTH = 400;

export const readTestlibOutcome = (program: Program, result: RunResult): CheckOutcome => {
  const exited = result.exceeded === undefined && result.signal === undefined;
  if (exited && result.exitCode === 0) {
    return { verdict: 'AC', message: '' };
  }
  const said = restoreNames(result.stderr.length > 0 ? result.stderr : result.stdout.subarray(0, 4096), program);
  const crashed = CRASH.test(result.stderr.toString());
  // Python names the exception last, after a trace that may be long.
  const gist = said.startsWith('Traceback') ? said.slice(said.lastIndexOf('  File "')).replace(/\s+/g, ' ') : said;
  const message = shorten(printableLine(gist.trim()), MAX_MESSAGE_LENGTH);
  if (exited && !crashed && REJECTIONS.has(result.exitCode)) {
    return { verdict: 'WA', message: message || 'The checker rejected the output.' };
  }
  const end = crashed && exited ? 'crashed' : describeEnd(result, TOOL_LIMITS);
  const cure = exited && !crashed && result.exitCode !== 3 ? ' It must exit with 0 to accept, or 1 to reject.' : '';
  return { verdict: 'JE', message: `The checker ${program.source.name} ${end}.${cure} ${message}`.trim() };
};

export const runTestlibChecker = (
  runtime: Runtime,
  program: Program,
  files: Record<'input' | 'output' | 'answer', Buffer>,
): Promise<CheckOutcome> =>
  withFiles({ ...files, output: withoutBom(files.output) }, async (folder) => {
    const args = ['input', 'output', 'answer'].map((name) => join(folder, name));
    return readTestlibOutcome(program, await runTool(runtime, program, { args, readable: [folder] }));
  });
