// A tool is one of a problem's own programs: a checker, interactor, validator, generator or reference.

import { dirname } from 'node:path';
import { compile } from '../languages/compile.js';
import { CompileError } from '../languages/compiler.js';
import { commandOf, type Program, restoreNames, workFilesOf } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import type { Source } from '../languages/source.js';
import { describeEnd } from '../sandbox/describe.js';
import type { RunLimits, RunRequest, RunResult } from '../sandbox/run.js';
import { AssizeError } from '../support/errors.js';
import { GIB, MIB } from '../support/units.js';
import { combineValidators } from './combine-validators.js';
import { buildScripts, SCRIPTS } from './scripts.js';

export const TOOL_LIMITS: RunLimits = { cpuMs: 10_000, wallMs: 20_000, memoryBytes: 2 * GIB, outputBytes: 256 * MIB };

/** `role` names the program in errors, as in "reference". */
export const compileTool = async (runtime: Runtime, source: Source, role: string): Promise<Program> => {
  const { extraValidators, ...first } = source;
  if (extraValidators !== undefined) {
    const programs = await Promise.all([first, ...extraValidators].map((each) => compileTool(runtime, each, role)));
    return combineValidators(runtime, dirname(source.name), programs, TOOL_LIMITS);
  }
  try {
    return await (source.language === SCRIPTS ? buildScripts : compile)(runtime, source);
  } catch (error) {
    if (!(error instanceof CompileError)) {
      throw error;
    }
    const cure = /testlib\.h.*(No such file|not found)/.test(error.output)
      ? 'It includes testlib.h, which Assize does not ship: put a copy beside it.'
      : 'Fix it and try again.';
    throw new AssizeError(
      'problem',
      `The ${role} ${source.name} does not compile. ${cure}\n${error.output || error.message}`,
    );
  }
};

export interface ToolRun
  extends Partial<Pick<RunRequest, 'stdin' | 'cwd' | 'limits' | 'readable' | 'inputFile' | 'outputFile' | 'files'>> {
  args?: readonly string[];
}

export const toolRequest = (
  runtime: Runtime,
  program: Program,
  { args = [], readable = [], limits = TOOL_LIMITS, ...rest }: ToolRun,
): RunRequest => {
  const command = commandOf(runtime, program, limits);
  return {
    ...command,
    ...rest,
    files: { ...(rest.cwd === undefined && workFilesOf(program)), ...rest.files },
    limits,
    args: [...command.args, ...args],
    readable: [...(command.readable ?? []), ...readable],
  };
};

export const runTool = (runtime: Runtime, program: Program, run: ToolRun): Promise<RunResult> =>
  runtime.sandbox.run(toolRequest(runtime, program, run), { signal: runtime.signal });

/** How a tool failed, as words that follow its name, and then its standard error. */
export const describeToolFailure = (program: Program, result: RunResult, limits: RunLimits = TOOL_LIMITS): string =>
  `${describeEnd(result, limits)}.\n${restoreNames(result.stderr, program)}`.trimEnd();
