// The families that follow from conditions: the worst cases of each subtask, and the boundaries of each `where`.
import type { Notation } from '../../notation.js';
import { boundariesOf, justOutside, type Restriction, withCondition } from '../../restrict.js';
import { maximum, uniform } from '../distributions.js';
import { combinedFamily, freedomOf, smallSizes } from './combined.js';
import {
  type DerivedFamily,
  plainFamily,
  type SharedSettings,
  SMALL_SIZE,
  sharedSettings,
  sizesOf,
} from './derived-family.js';
import { placedFamilies } from './placed.js';

const MAX_BOUNDARIES = 6;

const usesCounts = ({ notation, usage }: SharedSettings): boolean =>
  notation.conditions.at(-1)?.uses.some((field) => usage.counts.has(field)) ?? false;

/** Families of the inputs that meet one more condition. */
interface Restricted {
  shared: SharedSettings;
  families: DerivedFamily[];
}

/** One family with the tests of all. A search chooses the size itself, so it gets no condition on the counts. */
const joinFamilies = (shared: SharedSettings, name: string, parts: readonly Restricted[]): DerivedFamily[] => {
  const tests = parts.flatMap(({ families }) =>
    families.flatMap((family) => family.sizes.map((size, index) => ({ family, size, index }))),
  );
  const unrestricted = combinedFamily(shared, name, []);
  const forSearch = parts.flatMap((part) => (usesCounts(part.shared) ? [] : combinedFamily(part.shared, name, [])));
  const family: DerivedFamily = {
    name,
    sizes: tests.map(({ size }) => size),
    build(random, size, index) {
      const test = tests[index ?? -1];
      return test === undefined
        ? (random.pick([...forSearch, unrestricted]).build(random, size) ?? unrestricted.build(random, size))
        : test.family.build(random, size, test.index);
    },
  };
  return tests.length > 0 ? [family] : [];
};

const restrictedTo = (
  { accepts }: SharedSettings,
  notation: Notation,
  familiesOf: (shared: SharedSettings) => DerivedFamily[],
): Restricted => {
  const shared = sharedSettings(notation, accepts);
  return { shared, families: familiesOf(shared) };
};

const randomAtFullSize = (shared: SharedSettings): DerivedFamily =>
  plainFamily({ ...shared, name: 'random', distribution: uniform }, [shared.planner.full]);

const boundaryFamily = (shared: SharedSettings, name: string, boundaries: readonly Restriction[]): DerivedFamily[] =>
  joinFamilies(
    shared,
    name,
    boundaries
      .slice(0, MAX_BOUNDARIES)
      .map(({ notation }) =>
        restrictedTo(shared, notation, (inner) => [
          randomAtFullSize(inner),
          combinedFamily(inner, name, usesCounts(inner) ? [] : sizesOf(inner.planner, ['small'])),
        ]),
      ),
  );

const plainWorstCases = (shared: SharedSettings): DerivedFamily[] => [
  randomAtFullSize(shared),
  plainFamily({ ...shared, name: 'all-maximum', distribution: maximum }, [shared.planner.full]),
];

const worstCases = (shared: SharedSettings): DerivedFamily[] => {
  const { full } = shared.planner;
  return [
    ...plainWorstCases(shared),
    ...placedFamilies(shared).map((family) => ({ ...family, sizes: [full] })),
    // A subtask that limits only the size already has the small tests of the whole problem.
    combinedFamily(shared, 'subtask', [full, full, full, ...smallSizes(shared, usesCounts(shared) ? 0 : 6)]),
  ];
};

const subtaskFamilies = (shared: SharedSettings, where: string, name: string, isBrief: boolean): DerivedFamily[] => {
  const { notation, planner } = shared;
  const subtask = restrictedTo(shared, withCondition(notation, where), isBrief ? plainWorstCases : worstCases);
  // With one thing to vary, the small tests of every family are enough for a subtask of a few items.
  if (subtask.shared.planner.full < Math.min(SMALL_SIZE, planner.full) && freedomOf(shared) <= 1) {
    return [];
  }
  return [
    ...joinFamilies(shared, name, [subtask]),
    ...boundaryFamily(shared, `${name}-boundary`, isBrief ? [] : boundariesOf(notation, where)),
    ...boundaryFamily(shared, `${name}-just-outside`, justOutside(notation, where)),
  ];
};

/** `subtasks` holds each group's `where`, or an empty text. With `isBrief`, a subtask gets only its plainest tests. */
export const conditionFamilies = (
  shared: SharedSettings,
  subtasks: readonly string[],
  isBrief: boolean,
): DerivedFamily[] => [
  ...boundaryFamily(shared, 'where-boundary', boundariesOf(shared.notation)),
  ...subtasks.flatMap((where, index) => (where ? subtaskFamilies(shared, where, `subtask-${index + 1}`, isBrief) : [])),
];
