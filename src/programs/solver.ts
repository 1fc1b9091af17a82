import type { Runtime } from '../languages/runtime.js';
import type { Code, Problem } from '../model/problem.js';
import type { Values } from '../notation/values.js';
import { succeeded } from '../sandbox/run.js';
import { AssizeError } from '../support/errors.js';
import { openInteractiveSolver } from './interactive-solver.js';
import type { BundledModule } from './modules/bundle.js';
import { exportedFunction } from './modules/evaluate.js';
import { describeValue, guarded, watched } from './modules/guard.js';
import { valuesFor } from './modules/input.js';
import type { Solver } from './modules/types.js';
import { readTool } from './read-program.js';
import { compileTool, describeToolFailure, runTool, TOOL_LIMITS } from './tool.js';

/** Gives the answer to a valid input. Throws a problem's error if the solver fails. */
export type Solve = (input: Buffer) => Promise<Buffer>;

/** The module may change `values`. */
export const solveByModule = (module: BundledModule, values: Values): Buffer => {
  const solver = exportedFunction<Solver>(module, 'Solver');
  const answer = guarded(module, () => solver(values));
  if (typeof answer !== 'string' && typeof answer !== 'bigint' && !Number.isFinite(answer)) {
    throw new AssizeError(
      'problem',
      `${module.path} returned ${describeValue(answer)}. Return the output as a string or a number.`,
    );
  }
  if (typeof answer === 'number' && Math.abs(answer) > Number.MAX_SAFE_INTEGER) {
    throw new AssizeError(
      'problem',
      `${module.path} returned ${answer}, but a number past 2^53 is not exact. Return a bigint, or a string.`,
    );
  }
  const text = String(answer);
  return Buffer.from(text === '' || text.endsWith('\n') ? text : `${text}\n`);
};

/** `role` names the solver in errors, as in "reference". */
export const openSolver = async (runtime: Runtime, problem: Problem, code: Code, role: string): Promise<Solve> => {
  const timeMs = Math.max(TOOL_LIMITS.cpuMs, 5 * problem.limits.timeMs);
  if (code.kind === 'module') {
    return async (input) => watched(() => solveByModule(code, valuesFor(code.path, problem.notation, input)), timeMs);
  }
  if (problem.interactor !== undefined) {
    return openInteractiveSolver(runtime, problem, code, problem.interactor, role);
  }
  const program = await compileTool(runtime, readTool(runtime, code), role);
  const limits = { ...TOOL_LIMITS, cpuMs: timeMs, wallMs: 2 * timeMs };
  return async (input) => {
    const result = await runTool(runtime, program, { stdin: input, limits, ...problem.io });
    if (!succeeded(result)) {
      throw new AssizeError('problem', `The ${role} ${code.path} ${describeToolFailure(program, result, limits)}`);
    }
    return result.stdout;
  };
};
