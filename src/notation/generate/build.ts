// Finds a valid input for a family, as near to the wanted size as it can.
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { buildAtSize, LARGE_INPUT } from './attempts.js';
import type { FamilySettings } from './draw-plan.js';
import { probe } from './probe.js';
import type { SizePlanner } from './size-planner.js';

export { isValid } from './attempts.js';

const MAX_LARGER_SIZES = 3;

/** The wanted size, then ever smaller ones. If the wanted size is the least that works, a few larger ones instead. */
function* sizesToTry(planner: SizePlanner, wanted: number, leastWorking: number): Generator<number> {
  const { full } = planner;
  const smallest = Math.max(planner.smallest, Math.min(leastWorking, full));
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
  const found = probe(settings.notation, settings.usage);
  if ('fault' in found) {
    return undefined;
  }
  for (const size of sizesToTry(settings.planner, Math.floor(wantedSize), found.size)) {
    const values = buildAtSize(settings, random, size, () => undefined);
    if (values !== undefined) {
      return values;
    }
  }
  return undefined;
};
