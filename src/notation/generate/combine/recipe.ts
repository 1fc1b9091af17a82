// A recipe is one combination of choices: a pattern for each kind, and a distribution for each field.
import { itemAt } from '../../../support/required.js';
import { Random } from '../../random.js';
import { maximum, uniform } from '../distributions.js';
import { FAR_OUT, NEAR_ZERO, withinBand } from './bands.js';
import type { Band, CaseDistribution } from './case-context.js';
import type { Choices, Menu, Variable } from './choices.js';

export interface Recipe {
  /** In the order of `Choices.patterns`. Undefined leaves a kind to chance and to its field's distribution. */
  readonly patterns: readonly (string | undefined)[];
  /** In the order of `Choices.variables`. */
  readonly distributions: readonly CaseDistribution[];
  readonly band: Band | undefined;
}

const BANDS = [undefined, undefined, undefined, undefined, ...NEAR_ZERO, ...FAR_OUT];

const limitsOthers = ({ field, isSingle }: Variable, variables: readonly Variable[]): boolean =>
  isSingle && variables.some((other) => other.field.high.uses.includes(field));

/** Where `distributionOf` has nothing, numbers are uniform, or largest if they limit other fields. */
export const recipeWith = (
  { variables }: Choices,
  pattern: string | undefined,
  distributionOf: (variable: Variable) => CaseDistribution | undefined,
): Recipe => ({
  patterns: [pattern],
  distributions: variables.map(
    (variable) => distributionOf(variable) ?? (limitsOthers(variable, variables) ? maximum : uniform),
  ),
  band: undefined,
});

export const randomRecipe = ({ patterns, variables }: Choices, random: Random): Recipe => {
  const usual = new Map<Menu, CaseDistribution>();
  let previous: Menu | undefined;
  const choose = ({ menus }: Variable): CaseDistribution => {
    // Neighbours often go together, as the ends of a range or of a path do.
    const menu = previous && menus.includes(previous) && random.chance(0.5) ? previous : random.pick(menus);
    previous = menu;
    const shared = usual.get(menu) ?? random.pick(menu);
    usual.set(menu, shared);
    return random.chance(0.7) ? shared : random.pick(menu);
  };
  return {
    // The fewer patterns a kind has, the less of its inputs they stand for.
    patterns: patterns.map((names) => (random.int(-6, names.length - 1) < 0 ? undefined : random.pick(names))),
    distributions: variables.map(choose),
    band: random.pick(BANDS),
  };
};

const uniformInBand = withinBand(uniform);

/** A single number may be a budget or a target for all the others together. */
const uniformInWiderBand: CaseDistribution = (random, context, field) => {
  const band = context.band && { ...context.band, radius: context.band.radius * random.pick([1, 1, 3, 10]) };
  return uniformInBand(random, { ...context, band }, field);
};

/**
 * Every number is small, and none has a shape. Most wrong answers show on such inputs, but the more fields there are,
 * the more seldom a random recipe makes them all small at once.
 */
export const smallNumbersRecipe = ({ variables }: Choices, random: Random): Recipe => ({
  patterns: [],
  distributions: variables.map(({ isSingle }) => (isSingle ? uniformInWiderBand : uniformInBand)),
  band: random.pick(NEAR_ZERO.slice(0, -1)),
});

/** `recipe` with one pattern or distribution chosen anew. */
export const varyRecipe = (choices: Choices, recipe: Recipe, random: Random): Recipe => {
  const other = randomRecipe(choices, random);
  const { length } = other.patterns;
  const changed = random.int(0, Math.max(0, length + other.distributions.length - 1));
  return {
    patterns: other.patterns.map((pattern, index) => (index === changed ? pattern : recipe.patterns[index])),
    distributions: other.distributions.map((distribution, index) =>
      length + index === changed ? distribution : itemAt(recipe.distributions, index),
    ),
    band: recipe.band,
  };
};

const CANDIDATES = 8;

/** Only so many choices are paired, since the pairs grow as their square. */
const MAX_PAIRED = 12;

/**
 * A covering design, by the greedy method: recipe number `index` is the one of a few random ones that has the most
 * choices, and pairs of choices, that no earlier recipe has.
 */
export const coveringRecipes = (choices: Choices, seed: string): ((index: number) => Recipe) => {
  const random = new Random(seed);
  const recipes: Recipe[] = [];
  const covered = new Set<string>();
  const numbers = new Map<unknown, number>();
  const pairsOf = ({ patterns, distributions, band }: Recipe): string[] => {
    const made = [...patterns, band, ...distributions].slice(0, MAX_PAIRED).map((choice, position) => {
      numbers.set(choice, numbers.get(choice) ?? numbers.size);
      return `${position}:${numbers.get(choice)}`;
    });
    return made.flatMap((first, position) => made.slice(position).map((second) => `${first} ${second}`));
  };
  return (index) => {
    while (recipes.length <= index) {
      const { recipe } = Array.from({ length: CANDIDATES }, () => randomRecipe(choices, random))
        .map((candidate) => ({
          recipe: candidate,
          gain: pairsOf(candidate).filter((pair) => !covered.has(pair)).length,
        }))
        .reduce((best, candidate) => (candidate.gain > best.gain ? candidate : best));
      for (const pair of pairsOf(recipe)) {
        covered.add(pair);
      }
      recipes.push(recipe);
    }
    return itemAt(recipes, index);
  };
};
