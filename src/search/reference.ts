import { ranOutOfMemory } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import type { Code, Problem } from '../model/problem.js';
import type { Values } from '../notation/values.js';
import { copyOf } from '../programs/inspector.js';
import { ModuleTimeout, watched } from '../programs/modules/guard.js';
import { valuesFor } from '../programs/modules/input.js';
import { readTool } from '../programs/read-program.js';
import { openSolver, solveByModule } from '../programs/solver.js';
import { compileTool, describeToolFailure, runTool, TOOL_LIMITS } from '../programs/tool.js';
import { succeeded } from '../sandbox/run.js';
import { AssizeError } from '../support/errors.js';
import { faultOn } from './fault.js';
import { needsInterpreter } from './target.js';

/** An answer and its cost, or what the reference ran out of, with the error to give if the input cannot be to blame. */
export type Reply = { answer: Buffer; ms: number } | { lacks: 'time' | 'memory' | 'stack'; fault: AssizeError };

/** Throws if the reference fails in any other way. A module answers at once, so it can share a watchdog. */
export type Reference = (input: Buffer, values: Values | undefined) => Reply | Promise<Reply>;

const TOO_DEEP = /RecursionError|StackOverflowError|Maximum call stack|stack overflow|overflowed its stack/;

export const openReference = async (
  runtime: Runtime,
  problem: Problem,
  code: Code,
  timeMs: number,
): Promise<Reference & { startsSlowly?: boolean }> => {
  if (code.kind === 'module') {
    return (input, values) => {
      const start = performance.now();
      const given = values ? copyOf(values) : valuesFor(code.path, problem.notation, input);
      try {
        return { answer: watched(() => solveByModule(code, given), timeMs), ms: performance.now() - start };
      } catch (error) {
        if (!(error instanceof AssizeError)) {
          throw error;
        }
        const fault = faultOn(input, `The reference ${error.message}`);
        if (error instanceof ModuleTimeout || TOO_DEEP.test(error.message)) {
          return { lacks: error instanceof ModuleTimeout ? 'time' : 'stack', fault };
        }
        throw fault;
      }
    };
  }
  if (problem.interactor !== undefined) {
    const solve = await openSolver(runtime, problem, code, 'reference');
    return async (input) => ({ answer: await solve(input), ms: 0 });
  }
  const program = await compileTool(runtime, readTool(runtime, code), 'reference');
  const limits = { ...TOOL_LIMITS, cpuMs: timeMs, wallMs: 2 * timeMs + 1000 };
  const ask: Reference = async (input) => {
    const run = await runTool(runtime, program, { stdin: input, limits, ...problem.io });
    if (succeeded(run)) {
      return { answer: run.stdout, ms: run.cpuMs };
    }
    const fault = faultOn(input, `The reference ${code.path} ${describeToolFailure(program, run, limits)}`);
    if (run.exceeded === 'cpu' || run.exceeded === 'wall') {
      return { lacks: 'time', fault };
    }
    if (run.exceeded === 'memory' || ranOutOfMemory(program, run)) {
      return { lacks: 'memory', fault };
    }
    if (TOO_DEEP.test(run.stderr.toString())) {
      return { lacks: 'stack', fault };
    }
    throw fault;
  };
  return Object.assign(ask, { startsSlowly: needsInterpreter(program.language) });
};
