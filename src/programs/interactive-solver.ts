import type { Runtime } from '../languages/runtime.js';
import type { ProgramSpec } from '../model/program.js';
import { succeeded } from '../sandbox/run.js';
import { AssizeError } from '../support/errors.js';
import { required } from '../support/required.js';
import { withFiles } from '../support/temporary.js';
import { kattisCall, takeFeedback } from './protocols/kattis.js';
import { interactorArgs, readTestlibOutcome } from './protocols/testlib.js';
import { readTool } from './read-program.js';
import { compileTool, describeToolFailure, TOOL_LIMITS, toolRequest } from './tool.js';

/** The answer is what a testlib interactor writes for the checker after its interaction with `code`. It may be empty. */
export const openInteractiveSolver = async (
  runtime: Runtime,
  code: ProgramSpec,
  interactorCode: ProgramSpec,
  role: string,
  cpuMs: number,
): Promise<(input: Buffer, signal: AbortSignal | undefined) => Promise<Buffer>> => {
  if (interactorCode.protocol === 'kattis') {
    // A Kattis interactor gives the verdict itself, and leaves nothing that could be an answer.
    return async () => Buffer.alloc(0);
  }
  const program = await compileTool(runtime, readTool(runtime, code), role);
  const interactor = await compileTool(runtime, readTool(runtime, interactorCode), 'interactor');
  const limits = { ...TOOL_LIMITS, cpuMs, wallMs: 2 * cpuMs };
  return (input, signal) =>
    withFiles({ input, answer: '' }, async (folder) => {
      const args = interactorArgs(folder);
      const call = { ...kattisCall(folder, []), args, limits: { ...limits, wallMs: 2 * limits.wallMs } };
      const peer = { ...toolRequest(runtime, interactor, call), acceptCode: 0 };
      const result = await runtime.sandbox.run({ ...toolRequest(runtime, program, { limits }), peer }, { signal });
      const interactorResult = required(result.peer, "the interactor's result");
      const { verdict, message, share, points } = readTestlibOutcome(interactor, interactorResult);
      const hasScored = verdict === 'AC' || (share ?? points ?? 0) > 0;
      if (!succeeded(result) && !result.cutShort && (hasScored || !interactorResult.endedFirst)) {
        throw new AssizeError('problem', `The ${role} ${code.path} ${describeToolFailure(program, result, limits)}`);
      }
      if (!hasScored) {
        throw new AssizeError(
          'problem',
          `The interactor ${interactorCode.path} does not accept the ${role} ${code.path}. Fix one or the other.\n${message}`,
        );
      }
      return takeFeedback(folder, 'tout') ?? Buffer.alloc(0);
    });
};
