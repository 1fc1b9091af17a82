// Finds a valid input for a family. After a rejection it changes the parameters, then the data's range, then the size.
import { unlessInvalid } from '../errors.js';
import { type Field, holds } from '../field.js';
import { withValidRounds } from '../grow/valid-rounds.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import type { FamilySettings, Scale } from './draw-plan.js';
import { repairParameters } from './repair.js';
import { PlannedSampler } from './sampler.js';
import type { SizePlanner } from './size-planner.js';

const scalesToTry = (...eighths: number[]): Scale[] => [
  ...eighths.map((kept): Scale => ({ eighths: kept, anchor: 'zero' })),
  { eighths: 2, anchor: 'upper-bound' },
];

/** An input with more items than this gets fewer attempts. */
const LARGE_INPUT = 2000;
const SMALL_INPUT_SCALES = scalesToTry(8, 8, 7, 6, 5, 4, 3, 2, 1, 0);
const LARGE_INPUT_SCALES = scalesToTry(8, 5, 2, 0);
/** A dead end says little about the scale, so this many are retried at the same one. */
const FREE_RETRIES = 2;
const MAX_LARGER_SIZES = 3;

/** Whether an input whose numbers are within their bounds also passes every `where` and the validator. */
export const isValid = ({ notation, accepts }: FamilySettings, values: Values): boolean =>
  notation.conditions.every((condition) => holds(condition, values)) && accepts(values);

/** Below full size, one count keeps its planned value and each other one may be smaller. */
const chooseRandomCounts = ({ usage, planner }: FamilySettings, random: Random, size: number): Set<Field> => {
  const counts = size < planner.full && usage.counts.size > 1 ? random.shuffle([...usage.counts]) : [];
  return new Set(counts.slice(1).filter(() => random.chance(0.5)));
};

const buildAtSize = (settings: FamilySettings, random: Random, size: number): Values | undefined => {
  const { notation, usage, planner, accepts } = settings;
  const isLarge = planner.itemsAt(size) > LARGE_INPUT;
  const scales = isLarge ? LARGE_INPUT_SCALES : SMALL_INPUT_SCALES;
  const plannedCounts = planner.countsAt(size);
  let scaleIndex = 0;
  let deadEnds = 0;
  for (let scale = scales[scaleIndex]; scale !== undefined; scale = scales[scaleIndex]) {
    const randomCounts = chooseRandomCounts(settings, random, size);
    const plan = { ...settings, size, isLarge, plannedCounts, scale, randomCounts, deadEnds };
    const values: Values = {};
    const sampler = new PlannedSampler(random, plan, values);
    const failed = unlessInvalid(() => {
      notation.body.draw(sampler, values);
      return notation.conditions.filter((condition) => !holds(condition, values));
    });
    if (failed === undefined) {
      if (++deadEnds > FREE_RETRIES) {
        scaleIndex++;
      }
      continue;
    }
    if (failed.length === 0 && accepts(values)) {
      return values;
    }
    const isSizeAtFault = failed.some(({ uses }) => uses.every((field) => usage.counts.has(field)));
    if (isSizeAtFault && isLarge) {
      return undefined;
    }
    const repaired = repairParameters(values, {
      random,
      ranges: sampler.parameterRanges,
      failedSides: failed.flatMap(({ sides }) => sides),
      isValid: (changed) => isValid(settings, changed),
    });
    if (repaired !== undefined) {
      return repaired;
    }
    // Fewer rounds would meet a limit on a sum, but smaller numbers make the better test.
    const isSumAtFault = failed.some(({ sumLimits }) => sumLimits.length > 0);
    const grown = isSumAtFault ? undefined : withValidRounds(notation, values, random, accepts);
    if (grown !== undefined) {
      return grown;
    }
    scaleIndex++;
  }
  return undefined;
};

/** The wanted size, then ever smaller ones. If the wanted size is the smallest, a few larger ones instead. */
function* sizesToTry(planner: SizePlanner, wanted: number): Generator<number> {
  const { smallest, full } = planner;
  const first = planner.nearestValidSize(Math.max(wanted, smallest));
  yield first;
  let size = first;
  while (size > smallest) {
    size = Math.max(smallest, Math.floor(planner.itemsAt(size) > LARGE_INPUT ? size / 2 : (size * 2) / 3));
    yield planner.nearestValidSize(size);
  }
  if (first === smallest) {
    for (let larger = first + 1; larger <= Math.min(full, first + MAX_LARGER_SIZES); larger++) {
      yield planner.nearestValidSize(larger);
    }
  }
}

export const buildInput = (settings: FamilySettings, random: Random, wantedSize: number): Values | undefined => {
  for (const size of sizesToTry(settings.planner, Math.floor(wantedSize))) {
    const values = buildAtSize(settings, random, size);
    if (values !== undefined) {
      return values;
    }
  }
  return undefined;
};
