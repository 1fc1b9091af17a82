import type { Code } from '../../model/problem.js';
import { openChecker } from '../../programs/checker.js';
import { readEvaluatorCode } from '../../programs/evaluator-code.js';
import { ModuleTimeout, watched } from '../../programs/modules/guard.js';
import { valuesFor } from '../../programs/modules/input.js';
import { readTool } from '../../programs/read-program.js';
import { openSolver, solveByModule } from '../../programs/solver.js';
import { compileTool, describeToolFailure, runTool, TOOL_LIMITS } from '../../programs/tool.js';
import { succeeded } from '../../sandbox/run.js';
import { AssizeError } from '../../support/errors.js';
import { counted } from '../../support/units.js';
import { failed, type Inquiry, orFault, quote, type Report, warning, whyNoLoneOutput } from './check.js';
import type { Finding } from './result.js';
import { openSupplies } from './small-inputs.js';

/** One at a time at first, since each step may cost a brute force ten times as much. */
const SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 17, 20, 30, 50, 100];
/** Sizes up to this one are tried however long that takes. */
const SURE_SIZE = 3;
const ROUNDS = 2;
const BUDGET_MS = { quick: 1000, full: 3000 };
/** A program also has to start. */
const CALL_MS = { module: 400, program: 1500 };

interface Attempt {
  /** Undefined if it ran out of time or memory. */
  output: Buffer | undefined;
  /** The next size would be too much. */
  isSlow: boolean;
}

const openBrute = async ({ runtime, problem }: Inquiry, code: Code): Promise<(input: Buffer) => Promise<Attempt>> => {
  const timeMs = CALL_MS[code.kind];
  if (code.kind === 'module') {
    return async (input) => {
      const start = performance.now();
      try {
        const output = watched(() => solveByModule(code, valuesFor(code.path, problem.notation, input)), timeMs);
        return { output, isSlow: performance.now() - start > timeMs / 4 };
      } catch (error) {
        return error instanceof ModuleTimeout ? { output: undefined, isSlow: true } : Promise.reject(error);
      }
    };
  }
  const program = await compileTool(runtime, readTool(runtime, code), 'brute force');
  const limits = { ...TOOL_LIMITS, cpuMs: timeMs, wallMs: 3 * timeMs };
  return async (input) => {
    const run = await runTool(runtime, program, { stdin: input, limits, ...problem.io });
    if (!succeeded(run) && run.exceeded === undefined) {
      throw new AssizeError('problem', `The brute force ${code.path} ${describeToolFailure(program, run, limits)}`);
    }
    return succeeded(run)
      ? { output: run.stdout, isSlow: run.cpuMs > timeMs / 4 }
      : { output: undefined, isSlow: true };
  };
};

/** The reference agrees with the brute force. Each family grows for as long as the brute force keeps up with it. */
export const checkBrute = async (inquiry: Inquiry): Promise<Report> => {
  const { runtime, problem, quick } = inquiry;
  const { brute, reference } = problem;
  if (brute === undefined || reference === undefined) {
    return { summary: `there is no ${brute === undefined ? 'brute force' : 'reference'}` };
  }
  const obstacle = whyNoLoneOutput(problem);
  if (obstacle !== undefined) {
    return { summary: obstacle };
  }
  const attempt = await openBrute(inquiry, brute);
  const solve = await openSolver(runtime, problem, reference, 'reference');
  const check = await openChecker(runtime, await readEvaluatorCode(runtime, problem));
  const supplies = new Set(await openSupplies(inquiry));
  const seen = new Set<string>();
  const deadline = performance.now() + BUDGET_MS[quick ? 'quick' : 'full'];
  let [compared, longest] = [0, 0];
  const report = (...findings: Finding[]): Report => ({
    summary: `the reference against it on ${counted(compared, 'input')} of up to ${counted(longest, 'byte')}`,
    findings,
  });
  const compare = async (input: Buffer, answer: Buffer): Promise<Finding | undefined> => {
    [compared, longest] = [compared + 1, Math.max(longest, input.length)];
    const output = await orFault(() => solve(input));
    if (output instanceof AssizeError) {
      return failed(`${output.message}\nThis was on the input ${quote(input)}.`);
    }
    const { verdict, message } = await check({
      readInput: () => input,
      output,
      answer,
      args: problem.defaultCheckerArgs,
    });
    const gives = `${reference.path} gives ${quote(output)} and ${brute.path} gives ${quote(answer)}`;
    return verdict === 'AC'
      ? undefined
      : failed(`On the input ${quote(input)}, ${gives}. Mend whichever is wrong.\n${message}`);
  };
  for (const [size, round] of SIZES.flatMap((size) =>
    Array.from({ length: ROUNDS }, (_, round) => [size, round] as const),
  )) {
    for (const supply of supplies) {
      runtime.signal?.throwIfAborted();
      const input = size > SURE_SIZE && performance.now() > deadline ? undefined : await supply(size, round);
      if (input === undefined || seen.size === seen.add(input.toString('latin1')).size) {
        continue;
      }
      const result = await orFault(() => attempt(input));
      if (result instanceof AssizeError) {
        // A brute force need not be built for more than small inputs.
        const level = size > SURE_SIZE && compared > 0 ? warning : failed;
        return report(level(`${result.message}\nThis was on the input ${quote(input)}.`));
      }
      const finding = result.output && (await compare(input, result.output));
      if (finding !== undefined) {
        return report(finding);
      }
      if (result.isSlow) {
        supplies.delete(supply);
      }
    }
  }
  return compared > 0
    ? report()
    : report(warning(`${brute.path} answered no input in time. Look for an endless loop, or make it faster.`));
};
