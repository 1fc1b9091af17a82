import type { Runtime } from '../languages/runtime.js';
import type { Problem } from '../model/problem.js';
import type { Values } from '../notation/values.js';
import { AssizeError } from '../support/errors.js';
import { withFiles } from '../support/temporary.js';
import { kattisComparison } from './compare/kattis-default.js';
import type { CheckOutcome } from './compare/outcome.js';
import { standardChecker } from './compare/standard.js';
import { Rejection, TokenReader } from './compare/token-reader.js';
import type { BundledModule } from './modules/bundle.js';
import { exportedFunction } from './modules/evaluate.js';
import { guarded } from './modules/guard.js';
import { valuesFor } from './modules/input.js';
import type { Checker } from './modules/types.js';
import { runKattisValidator } from './protocols/kattis.js';
import { runTestlibChecker } from './protocols/testlib.js';
import { compileTool, readTool } from './tool.js';

export interface Checked {
  /** A large input is read only if the checker wants it. */
  readInput(): Buffer;
  output: Buffer;
  answer: Buffer;
  /** The test's arguments for the checker. */
  args?: readonly string[] | undefined;
}

/** Never throws for a checker's failure: that is a JE. */
export type Check = (checked: Checked) => Promise<CheckOutcome>;

const checkByModule = (module: BundledModule, problem: Pick<Problem, 'notation'>, checked: Checked): CheckOutcome => {
  const [output, answer] = [new TokenReader(checked.output), new TokenReader(checked.answer)];
  let values: Values | undefined;
  try {
    const returned: unknown = exportedFunction<Checker>(
      module,
      'Checker',
    )({
      get input(): Values {
        values ??= valuesFor(module.path, problem.notation, checked.readInput());
        return values;
      },
      output,
      answer,
    });
    if (returned !== undefined && returned !== true) {
      // An async checker, or one that says no by returning something, would otherwise accept everything.
      Promise.resolve(returned).catch(() => undefined);
      throw new AssizeError(
        'problem',
        `${module.path} returned a value. A checker is synchronous, returns nothing to accept, and calls output.reject(why) to reject.`,
      );
    }
    output.end();
    return { verdict: 'AC', message: '' };
  } catch (error) {
    if (!(error instanceof Rejection)) {
      throw error;
    }
    return error.reader === output
      ? { verdict: 'WA', message: error.message, outputSpan: error.span }
      : { verdict: 'JE', message: `The checker rejects the jury's answer: ${error.message}` };
  }
};

/** A checker that would not take the jury's own answer cannot be trusted to reject another. */
const confirmed =
  (check: Check, answersAreHints = false): Check =>
  async (checked) => {
    try {
      const outcome = await check(checked);
      const own =
        outcome.verdict === 'WA' && !answersAreHints ? await check({ ...checked, output: checked.answer }) : undefined;
      if (own === undefined || own.verdict === 'AC') {
        return outcome;
      }
      const what = own.verdict === 'WA' ? 'rejects' : 'fails on';
      return { verdict: 'JE', message: `The checker ${what} the jury's answer: ${own.message}` };
    } catch (error) {
      if (error instanceof AssizeError) {
        return { verdict: 'JE', message: error.message };
      }
      throw error;
    }
  };

export const openChecker = async (
  runtime: Runtime,
  problem: Pick<Problem, 'checker' | 'notation' | 'answersAreHints'>,
): Promise<Check> => {
  const { checker } = problem;
  if (checker.kind === 'standard') {
    const compare = standardChecker(checker.name)!;
    return async ({ output, answer }) => compare(output, answer);
  }
  if (checker.kind === 'kattis-default') {
    return confirmed(async ({ output, answer, args = [] }) => kattisComparison(args)(output, answer), true);
  }
  if (checker.kind === 'module') {
    exportedFunction(checker, 'Checker');
    return confirmed(async (checked) => guarded(checker, () => checkByModule(checker, problem, checked)));
  }
  const program = await compileTool(runtime, readTool(runtime, checker), 'checker');
  const check: Check = ({ readInput, output, answer, args = [] }) => {
    const files = { input: readInput(), output, answer };
    return checker.protocol === 'kattis'
      ? withFiles({ input: files.input, answer }, (folder) =>
          runKattisValidator(runtime, program, folder, output, [...(checker.args ?? []), ...args]),
        )
      : runTestlibChecker(runtime, program, files, args);
  };
  return confirmed(check, problem.answersAreHints);
};
