// Meets a comparison that has no inverse, such as one with `gcd` or a power, by trying values.
import { add, clamp, contains, type Int, isEmpty } from '../exact.js';
import { type Condition, isText } from '../field.js';
import { directReferencesIn } from '../formula/tree.js';
import { bisect } from '../generate/bisect.js';
import { between } from '../generate/distributions.js';
import type { Cell } from './draft.js';
import type { Pass } from './pass.js';

const NEIGHBOURS = [1, -1, 2, -2, 3, -3];
const RANDOM_TRIES = 12;
const MAX_FAILED_SEARCHES = 200;

/** Tries near values, random ones and the bounds. */
const searchCell = ({ draft, cells, random }: Pass, cell: Cell, isMet: () => boolean): boolean => {
  const bounds = draft.boundsOf(cell);
  const start = draft.numberIn(cell);
  const passes = (value: Int): boolean => {
    cells.set(cell, value);
    const hasPassed = isMet();
    cells.set(cell, start);
    return hasPassed;
  };
  if (isEmpty(bounds)) {
    return false;
  }
  let found = NEIGHBOURS.map((step) => add(start, step)).find((value) => contains(bounds, value) && passes(value));
  for (let tries = 0; found === undefined && tries < RANDOM_TRIES; tries++) {
    const value = between(random, bounds.min, bounds.max);
    found = passes(value) ? value : undefined;
  }
  const far = found ?? [clamp(0, bounds.min, bounds.max), bounds.min, bounds.max].find(passes);
  if (far !== undefined) {
    cells.set(cell, found ?? bisect({ passing: far, failing: start }, passes).passing);
  }
  return far !== undefined;
};

/** Changes one number that the comparison reads. If none will do alone, as for three equal points, draws them all anew. */
export const searchCells = (pass: Pass, comparison: Condition, isMet: () => boolean): boolean => {
  const { draft, cells, random, failures } = pass;
  if (failures.searches >= MAX_FAILED_SEARCHES) {
    return false;
  }
  const found = random
    .shuffle(directReferencesIn(comparison))
    .flatMap((reference) => (isText(reference.field) ? [] : (draft.cellAt(reference) ?? [])));
  if (found.some((cell) => searchCell(pass, cell, isMet))) {
    failures.searches--;
    return true;
  }
  failures.searches++;
  for (const cell of found.length > 1 ? found : []) {
    const bounds = draft.boundsOf(cell);
    if (!isEmpty(bounds)) {
      cells.set(cell, between(random, bounds.min, bounds.max));
    }
  }
  return isMet();
};
