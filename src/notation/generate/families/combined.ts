// The families in which each field and each structure varies by itself.
import { itemAt } from '../../../support/required.js';
import type { Field } from '../../field.js';
import { boundDependencies } from '../../field-usage.js';
import { referencePatternsFor } from '../../kinds/text/references.js';
import type { Random } from '../../random.js';
import { followRecipe } from '../combine/follow-recipe.js';
import { coveringRecipes, type Recipe, randomRecipe, smallNumbersRecipe } from '../combine/recipe.js';
import { SizePlanner } from '../size-planner.js';
import { CHEAP_SIZE, type DerivedFamily, hasCostlyTests, type SharedSettings } from './derived-family.js';

/** How many things can vary. */
export const freedomOf = ({ choices }: SharedSettings): number => choices.patterns.length + choices.variables.length;

type RecipeAt = (random: Random, index?: number) => Recipe;

/** The test set's recipes cover the choices between them. Any other input gets a random one. */
const recipesFor = ({ choices }: SharedSettings, name: string): RecipeAt => {
  const covering = coveringRecipes(choices, name);
  return (random, index) => (index === undefined ? randomRecipe(choices, random) : covering(index));
};

export const combinedFamily = (
  shared: SharedSettings,
  name: string,
  sizes: number[],
  recipeAt = recipesFor(shared, name),
): DerivedFamily => ({
  name,
  sizes,
  build: (random, size, index) => followRecipe({ ...shared, name, recipe: recipeAt(random, index) }, random, size),
});

/** Added to the least size. Most wrong answers show on a handful of items, and a few only on hundreds. */
const SMALL_STEPS = [4, 7, 2, 9, 5, 15, 1, 11, 3, 29, 6, 19, 8, 99, 4, 13, 0, 49, 9, 299, 5, 24, 7, 1999];

export const smallSizes = ({ planner: { smallest, full } }: SharedSettings, count: number): number[] =>
  Array.from({ length: count }, (_, index) =>
    Math.min(full, Math.max(1, smallest) + (SMALL_STEPS[index % SMALL_STEPS.length] ?? 0)),
  );

/** Of each `period` small tests, the first `shaped` have covering recipes. The period is coprime to that of the sizes. */
const SMALL_MIX = { period: 7, shaped: 5 };

export const combinedSmallFamily = (shared: SharedSettings, count: number): DerivedFamily => {
  const name = 'combined';
  const { period, shaped } = SMALL_MIX;
  const recipeAt = recipesFor(shared, name);
  return combinedFamily(shared, name, smallSizes(shared, count), (random, index) => {
    const place = index === undefined ? random.int(0, period - 1) : index % period;
    return place < shaped
      ? recipeAt(random, index === undefined ? undefined : shaped * Math.floor(index / period) + place)
      : smallNumbersRecipe(shared.choices, random);
  });
};

const SMALL_REFERENCE_TESTS = 6;

/** Strings that refer to those of another field. All else varies, since no other family may give such an input. */
export const referenceFamilies = (shared: SharedSettings): DerivedFamily[] =>
  referencePatternsFor(shared.notation).map((name) =>
    combinedFamily(shared, name, [...smallSizes(shared, SMALL_REFERENCE_TESTS), shared.planner.full], (random) => {
      const recipe = randomRecipe(shared.choices, random);
      return { ...recipe, patterns: [...recipe.patterns, name] };
    }),
  );

/** Makes each planner once, and only if it is used. */
const plannersFor = (
  { notation, usage }: SharedSettings,
  growing: ReadonlySet<Field>,
): ((fixedCount: number) => SizePlanner) => {
  const planners = new Map<number, SizePlanner>();
  return (fixedCount) => {
    const planner = planners.get(fixedCount) ?? new SizePlanner(notation, usage, growing, fixedCount);
    planners.set(fixedCount, planner);
    return planner;
  };
};

const sumLimitOf = ({ usage }: SharedSettings): number => Math.min(...[...usage.sumLimits.values()].map(Number));

const CASE_SIZES = [4, 7, 12, 30, 200];

/** About how many items a file of small test cases has. */
const MANY_CASES_ITEMS = 60_000;

const MAX_SMALL_CASES = 3000;

/** Many test cases in a file, each with a recipe of its own. The size is their number. */
const combinedCasesFamily = (shared: SharedSettings): DerivedFamily => {
  const name = 'combined-cases';
  const plannerFor = plannersFor(shared, shared.usage.caseCounts);
  const sumLimit = sumLimitOf(shared);
  const casesOf = (caseSize: number): number => {
    const planner = plannerFor(caseSize);
    const most = Math.min(planner.full, MAX_SMALL_CASES, sumLimit / caseSize, MANY_CASES_ITEMS / planner.itemsAt(1));
    return Math.max(planner.smallest, Math.floor(most));
  };
  return {
    name,
    sizes: CASE_SIZES.map(casesOf),
    build(random, size, index) {
      const caseSize = CASE_SIZES[index ?? -1] ?? random.int(1, Math.max(1, Math.min(size, 12)));
      const planner = plannerFor(caseSize);
      return followRecipe({ ...shared, name, planner }, random, Math.min(size, casesOf(caseSize)));
    },
  };
};

/** Where the input is one list of rows, they may be test cases that have no length. */
const combinedRowsFamily = (shared: SharedSettings): DerivedFamily => ({
  name: 'combined-rows',
  sizes: [0, 1].map(() => Math.min(shared.planner.full, MAX_SMALL_CASES)),
  build: (random, size) =>
    followRecipe({ ...shared, name: 'combined-rows', roundsAreCases: true }, random, Math.min(size, MAX_SMALL_CASES)),
});

const isListOfRows = ({ notation, usage }: SharedSettings): boolean => {
  const { layout } = notation.body;
  return usage.caseCounts.size === 0 && layout.length <= 2 && layout.at(-1)?.kind === 'repeat';
};

const MAX_FULL_CASES_ITEMS = 1_000_000;

/** As many test cases of `caseSize` as fit. `size` is their number. */
export const fullCases = (shared: SharedSettings, caseSize: number): { planner: SizePlanner; size: number } => {
  const planner = plannersFor(shared, shared.usage.caseCounts)(caseSize);
  const most = Math.min(planner.full, sumLimitOf(shared) / caseSize, MAX_FULL_CASES_ITEMS / planner.itemsAt(1));
  return { planner, size: Math.max(1, Math.floor(most)) };
};

/** As many test cases of the largest size as fit or, under a limit on their sum, many of a middling size. */
const fullCasesFamily = (shared: SharedSettings): DerivedFamily => {
  const name = 'large-cases';
  const { planner: single, choices } = shared;
  const caseSize = sumLimitOf(shared) > 2 * single.full ? single.full : Math.ceil(Math.sqrt(single.full) * 3);
  const { planner, size: cases } = fullCases(shared, caseSize);
  return {
    name,
    sizes: cases > 1 ? [cases] : [],
    // A search chooses the size itself.
    build: (random, size, index) =>
      index === undefined
        ? followRecipe({ ...shared, name, recipe: randomRecipe(choices, random) }, random, size)
        : followRecipe({ ...shared, name, planner, fillsCases: true }, random, cases),
  };
};

const MAX_UNEVEN_COUNTS = 3;
const UNEVEN_SIZE = 1500;

/** One length is long and the others are short, as with many queries on a few items. */
const unevenFamily = (shared: SharedSettings, counts: readonly Field[]): DerivedFamily => {
  const name = 'combined-lopsided';
  const recipeAt = recipesFor(shared, name);
  const { full } = shared.planner;
  const shapes = counts.slice(-MAX_UNEVEN_COUNTS).flatMap((count) => {
    const plannerFor = plannersFor(shared, boundDependencies([count], 'high').add(count));
    const short = [4, 9, 20, 50].map((others) => ({ plannerFor, others, size: Math.min(full, UNEVEN_SIZE) }));
    return [...short, { plannerFor, others: Math.ceil(Math.sqrt(full)), size: full }];
  });
  return {
    name,
    sizes: shapes.map(({ size }) => size),
    build(random, size, index) {
      const { plannerFor, others } = shapes[index ?? -1] ?? random.pick(shapes);
      const planner = plannerFor(Math.min(others, size));
      return followRecipe({ ...shared, name, planner, recipe: recipeAt(random, index) }, random, size);
    },
  };
};

const MAX_LARGE_TESTS = 12;

/** Mostly the full size. The others find faults of parity, and of tables whose length is a power of two. */
const largeSizes = ({ planner: { smallest, full } }: SharedSettings, count: number): number[] => {
  const powerOfTwo = 2 ** Math.floor(Math.log2(full - 1));
  const sizes = [full, full - 1, full, powerOfTwo + 1, full, full, powerOfTwo, full, full - 1, Math.ceil(full / 10)];
  return Array.from({ length: count }, (_, index) => Math.max(smallest, itemAt(sizes, index % sizes.length)));
};

/** All but the small tests of `combined`. `combined-large` has at most `room` tests. */
export const combinedFamilies = (shared: SharedSettings, room: number): DerivedFamily[] => {
  const { usage, planner, choices } = shared;
  const counts = [...usage.counts].filter((count) => usage.caseScalars.has(count) && !usage.caseCounts.has(count));
  const isLarge = planner.full > CHEAP_SIZE;
  const usual = Math.min(MAX_LARGE_TESTS, 2 + 2 * freedomOf(shared) + choices.patterns.length);
  const wanted = Math.min(room, hasCostlyTests(shared) ? usual : 2 * usual);
  return [
    ...(isLarge ? [combinedFamily(shared, 'combined-large', largeSizes(shared, wanted))] : []),
    ...(usage.caseCounts.size > 0 ? [combinedCasesFamily(shared), fullCasesFamily(shared)] : []),
    ...(isListOfRows(shared) ? [combinedRowsFamily(shared)] : []),
    ...(counts.length > 1 && isLarge ? [unevenFamily(shared, counts)] : []),
  ];
};
