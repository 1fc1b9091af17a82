// Draws inputs of one size until one is valid. After a rejection it repairs the input, and then narrows the data's range.
import { unlessInvalid } from '../errors.js';
import { type Condition, type Field, holds, isInteger } from '../field.js';
import { conjunctsOf, hasRemainder, isSolvable, stepsAt } from '../formula/tree.js';
import { withValidRounds } from '../grow/valid-rounds.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import type { DrawPlan, FamilySettings, Scale } from './draw-plan.js';
import { GuidedSampler } from './guided-sampler.js';
import { repairParameters } from './repair.js';
import { fitsNotation, repairData } from './repair-data.js';
import { LARGE_INPUT } from './size-planner.js';
import { Work } from './work.js';

const scalesToTry = (...eighths: number[]): Scale[] => [
  ...eighths.map((kept): Scale => ({ eighths: kept, anchor: 'zero' })),
  { eighths: 2, anchor: 'upper-bound' },
];

const SMALL_INPUT_SCALES = scalesToTry(8, 8, 7, 6, 5, 4, 3, 2, 1, 0);
const LARGE_INPUT_SCALES = scalesToTry(8, 5, 2, 0);
/** A dead end says little about the scale, so this many are retried at the same one. */
const FREE_RETRIES = 2;
/** About how many steps the repairs of data may take at one size. One repair of the fewest passes is always allowed. */
const REPAIR_STEPS = 30_000;
const MIN_PASSES = 6;
const MAX_PASSES = 16;

/** About how many steps it takes to check an input of this size. A condition on all pairs takes more than its items. */
export const costAt = ({ notation, planner }: Pick<FamilySettings, 'notation' | 'planner'>, size: number): number =>
  Math.max(1, planner.itemsAt(size), ...notation.conditions.filter(isSolvable).map((one) => stepsAt(one, size)));

/** Whether an input whose numbers are within their bounds also passes every `where` and the validator. */
export const isValid = ({ notation, accepts }: FamilySettings, values: Values): boolean =>
  notation.conditions.every((condition) => holds(condition, values)) && accepts(values);

/** Below full size, one count keeps its planned value and each other one may be smaller. */
const chooseRandomCounts = ({ usage, planner }: FamilySettings, random: Random, size: number): Set<Field> => {
  const counts = size < planner.full && usage.counts.size > 1 ? random.shuffle([...usage.counts]) : [];
  return new Set(counts.slice(1).filter(() => random.chance(0.5)));
};

interface AttemptOptions {
  /** Whether the notation's rules are known to defeat repairs at this size. Asked only once an attempt has broken one. */
  isHopeless?(): boolean;
  maxAttempts?: number | undefined;
  /** Told of each attempt that the notation itself rules out, and of the rule as it is written. */
  onFault?(rule: string): void;
}

/** Changes the parameters, or else the data, or else drops rounds. */
const repair = (
  plan: DrawPlan,
  sampler: GuidedSampler,
  random: Random,
  values: Values,
  failed: readonly Condition[],
  maxPasses: number,
): Values | undefined => {
  const { notation, usage, accepts } = plan;
  // A parameter is moved by binary search, which would find the same multiple every time.
  const canParametersHelp = failed.every(
    (condition) => condition.uses.some((field) => usage.parameters.has(field)) && !hasRemainder(condition),
  );
  const withParameters = canParametersHelp
    ? repairParameters(values, {
        random,
        ranges: sampler.parameterRanges,
        failedSides: failed.flatMap(({ sides }) => sides),
        isValid: (changed) => isValid(plan, changed),
      })
    : undefined;
  if (withParameters !== undefined) {
    return withParameters;
  }
  const withData =
    failed.length === 0 || maxPasses === 0
      ? undefined
      : repairData(notation, values, { random, slots: usage.changeable, source: plan.distribution(random), maxPasses });
  if (withData !== undefined && fitsNotation(notation, withData) && accepts(withData)) {
    return withData;
  }
  // Fewer rounds would meet a limit on a sum, but smaller numbers make the better test.
  const isSumAtFault = failed.some(({ sumLimits }) => sumLimits.length > 0);
  return isSumAtFault ? undefined : withValidRounds(notation, values, random, accepts);
};

export const buildAtSize = (
  settings: FamilySettings,
  random: Random,
  size: number,
  { isHopeless, maxAttempts, onFault }: AttemptOptions = {},
): Values | undefined => {
  const { notation, usage, planner, accepts } = settings;
  const isLarge = planner.itemsAt(size) > LARGE_INPUT;
  const scales = (isLarge ? LARGE_INPUT_SCALES : SMALL_INPUT_SCALES).slice(0, maxAttempts);
  const cost = costAt(settings, size);
  const work = new Work(cost);
  let passesLeft = Math.max(MIN_PASSES, Math.floor(REPAIR_STEPS / cost));
  const plannedCounts = planner.countsAt(size);
  let scaleIndex = 0;
  let deadEnds = 0;
  for (let scale = scales[scaleIndex]; scale !== undefined; scale = scales[scaleIndex]) {
    const randomCounts = chooseRandomCounts(settings, random, size);
    const plan = { ...settings, size, isLarge, plannedCounts, scale, randomCounts, deadEnds };
    const values: Values = {};
    const sampler = new GuidedSampler(random, plan, values, work);
    const failed = unlessInvalid(() => {
      notation.body.draw(sampler, values);
      return notation.conditions.flatMap(conjunctsOf).filter((condition) => !holds(condition, values));
    });
    if (failed === undefined) {
      onFault?.(sampler.lastRule);
      if (sampler.isTooLarge || work.isSpent || (deadEnds > FREE_RETRIES && isHopeless?.())) {
        return undefined;
      }
      if (++deadEnds > FREE_RETRIES) {
        scaleIndex++;
      }
      continue;
    }
    // Repairing a round may have broken a structure in it.
    const fits = (input: Values): boolean => !sampler.hasRepaired || fitsNotation(notation, input);
    if (failed.length === 0 && accepts(values) && fits(values)) {
      return values;
    }
    const isSizeAtFault = failed.some(({ uses }) => uses.every((field) => isInteger(field) && usage.counts.has(field)));
    const isLastAttempt = failed.length > 0 && isHopeless?.();
    const passes = isLastAttempt ? 0 : Math.min(MAX_PASSES, passesLeft);
    passesLeft -= passes;
    const repaired = isSizeAtFault ? undefined : repair(plan, sampler, random, values, failed, passes);
    if (repaired !== undefined && fits(repaired)) {
      return repaired;
    }
    for (const { source } of failed) {
      onFault?.(source);
    }
    if (isLastAttempt || (isSizeAtFault && isLarge)) {
      return undefined;
    }
    scaleIndex++;
  }
  return undefined;
};
