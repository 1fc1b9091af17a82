// The families of random and edge-case tests that follow from a notation alone. docs/derived-tests.md describes each.
import { combinedFamilies, combinedFamily, freedomOf, smallSizes } from './generate/families/combined.js';
import { conditionFamilies } from './generate/families/conditions.js';
import {
  CHEAP_SIZE,
  type DerivedFamily,
  type SharedSettings,
  sharedSettings,
} from './generate/families/derived-family.js';
import { killerFamilies } from './generate/families/killers.js';
import { placedFamilies } from './generate/families/placed.js';
import { plainFamilies } from './generate/families/plain.js';
import type { Notation } from './notation.js';
import type { Values } from './values.js';

export interface DeriveOptions {
  /** Each group's `where`, or an empty text if it has none. */
  subtasks?: readonly string[] | undefined;
  /** How many tests the problem's own generator gives. */
  ownTests?: number | undefined;
}

/** Small tests are added only until the test set has this many. */
const ENOUGH_TESTS = 140;

const SMALL_TESTS = { perLargeTest: 3, perFurtherChoice: 20, withoutLengths: 40, most: 72 };

/** Small tests cost little beside large ones, and the more can vary, the more of them it takes. */
const countSmallTests = (shared: SharedSettings, others: readonly DerivedFamily[], ownTests: number): number => {
  const sizes = others.flatMap((family) => family.sizes);
  const wanted =
    SMALL_TESTS.perLargeTest * sizes.filter((size) => size > CHEAP_SIZE).length +
    SMALL_TESTS.perFurtherChoice * (freedomOf(shared) - 1) +
    (shared.notation.body.lengths.length === 0 ? SMALL_TESTS.withoutLengths : 0);
  return Math.max(0, Math.min(wanted, SMALL_TESTS.most, ENOUGH_TESTS - sizes.length - ownTests));
};

/** `accepts` is the problem's own validator. A family with no sizes serves only searches. */
export const derivedFamilies = (
  notation: Notation,
  accepts: (values: Values) => boolean = (): boolean => true,
  { subtasks = [], ownTests = 0 }: DeriveOptions = {},
): DerivedFamily[] => {
  const shared = sharedSettings(notation, accepts);
  const families = [plainFamilies, placedFamilies, killerFamilies, combinedFamilies].flatMap((list) => list(shared));
  families.push(...conditionFamilies(shared, subtasks));
  const sizes = smallSizes(shared, countSmallTests(shared, families, ownTests));
  return [...families, combinedFamily(shared, 'combined', sizes)];
};
