// Finds a valid input for a family, as near to the wanted size as it can.
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { buildAtSize, LARGE_INPUT } from './attempts.js';
import type { FamilySettings } from './draw-plan.js';
import { probe, type WorkingSizes } from './probe.js';

export { isValid } from './attempts.js';

const MAX_LARGER_SIZES = 3;

/** The wanted size, then ever smaller ones. If the wanted size is the least that works, a few larger ones instead. */
function* sizesToTry({ notation, planner }: FamilySettings, wanted: number, working: WorkingSizes): Generator<number> {
  const { full } = planner;
  const smallest = Math.max(planner.smallest, Math.min(working.least, full));
  const first = planner.nearestValidSize(Math.max(wanted, smallest));
  yield first;
  // As many zeros as ones need an even length.
  if (first > smallest && first <= working.most && notation.conditions.length > 0) {
    yield planner.nearestValidSize(first - 1, first - 1);
  }
  let size = first;
  while (size > smallest) {
    const smaller = Math.floor(planner.itemsAt(size) > LARGE_INPUT ? size / 2 : (size * 2) / 3);
    size = Math.max(smallest, Math.min(smaller, working.most));
    yield planner.nearestValidSize(size);
  }
  if (first === smallest) {
    for (let larger = first + 1; larger <= Math.min(full, first + MAX_LARGER_SIZES); larger++) {
      yield planner.nearestValidSize(larger);
    }
  }
}

export const buildInput = (settings: FamilySettings, random: Random, wantedSize: number): Values | undefined => {
  const working = probe(settings.notation, settings.usage);
  if ('fault' in working) {
    return undefined;
  }
  for (const size of sizesToTry(settings, Math.floor(wantedSize), working)) {
    // A family's own numbers may still fit where repairs failed, as all-equal ones often do.
    const options = size > working.most ? { skipsDataRepair: true, maxAttempts: 1 } : {};
    const values = buildAtSize(settings, random, size, options);
    if (values !== undefined) {
      return values;
    }
  }
  return undefined;
};
