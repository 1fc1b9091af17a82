// The inputs that a problem itself offers a search: from its families, its stored tests and its generator program.

import { CHEAP_SIZE } from '../notation/generate/families/derived-family.js';
import { Random } from '../notation/random.js';
import { isDerived, listFamilies } from '../programs/families.js';
import { invalidFromFamily } from '../programs/host/errors.js';
import type { InputFamily } from '../programs/input-family.js';
import type { ProblemPrograms } from '../programs/problem-programs.js';
import type { StoredPlannedTest } from '../testset/stored.js';
import { hasStoredInput, listPlannedTests, readStoredInput } from '../testset/stored.js';
import { openProblemGenerator } from './generator-inputs.js';
import type { Calibration } from './reference-limits.js';
import type { TrialInput } from './trial-input.js';
import { type FamilyDraw, type OtherInputs, planTrials, type TrialPlanOptions } from './trial-plan.js';

export interface ProblemInputs {
  at(index: number): TrialInput;
  /** A random input of about this size, the same for the same arguments. */
  draw(size: number, index: number): Promise<Buffer | undefined>;
  /** See `ModuleHost.vary`. */
  vary(steps: readonly number[], signal: AbortSignal): Promise<Buffer | undefined>;
  calibration: Calibration;
}

export interface ProblemInputOptions extends TrialPlanOptions {
  /**
   * Set for a reader who may see only the samples. No other test is then tried or mutated. A generator gets new seeds, but
   * may ignore them, so this says whether an input that it made is a secret test.
   */
  isSecret?: ((input: Buffer) => boolean) | undefined;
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

interface Sources {
  families: InputFamily[];
  stored: StoredPlannedTest[];
  generated: OtherInputs<TrialInput> | undefined;
}

/** A derived family knows only the notation, so it can make a secret test only as the reader could. */
const withoutSecrets = ({ families, stored, generated }: Sources, isSecret: (input: Buffer) => boolean): Sources => {
  const unlessSecret = (input: Buffer | undefined): Buffer | undefined =>
    input !== undefined && isSecret(input) ? undefined : input;
  const guardFamily = (family: InputFamily): InputFamily => ({
    ...family,
    generate: (request, signal) => family.generate(request, signal).then(unlessSecret),
  });
  const guardTrial = (trial: TrialInput): TrialInput => ({
    ...trial,
    make: (signal) => trial.make(signal).then(unlessSecret),
  });
  const draw = generated?.draw;
  return {
    families: families.map((family) => (isDerived(family) ? family : guardFamily(family))),
    stored: stored.filter(({ sample }) => sample),
    generated: draw && { fixed: [], draw: (random) => guardTrial(draw(random)) },
  };
};

export const openProblemInputs = async (
  programs: ProblemPrograms,
  options: ProblemInputOptions,
): Promise<ProblemInputs> => {
  const { runtime, problem } = programs;
  const { seed, isSecret } = options;
  const sources = {
    families: await listFamilies(programs),
    stored: listPlannedTests(problem.testPlan).filter(hasStoredInput),
    // A generator program cannot be asked for a size.
    generated: Number.isFinite(options.maxSize) ? undefined : await openProblemGenerator(programs),
  };
  const { families, stored, generated } = isSecret === undefined ? sources : withoutSecrets(sources, isSecret);
  const plan = planTrials(
    families,
    { fixed: [...(generated?.fixed ?? []), ...stored.map(fromFile)], draw: generated?.draw },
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
