// Which input each trial gets. It depends on the seed and the trial's number alone, never on timing.

import type { TestCase } from '../model/problem.js';
import { Random } from '../notation/random.js';
import type { InputFamily } from '../programs/families.js';

export type StoredTrial = Pick<TestCase, 'inputPath'> & { answerPath: string | undefined };

export interface Draw {
  family: InputFamily;
  size: number;
  random: Random;
  /** It is one of the test set's, so it is worth many tries. */
  isListed: boolean;
}

export interface Plan {
  at(index: number): Draw | StoredTrial;
  /** A family that suits this size: the problem's own half of the time. */
  familyFor(random: Random, size: number): InputFamily;
  full: number;
}

/** So many trials come first and are all small, in rising size. */
export const OPENING = 40;
/** The first large input can cost an interpreted brute force the whole budget, so more small ones come before it. */
export const LONG_OPENING = 100;
/** Even a slow language gets this far, so these trials cover every scale whatever they cost. */
export const EARLY = 300;
/** Up to this size an input costs next to nothing. */
export const MODEST = 64;
const SMALL_STEPS = [0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 7, 8];

/** The draws that make up the problem's test set. The largest come first, since chance reaches them least. */
const listDraws = (families: readonly InputFamily[], seed: string): (() => Draw)[] =>
  new Random(`${seed}/order`)
    .shuffle(families.flatMap((family) => family.sizes.map((size, index) => ({ family, size, index }))))
    .sort((a, b) => Math.clz32(a.size) - Math.clz32(b.size))
    .map(({ family, size, index }) => (): Draw => {
      const random = new Random(`${seed}/${family.path === undefined ? 'derived' : 'own'}/${family.name}/${index}`);
      return { family, size, random, isListed: true };
    });

export const makePlan = (
  families: readonly InputFamily[],
  stored: readonly StoredTrial[],
  seed: string,
  opening: number,
): Plan => {
  const derived = families.filter(({ path }) => path === undefined);
  const own = families.filter(({ path }) => path !== undefined);
  const sizes = derived.flatMap((family) => family.sizes);
  const [smallest, full] = [Math.min(...sizes), Math.max(...sizes)];
  const listed = [...listDraws(families, seed), ...stored.map((test) => (): StoredTrial => test)];

  const sizeAt = (index: number, random: Random): number => {
    const least = Math.max(1, smallest);
    if (index < OPENING) {
      return index === 0 ? smallest : least + Math.floor(index / 7);
    }
    if (index < opening) {
      return least + random.int(3, 10);
    }
    const tier = random.fraction();
    if (tier < 0.08) {
      const size = full <= MODEST || random.chance(0.3) ? full : random.magnitude(MODEST, full);
      // The larger an input, the more small ones could be tried in its time.
      if (index < EARLY || random.chance(Math.sqrt(MODEST / size) / 2)) {
        return Math.max(least, size);
      }
    }
    return least + (tier > 0.86 ? 8 + random.magnitude(0, MODEST - 9) : random.pick(SMALL_STEPS));
  };

  const familyFor = (random: Random, size: number): InputFamily => {
    const suited = size <= MODEST ? own : own.filter((family) => family.sizes.some((other) => other >= size));
    return random.pick(suited.length > 0 && random.chance(0.5) ? suited : derived);
  };

  const at = (index: number): Draw | StoredTrial => {
    const turn = (index - opening) / 2;
    if (Number.isInteger(turn) && turn >= 0 && turn < listed.length) {
      return listed[turn]!();
    }
    const random = new Random(`${seed}/trial/${index}`);
    const size = Math.min(full, sizeAt(index, random));
    return { family: index === 0 ? derived[0]! : familyFor(random, size), size, random, isListed: false };
  };
  return { at, familyFor, full };
};
