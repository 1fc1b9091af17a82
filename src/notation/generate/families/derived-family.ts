// What the derived families of one notation share, and their sizes.
import type { Family } from '../../family.js';
import { analyzeFields } from '../../field-usage.js';
import type { Notation } from '../../notation.js';
import type { Random } from '../../random.js';
import type { Values } from '../../values.js';
import { buildInput } from '../build.js';
import { type Choices, choicesOf } from '../combine/choices.js';
import { followRecipe } from '../combine/follow-recipe.js';
import type { Recipe } from '../combine/recipe.js';
import type { FamilySettings } from '../draw-plan.js';
import { SizePlanner } from '../size-planner.js';

export interface DerivedFamily extends Family {
  /** `index` says which of `sizes` this is, for a test of the test set. Without it, all is left to chance. */
  build(random: Random, size: number, index?: number): Values | undefined;
}

/** Its `planner` grows every count but the number of test cases. */
export interface SharedSettings extends Omit<FamilySettings, 'name' | 'distribution'> {
  choices: Choices;
}

export const sharedSettings = (notation: Notation, accepts: (values: Values) => boolean): SharedSettings => {
  const usage = analyzeFields(notation);
  const growing = new Set([...usage.counts].filter((count) => !usage.caseCounts.has(count)));
  const planner = new SizePlanner(notation, usage, growing);
  return { notation, usage, planner, accepts, choices: choicesOf(notation, usage) };
};

export type SizeClass = 'smallest' | 'tiny' | 'small' | 'middle' | 'full';

export const SMALL_SIZE = 7;

/** Up to this size an input costs next to nothing. */
export const CHEAP_SIZE = 64;

const CHEAP_ITEMS = 20_000;

/** Whether a test of full size costs as much as dozens of small ones. */
export const hasCostlyTests = ({ planner }: SharedSettings): boolean => planner.itemsAt(planner.full) > CHEAP_ITEMS;

/** The distinct sizes that the classes come to for this notation, in rising order. */
export const sizesOf = ({ smallest, full }: SizePlanner, classes: readonly SizeClass[]): number[] => {
  const wanted = { smallest, tiny: 3, small: SMALL_SIZE, middle: Math.min(1000, full >> 1) };
  const sizes = classes.map((name) => Math.max(smallest, name === 'full' ? full : Math.min(wanted[name], full - 1)));
  return [...new Set(sizes)].sort((a, b) => a - b);
};

export const plainFamily = (settings: FamilySettings, sizes: number[]): DerivedFamily => ({
  name: settings.name,
  sizes,
  build: (random, size) => buildInput(settings, random, size),
});

export const recipeFamily = (shared: SharedSettings, name: string, recipe: Recipe, sizes: number[]): DerivedFamily => ({
  name,
  sizes,
  build: (random, size) => followRecipe({ ...shared, name, recipe }, random, size),
});
