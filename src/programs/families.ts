// A family is a named way to generate inputs at several sizes, such as "all equal". A derived family is built
// automatically from the problem's input notation. The others are written in its generator module.
import { Random } from '../notation/random.js';
import type { FamilyInfo } from './host/module-host.js';
import type { ProblemPrograms } from './problem-programs.js';

export interface InputFamily extends FamilyInfo {
  /** Tries up to `tries` times. Undefined if none gave an input. */
  generate(size: number, random: Random, tries: number, signal: AbortSignal | undefined): Promise<Buffer | undefined>;
}

export const isDerived = ({ path }: FamilyInfo): boolean => path === undefined;

/** The derived families, then the generator's. There are none without a notation. */
export const listFamilies = async ({ runtime, notation, modules }: ProblemPrograms): Promise<InputFamily[]> =>
  (notation === undefined ? [] : await modules.families(runtime.signal)).map((info, family) => ({
    ...info,
    generate: (size, random, tries, signal) => modules.generate({ family, size, random, tries }, signal),
  }));

/** The source of chance for a family's test number `index` in the test set. */
export const randomForTest = (seed: string, family: FamilyInfo, index: number): Random =>
  new Random(`${seed}/${isDerived(family) ? 'derived' : 'own'}/${family.name}/${index}`);
