// Where the inputs of trials come from: the problem's families, tests and generator, or the user's generator program.

import type { InputError } from '../notation/errors.js';
import { Random } from '../notation/random.js';
import { isDerived, listFamilies } from '../programs/families.js';
import { invalidFromFamily } from '../programs/host/errors.js';
import type { ProblemPrograms } from '../programs/problem-programs.js';
import { readTool } from '../programs/read-program.js';
import { compileTool, describeToolFailure, runTool } from '../programs/tool.js';
import { succeeded } from '../sandbox/run.js';
import { cleanData } from '../support/decode.js';
import { AssizeError } from '../support/errors.js';
import { readStoredInput, storedTestsOf } from '../testset/draft-tests.js';
import { DEFAULT_SEED } from '../testset/test-set.js';
import { faultOn } from './fault.js';
import type { Calibration } from './reference-limits.js';
import { CHEAP_SIZE, type FamilyDraw, planTrials, type TrialPlanOptions } from './trial-plan.js';

/** A trial's input, not yet made. */
export interface TrialInput {
  /** What the result counts the trial under. */
  family: string;
  /** Undefined where only the input can tell. */
  size: number | undefined;
  /** The input may take long to make or to run. */
  isLarge: boolean;
  /** Undefined for a draw that gave no input. */
  make(signal: AbortSignal | undefined): Promise<Buffer | undefined>;
  answerPath?: string | undefined;
  /** The error to throw if the input is invalid. Without this, an invalid input is skipped. */
  blame?: ((input: Buffer, error: InputError) => AssizeError) | undefined;
}

export interface ProblemInputs {
  at(index: number): TrialInput;
  /** A random input of about this size, the same for the same arguments. */
  draw(size: number, index: number): Promise<Buffer | undefined>;
  calibration: Calibration;
}

const triesFor = ({ family, size, isInTestSet }: FamilyDraw): number => {
  // A derived family makes many draws of its own in each try.
  if (isDerived(family)) {
    return 1;
  }
  if (isInTestSet) {
    return 200;
  }
  return size > CHEAP_SIZE ? 1 : 2;
};

const fromFamily = (draw: FamilyDraw): TrialInput => {
  const { family, size, random } = draw;
  return {
    family: family.name,
    size,
    isLarge: size > CHEAP_SIZE / 4,
    make: (signal) => family.generate(size, random, triesFor(draw), signal),
    blame: isDerived(family) ? undefined : (_, error) => invalidFromFamily(family, size, error),
  };
};

const fromFile = ({ inputPath, answerPath }: { inputPath: string; answerPath?: string | undefined }): TrialInput => ({
  family: 'stored',
  size: undefined,
  isLarge: false,
  make: async () => readStoredInput(inputPath),
  answerPath,
});

export const openProblemInputs = async (
  programs: ProblemPrograms,
  options: TrialPlanOptions,
): Promise<ProblemInputs> => {
  const { runtime, problem } = programs;
  const { seed } = options;
  const families = await listFamilies(programs);
  const stored = [...problem.samples, ...(problem.directory ? storedTestsOf(problem) : [])];
  const plan = planTrials(families, { fixed: stored.map(fromFile) }, options);
  return {
    at(index) {
      const planned = plan.at(index);
      return 'make' in planned ? planned : fromFamily(planned);
    },
    draw(wanted, index) {
      const size = Math.min(Math.max(1, wanted), plan.fullSize);
      const random = new Random(`${seed}/draw/${wanted}/${index}`);
      return fromFamily({ family: plan.familyFor(random, size), size, random, isInTestSet: false }).make(
        runtime.signal,
      );
    },
    calibration: {
      maxSize: plan.fullSize,
      async *inputsOf(size) {
        for (const wanted of ['random', 'small-values']) {
          const family = families.find(({ name }) => name === wanted);
          const input = await family?.generate(size, new Random(`${seed}/ladder`), 1, runtime.signal);
          if (input !== undefined) {
            yield input;
          }
        }
      },
    },
  };
};

/** Many generators leave a space after the last number of a line, which a notation would refuse. */
const trimLines = (bytes: Buffer): Buffer =>
  Buffer.from(
    `${bytes
      .toString('latin1')
      .replace(/(?<! ) +$/gm, '')
      .replace(/(?<!\n)\n+$/, '')}\n`,
    'latin1',
  );

/** The inputs of the user's generator, which gets a seed as its one argument. */
export const openGeneratorInputs = async (
  { runtime, notation }: ProblemPrograms,
  path: string,
  seed: string,
): Promise<Pick<ProblemInputs, 'at'>> => {
  const program = await compileTool(runtime, readTool(runtime, { kind: 'program', path }), 'generator');
  // Generators read their argument as a 32-bit integer.
  const first = seed === DEFAULT_SEED ? 1 : new Random(`${seed}/generator`).int(1, 1e9);
  const at = (index: number): TrialInput => {
    const argument = String(first + index);
    const subject = `The generator ${path}, given the seed ${argument},`;
    return {
      family: 'generator',
      size: undefined,
      isLarge: false,
      async make(signal) {
        const run = await runTool({ ...runtime, signal }, program, { args: [argument] });
        if (!succeeded(run)) {
          throw new AssizeError('problem', `${subject} ${describeToolFailure(program, run)}`);
        }
        if (run.stdout.length === 0) {
          throw new AssizeError('problem', `${subject} printed nothing. It must write one input to standard output.`);
        }
        return notation ? trimLines(cleanData(run.stdout)) : cleanData(run.stdout);
      },
      blame: (input, { message }) => faultOn(input, `${subject} made invalid input: ${message.replace(/\.$/, '')}.`),
    };
  };
  return { at };
};
