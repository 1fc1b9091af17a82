import { dirname, resolve } from 'node:path';
import { compileSubmission } from '../judge/judge-source.js';
import { machineWarnings } from '../judge/warnings.js';
import type { Program } from '../languages/program.js';
import { type Runtime, type RuntimeOptions, withRuntime } from '../languages/runtime.js';
import { readSource, type Source } from '../languages/source.js';
import type { Problem } from '../model/problem.js';
import { AssizeError } from '../support/errors.js';
import { settleAll } from '../support/promises.js';
import { type Budget, hunt } from './hunt.js';
import { openOracle } from './oracle.js';
import { describeFailing, notesOn, type StressEvent, type StressResult } from './result.js';
import { prepareFolder, saveFailing } from './save.js';
import { openSubject, type SubjectOptions, withSettledLimits } from './subject.js';

export interface StressOptions extends RuntimeOptions, SubjectOptions, Budget {
  /** An id in the language table. By default the file's extension decides. */
  language?: string | undefined;
  /** The same seed gives the same trials, whatever `jobs` is. By default, "1". */
  seed?: string | undefined;
  /** A folder for the counterexample's `.in` and `.ans`. Nothing in it is overwritten. */
  save?: string | undefined;
  onProgress?: ((event: StressEvent) => void) | undefined;
}

const checkBudget = (budget: Budget): void => {
  for (const [name, least] of [
    ['timeMs', 1],
    ['trials', 1],
    ['shrinkMs', 0],
  ] as const) {
    const value = budget[name];
    if (value !== undefined && !(value >= least)) {
      throw new AssizeError('usage', `${name} must be a number of at least ${least}; got ${value}.`);
    }
  }
};

const compileSolution = async (runtime: Runtime, source: Source, problem: Problem): Promise<Program> => {
  const program = await compileSubmission(runtime, source, problem);
  if (!('verdict' in program)) {
    return program;
  }
  const said = program.compileOutput || program.message;
  throw program.verdict === 'CE'
    ? new AssizeError('usage', `The solution ${source.name} does not compile. Mend it and try again.\n${said}`)
    : new AssizeError('system', program.message);
};

/**
 * Searches for an input that a solution fails on, and shrinks it. With no problem, give `reference` and either `input`
 * or `generator`. An abort during the search resolves, with `interrupted` set and the best counterexample so far.
 */
export const stress = async (
  problemOrId: Problem | string | undefined,
  sourcePath: string,
  options: StressOptions = {},
): Promise<StressResult> => {
  const { seed = '1', save, onProgress } = options;
  checkBudget(options);
  const subject = await openSubject(problemOrId, options);
  return withRuntime(options, async (runtime) => {
    const { machine } = runtime.sandbox;
    const source = readSource(sourcePath, runtime.config.languages, options.language);
    runtime.sandbox.hide(dirname(resolve(sourcePath)));
    if (save !== undefined) {
      prepareFolder(save);
    }
    onProgress?.({ type: 'compiling', language: source.language });
    const { generator } = subject;
    const problem = await withSettledLimits(runtime, subject);
    const mayBeSlow = options.reference !== undefined;
    const opening = [
      openOracle(runtime, problem, { seed, generator, mayBeSlow, memoryBytes: 0 }),
      compileSolution(runtime, source, problem),
    ] as const;
    await settleAll<unknown>(opening);
    const [oracle, program] = await Promise.all(opening);

    const found = await hunt(runtime, oracle, program, options, onProgress);
    const { tally, failing, interrupted } = found;
    if (failing === undefined && !interrupted && tally.unanswered === tally.trials) {
      throw new AssizeError(
        'problem',
        `The reference ${options.reference} ran out of ${oracle.reach.lacks} on every input, so no answer was compared. Make the inputs smaller, or the reference lighter.`,
      );
    }
    const saved = failing && save !== undefined ? saveFailing(save, failing) : [];
    return {
      schema: 1,
      problem: problemOrId === undefined ? null : problem.id,
      language: source.language,
      seed,
      trials: tally.trials,
      unanswered: tally.unanswered,
      sizes: Number.isFinite(tally.sizes.least) ? tally.sizes : null,
      families: [...tally.families].map(([name, trials]) => ({ name, trials })).sort((a, b) => b.trials - a.trials),
      counterexample: failing ? { ...describeFailing(failing, found, program), saved } : null,
      interrupted,
      isolation: machine.isolation,
      notes: notesOn(found, oracle),
      warnings: machineWarnings(machine, problem.limits.memoryBytes),
    };
  });
};
