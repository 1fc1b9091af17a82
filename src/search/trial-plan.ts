// Which input each trial gets. That depends on the seed and the trial's number alone, never on timing.

import { CHEAP_SIZE } from '../notation/generate/families/derived-family.js';
import { Random } from '../notation/random.js';
import { isDerived, randomForTest } from '../programs/families.js';
import type { InputFamily } from '../programs/input-family.js';
import { itemAt } from '../support/required.js';

export interface FamilyDraw {
  family: InputFamily;
  size: number;
  random: Random;
  /** Which of the family's tests this is, if the test set has the same draw. It is then worth many tries. */
  index?: number;
}

/** Inputs from elsewhere than the families. */
export interface OtherInputs<Other> {
  /** Each is tried once, early on. */
  fixed: readonly Other[];
  /** Makes one more, for a source that has no end. */
  draw?: ((random: Random) => Other) | undefined;
}

export interface TrialPlanOptions {
  seed: string;
  /** How many small trials come first. */
  smallTrials: number;
  maxSize: number;
}

export interface TrialPlan<Other> {
  at(index: number): FamilyDraw | Other;
  /** A family that suits this size: half of the time, one of the problem's own. */
  familyFor(random: Random, size: number): InputFamily;
  fullSize: number;
}

/** This many trials come first and are all small, in rising size. */
export const SMALL_TRIALS = 40;

/** One large input can cost an interpreted brute force the whole budget, so it gets this many small ones first. */
export const SMALL_TRIALS_IF_SLOW = 100;

/** Even a slow language gets through this many trials, so they cover every scale, whatever that costs. */
export const EARLY_TRIALS = 300;

/** The share of the derived inputs that come from the families in which every field varies by itself. */
const COMBINED_SHARE = 0.5;

/** The share of the later trials that come from `OtherInputs.draw`. */
const OTHER_SHARE = 0.25;

/** Added to the least size, for most trials. */
const SMALL_STEPS = [0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 7, 8];

/** The draws that make up the problem's test set. The largest come first, since chance reaches them least. */
const testSetDraws = (families: readonly InputFamily[], { seed, maxSize }: TrialPlanOptions): (() => FamilyDraw)[] =>
  new Random(`${seed}/order`)
    .shuffle(families.flatMap((family) => family.sizes.map((size, index) => ({ family, size, index }))))
    .filter(({ size }) => size <= maxSize)
    .sort((a, b) => Math.clz32(a.size) - Math.clz32(b.size))
    .map(
      ({ family, size, index }) =>
        (): FamilyDraw => ({
          family,
          size,
          random: randomForTest(seed, family, index),
          index,
        }),
    );

export const planTrials = <Other>(
  families: readonly InputFamily[],
  others: OtherInputs<Other>,
  options: TrialPlanOptions,
): TrialPlan<Other> => {
  const { seed, smallTrials, maxSize } = options;
  const derived = families.filter((family) => isDerived(family) && !family.isCostly);
  const combined = derived.filter(({ name }) => name === 'combined' || name === 'combined-cases');
  const own = families.filter((family) => !isDerived(family));
  const sizes = derived.flatMap((family) => family.sizes);
  const smallest = Math.min(...sizes);
  const fullSize = Math.min(maxSize, Math.max(...sizes));
  const fixed = [...testSetDraws(families, options), ...others.fixed.map((other) => (): Other => other)];

  const sizeAt = (index: number, random: Random): number => {
    const least = Math.max(1, smallest);
    if (index < SMALL_TRIALS) {
      return index === 0 ? smallest : least + Math.floor(index / 7);
    }
    if (index < smallTrials) {
      return least + random.int(3, 10);
    }
    const tier = random.fraction();
    if (tier < 0.08) {
      const size = fullSize <= CHEAP_SIZE || random.chance(0.3) ? fullSize : random.magnitude(CHEAP_SIZE, fullSize);
      // The larger an input, the more small ones could be tried in its time.
      if (index < EARLY_TRIALS || random.chance(Math.sqrt(CHEAP_SIZE / size) / 2)) {
        return Math.max(least, size);
      }
    }
    return least + (tier > 0.86 ? 8 + random.magnitude(0, CHEAP_SIZE - 9) : random.pick(SMALL_STEPS));
  };

  const familyFor = (random: Random, size: number): InputFamily => {
    const suited = size <= CHEAP_SIZE ? own : own.filter((family) => family.sizes.some((other) => other >= size));
    if (suited.length > 0 && random.chance(0.5)) {
      return random.pick(suited);
    }
    return random.pick(combined.length > 0 && random.chance(COMBINED_SHARE) ? combined : derived);
  };

  const at = (index: number): FamilyDraw | Other => {
    // After the small trials, every other one is a fixed input, until those run out.
    const turn = (index - smallTrials) / 2;
    if (Number.isInteger(turn) && turn >= 0 && turn < fixed.length) {
      return itemAt(fixed, turn)();
    }
    const random = new Random(`${seed}/trial/${index}`);
    // The first comes early, since the families may find no valid input at all.
    if (others.draw !== undefined && index > smallTrials && (index === smallTrials + 1 || random.chance(OTHER_SHARE))) {
      return others.draw(random);
    }
    const size = Math.min(fullSize, sizeAt(index, random));
    return { family: index === 0 ? itemAt(derived, 0) : familyFor(random, size), size, random };
  };

  return { at, familyFor, fullSize };
};
