// The families in which some fields are placed by the others: by the data, or by a tree or graph.
import { isInteger } from '../../field.js';
import type { Choices, Variable } from '../combine/choices.js';
import { followRecipe } from '../combine/follow-recipe.js';
import { fromData } from '../combine/from-data.js';
import { randomRecipe, recipeWith } from '../combine/recipe.js';
import { chainThenEnds } from '../combine/sequences.js';
import { uniform } from '../distributions.js';
import { CHEAP_SIZE, type DerivedFamily, recipeFamily, type SharedSettings, sizesOf } from './derived-family.js';

/** A single integer of a test case that is no length, such as a target or a threshold. */
const isParameter = ({ field, isSingle }: Variable): boolean => isSingle && isInteger(field);

const canMatchData = (variable: Variable): boolean => isParameter(variable) && variable.farApart === undefined;

const hasData = ({ variables }: Choices): boolean =>
  variables.some(({ field, isSingle }) => !isSingle && isInteger(field));

const fromDataFamily = (shared: SharedSettings): DerivedFamily => {
  const name = 'parameter-from-data';
  const { choices, planner } = shared;
  return {
    name,
    sizes: sizesOf(planner, ['small', 'middle', 'full']),
    build(random, size) {
      const { distributions } = randomRecipe(choices, random);
      const isUniform = random.chance(0.5);
      const recipe = recipeWith(choices, undefined, (variable) => {
        const forData = isUniform ? uniform : distributions[choices.variables.indexOf(variable)];
        return canMatchData(variable) ? fromData : forData;
      });
      return followRecipe({ ...shared, name, recipe }, random, size);
    },
  };
};

export const placedFamilies = (shared: SharedSettings): DerivedFamily[] => {
  const { choices, planner } = shared;
  const families = hasData(choices) && choices.variables.some(canMatchData) ? [fromDataFamily(shared)] : [];
  if (planner.full > CHEAP_SIZE && choices.variables.some(({ farApart }) => farApart !== undefined)) {
    // The rounds that make a chain must be of the kind that changes something, which is mostly the first.
    const hasChain = choices.variables.some(({ farApart }) => farApart === chainThenEnds);
    const recipe = recipeWith(choices, hasChain ? 'kinds-in-order' : 'shuffled-path', ({ farApart }) => farApart);
    families.push(recipeFamily(shared, 'far-apart', recipe, [planner.full]));
  }
  // A path has no branches, so a program that skips along chains is quick on it.
  if (planner.full > CHEAP_SIZE && choices.variables.some(({ deep, isSingle }) => deep !== undefined && !isSingle)) {
    const recipe = recipeWith(choices, 'shuffled-caterpillar', ({ deep }) => deep);
    families.push(recipeFamily(shared, 'deep-vertices', recipe, [planner.full]));
  }
  return families;
};
