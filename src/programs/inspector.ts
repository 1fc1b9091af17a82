import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import { listedGroups } from '../model/groups.js';
import type { Problem, TestCase } from '../model/problem.js';
import type { ProgramSpec } from '../model/program.js';
import { InputError } from '../notation/errors.js';
import { parseCondition } from '../notation/parse.js';
import { readInput } from '../notation/read.js';
import type { Values } from '../notation/values.js';
import { showMessages } from '../sandbox/describe.js';
import { AssizeError } from '../support/errors.js';
import { printableLine, shorten } from '../support/text.js';
import { exportedFunction } from './modules/evaluate.js';
import { describeValue, guarded } from './modules/guard.js';
import type { Validator } from './modules/types.js';
import { KATTIS_ACCEPTED } from './protocols/kattis.js';
import { readTool } from './read-program.js';
import { compileTool, describeToolFailure, runTool, type ToolRun } from './tool.js';

/** The guarantee that the problem's validator modules find broken, if any. They get a copy of the values to keep. */
export const brokenGuarantee = (problem: Problem, values: Values): string | undefined => {
  for (const code of problem.validators) {
    if (code.kind === 'module') {
      const verdict: unknown = guarded(code, () => exportedFunction<Validator>(code, 'Validator')(copyOf(values)));
      if (typeof verdict === 'string' || verdict === false) {
        return shorten(printableLine(verdict || 'the validator rejects it'), 300);
      }
      if (verdict !== undefined && verdict !== null && verdict !== true) {
        throw new AssizeError(
          'problem',
          `${code.path} returned ${describeValue(verdict)}. Return nothing for valid input, or the broken rule as a string.`,
        );
      }
    }
  }
  return undefined;
};

const copyValue = (value: Values[string]): Values[string] => {
  if (!Array.isArray(value)) {
    return value;
  }
  return Array.isArray(value[0]) ? value.map(copyValue) : value.slice();
};

export const copyOf = (values: Values): Values =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, copyValue(value)]));

/** A validator outside a Kattis package may keep either convention. */
const VALID = new Set([0, 42]);

const validateByProgram = async (
  runtime: Runtime,
  program: Program,
  { protocol }: ProgramSpec,
  run: ToolRun,
): Promise<void> => {
  const result = await runTool(runtime, program, run);
  const isKattis = protocol === 'kattis';
  // A failed assert is how many validators say no.
  if (result.exceeded !== undefined || (!isKattis && result.signal !== undefined && result.signal !== 'SIGABRT')) {
    throw new AssizeError('problem', `The validator ${program.source.name} ${describeToolFailure(program, result)}`);
  }
  if (result.signal !== undefined || !(isKattis ? result.exitCode === KATTIS_ACCEPTED : VALID.has(result.exitCode))) {
    const said = showMessages(result.stderr.length > 0 ? result.stderr : result.stdout.subarray(0, 4096));
    throw new InputError(shorten(printableLine(said.split('\n').at(-1) || 'the validator rejects it'), 300));
  }
};

/** Returns the names of the groups that an input belongs to. Throws an InputError if it is invalid. A test has its own rules. */
export type Inspect = (input: Buffer, test?: Pick<TestCase, 'validatorArgs' | 'files'>) => Promise<string[]>;

export const openInspector = async (runtime: Runtime, problem: Problem): Promise<Inspect> => {
  const tools = problem.validators.filter((code) => code.kind === 'program');
  const programs = await Promise.all(tools.map((tool) => compileTool(runtime, readTool(runtime, tool), 'validator')));
  const { notation } = problem;
  const groups = listedGroups(problem).map(({ name, where }) => ({
    name,
    holds: notation === undefined || where === undefined ? undefined : parseCondition(notation, where),
  }));
  return async (input, test) => {
    const values = problem.notation && readInput(problem.notation, input);
    const broken = values && brokenGuarantee(problem, values);
    if (broken !== undefined) {
      throw new InputError(broken);
    }
    for (const [index, tool] of tools.entries()) {
      const args = test?.validatorArgs?.[problem.validators.indexOf(tool)] ?? tool.args ?? [];
      await validateByProgram(runtime, programs[index]!, tool, { stdin: input, args, files: test?.files ?? {} });
    }
    return groups.filter(({ holds }) => values === undefined || (holds?.(values) ?? true)).map(({ name }) => name);
  };
};
