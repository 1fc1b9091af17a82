// The inputs that a problem itself offers a search: from its families, its stored tests and its generator program.

import { CHEAP_SIZE } from '../notation/generate/families/derived-family.js';
import { Random } from '../notation/random.js';
import { isDerived, listFamilies } from '../programs/families.js';
import { invalidFromFamily } from '../programs/host/errors.js';
import type { ProblemPrograms } from '../programs/problem-programs.js';
import type { StoredPlannedTest } from '../testset/stored.js';
import { hasStoredInput, listPlannedTests, readStoredInput } from '../testset/stored.js';
import { openProblemGenerator } from './generator-inputs.js';
import type { Calibration } from './reference-limits.js';
import type { TrialInput } from './trial-input.js';
import { type FamilyDraw, planTrials, type TrialPlanOptions } from './trial-plan.js';

export interface ProblemInputs {
  at(index: number): TrialInput;
  /** A random input of about this size, the same for the same arguments. */
  draw(size: number, index: number): Promise<Buffer | undefined>;
  /** See `ModuleHost.vary`. */
  vary(steps: readonly number[], signal: AbortSignal): Promise<Buffer | undefined>;
  calibration: Calibration;
}

const triesFor = ({ family, size, index }: FamilyDraw): number => {
  // A derived family makes many draws of its own in each try.
  if (isDerived(family)) {
    return 1;
  }
  if (index !== undefined) {
    return 200;
  }
  return size > CHEAP_SIZE ? 1 : 2;
};

const fromFamily = (draw: FamilyDraw): TrialInput => {
  const { family, size, index, random } = draw;
  return {
    family: family.name,
    size,
    isLarge: size > CHEAP_SIZE / 4,
    make: (signal) => family.generate({ size, index, random, tries: triesFor(draw) }, signal),
    blame: isDerived(family) ? undefined : (_, error) => invalidFromFamily(family, size, error),
  };
};

const fromFile = ({ input, answerPath }: StoredPlannedTest): TrialInput => ({
  family: 'stored',
  size: undefined,
  isLarge: false,
  make: async () => readStoredInput(input),
  answerPath,
});

export const openProblemInputs = async (
  programs: ProblemPrograms,
  options: TrialPlanOptions,
): Promise<ProblemInputs> => {
  const { runtime, problem } = programs;
  const { seed } = options;
  const families = await listFamilies(programs);
  const stored = listPlannedTests(problem.testPlan).filter(hasStoredInput).map(fromFile);
  // A generator program cannot be asked for a size.
  const generated = Number.isFinite(options.maxSize) ? undefined : await openProblemGenerator(programs);
  const plan = planTrials(
    families,
    { fixed: [...(generated?.fixed ?? []), ...stored], draw: generated?.draw },
    options,
  );
  return {
    at(index) {
      const planned = plan.at(index);
      return 'make' in planned ? planned : fromFamily(planned);
    },
    draw(wanted, index) {
      const size = Math.min(Math.max(1, wanted), plan.fullSize);
      const random = new Random(`${seed}/draw/${wanted}/${index}`);
      return fromFamily({ family: plan.familyFor(random, size), size, random }).make(runtime.signal);
    },
    vary: (steps, signal) => programs.modules.vary(steps, signal),
    calibration: {
      maxSize: plan.fullSize,
      async *inputsOf(size) {
        for (const wanted of ['random', 'small-values']) {
          const family = families.find(({ name }) => name === wanted);
          const input = await family?.generate(
            { size, random: new Random(`${seed}/ladder`), tries: 1 },
            runtime.signal,
          );
          if (input !== undefined) {
            yield input;
          }
        }
      },
    },
  };
};
