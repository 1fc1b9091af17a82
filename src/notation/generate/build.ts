// Finds a valid input for a family, as near to the wanted size as it can. The work at each size is limited in proportion
// to it, and only a few large sizes are tried.
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { buildAtSize } from './attempts.js';
import type { FamilySettings } from './draw-plan.js';
import { ceilingOf, probe } from './probe.js';
import { searchSizes } from './search-sizes.js';
import { LARGE_INPUT } from './size-planner.js';

export { isValid } from './attempts.js';

const MAX_LARGER_SIZES = 3;
/** How many large sizes are tried below half of the wanted one. */
const SEARCH_STEPS = 3;

/** Ever smaller sizes from `start` on. If the `first` that was tried is the least that works, a few larger ones instead. */
function* lastResorts(start: number, first: number, smallest: number, full: number): Generator<number> {
  if (first === smallest) {
    for (let larger = first + 1; larger <= Math.min(full, first + MAX_LARGER_SIZES); larger++) {
      yield larger;
    }
    return;
  }
  for (let size = start; size > smallest; size = Math.floor((size * 2) / 3)) {
    yield size;
  }
  yield smallest;
}

export const buildInput = (settings: FamilySettings, random: Random, wantedSize: number): Values | undefined => {
  const { notation, usage, planner } = settings;
  const working = probe(notation, usage);
  if ('fault' in working) {
    return undefined;
  }
  const isLarge = (size: number): boolean => planner.itemsAt(size) > LARGE_INPUT;
  // Above this size repairs are known to fail. A family's own numbers may still fit, as all-equal ones often do.
  let most = working.most;
  const build = (size: number, maxAttempts?: number): Values | undefined => {
    const isHopeless = (): boolean => {
      most = size <= most && isLarge(size) ? Math.min(most, ceilingOf(settings)) : most;
      return size > most;
    };
    return buildAtSize(settings, random, size, { isHopeless, maxAttempts: size > most ? 1 : maxAttempts });
  };
  const buildNear = (size: number): Values | undefined => build(planner.nearestValidSize(size));

  const smallest = Math.max(planner.smallest, Math.min(working.least, planner.full));
  const first = planner.nearestValidSize(Math.max(Math.floor(wantedSize), smallest));
  let values = build(first);
  // As many zeros as ones need an even length.
  if (first > smallest && first <= most && notation.conditions.length > 0) {
    values ??= build(planner.nearestValidSize(first - 1, first - 1), isLarge(first) ? 2 : undefined);
  }
  if (values !== undefined) {
    return values;
  }
  let next = Math.max(smallest, first > most ? most : Math.floor(isLarge(first) ? first / 2 : (first * 2) / 3));
  if (next > smallest && isLarge(next)) {
    const small = Math.max(smallest, planner.largestSmall);
    values = buildNear(next) ?? searchSizes(small, Math.min(next, most + 1), SEARCH_STEPS, buildNear);
    next = small;
  }
  for (const size of lastResorts(next, first, smallest, planner.full)) {
    values ??= buildNear(size);
  }
  return values;
};
