// The families of random and edge-case tests that follow from a notation alone. docs/derived-tests.md describes each.
import { combinedFamilies, combinedSmallFamily, freedomOf, referenceFamilies } from './generate/families/combined.js';
import { conditionFamilies } from './generate/families/conditions.js';
import {
  CHEAP_SIZE,
  type DerivedFamily,
  hasCostlyTests,
  type SharedSettings,
  sharedSettings,
} from './generate/families/derived-family.js';
import { killerFamilies } from './generate/families/killers.js';
import { placedFamilies } from './generate/families/placed.js';
import { plainFamilies } from './generate/families/plain.js';
import { variedInput } from './generate/families/varied.js';
import type { Notation } from './notation.js';
import type { Values } from './values.js';

export interface DeriveOptions {
  /** Each group's `where`, or an empty text if it has none. */
  subtasks?: readonly string[] | undefined;
  /** How many tests the problem's own generator gives. */
  ownTests?: number | undefined;
}

/** A generator's tests take the place of combined ones, and with this many, no combined test is left. */
const ENOUGH_OWN_TESTS = 100;

const SMALL_TESTS = { perLargeTest: 3, perFurtherChoice: 36, withoutLengths: 24, usualLimit: 72 };

/** Beside costly tests, or with more choices than this, further small tests fill the set up to `FULL_TEST_SET`. */
const FEW_CHOICES = 3;
const FULL_TEST_SET = 150;

/** An estimate of how many inputs there are. */
const countInputs = ({ choices, planner }: SharedSettings): number => {
  const counts = choices.variables.map(({ draws, field: { words, range } }) =>
    draws === 'numbers' ? Number(range.max) - Number(range.min) + 1 : (words?.length ?? 2),
  );
  // The last item is a line end.
  return Math.max(2, ...counts) ** (planner.itemsAt(planner.full) - 1);
};

/** Small tests cost little beside large ones, and the more can vary, the more of them it takes. */
const countSmallTests = (shared: SharedSettings, others: readonly DerivedFamily[]): number => {
  const sizes = others.flatMap((family) => family.sizes);
  if (hasCostlyTests(shared) || freedomOf(shared) > FEW_CHOICES) {
    return Math.max(SMALL_TESTS.usualLimit, FULL_TEST_SET - sizes.length);
  }
  const wanted =
    SMALL_TESTS.perLargeTest * sizes.filter((size) => size > CHEAP_SIZE).length +
    SMALL_TESTS.perFurtherChoice * (freedomOf(shared) - 1) +
    (shared.notation.body.lengths.length === 0 ? SMALL_TESTS.withoutLengths : 0);
  // An input of fixed size gets few tests from the other families. Those suffice only if there are few such inputs.
  const atOneSize = shared.usage.counts.size === 0 ? Math.floor(Math.sqrt(countInputs(shared))) : 0;
  return Math.min(Math.max(wanted, atOneSize), SMALL_TESTS.usualLimit);
};

/** `accepts` is the problem's own validator. A family with no sizes serves only searches. */
export const derivedFamilies = (
  notation: Notation,
  accepts: (values: Values) => boolean = (): boolean => true,
  { subtasks = [], ownTests = 0 }: DeriveOptions = {},
): DerivedFamily[] => {
  const shared = sharedSettings(notation, accepts);
  const room = Math.max(0, ENOUGH_OWN_TESTS - ownTests);
  const families = [
    ...[plainFamilies, placedFamilies, referenceFamilies, killerFamilies].flatMap((list) => list(shared)),
    ...combinedFamilies(shared, room),
    ...conditionFamilies(shared, subtasks, room === 0),
  ];
  return [...families, combinedSmallFamily(shared, Math.min(room, countSmallTests(shared, families)))];
};

/** For a search that varies an input one choice at a time. Returns a function from the steps so far to their input. */
export const derivedVariations = (
  notation: Notation,
  accepts: (values: Values) => boolean,
): ((steps: readonly number[]) => Values | undefined) => {
  const shared = sharedSettings(notation, accepts);
  return (steps) => variedInput(shared, steps);
};
