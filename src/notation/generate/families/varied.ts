// Inputs of full size for a search that varies one choice at a time. Each is named by the steps that led to it.
import type { Field } from '../../field.js';
import { boundDependencies } from '../../field-usage.js';
import { Random } from '../../random.js';
import type { Values } from '../../values.js';
import { followRecipe } from '../combine/follow-recipe.js';
import { type Recipe, randomRecipe, varyRecipe } from '../combine/recipe.js';
import { SizePlanner } from '../size-planner.js';
import { fullCases } from './combined.js';
import type { SharedSettings } from './derived-family.js';

interface Lengths {
  planner: SizePlanner;
  size: number;
  fillsCases: boolean;
}

/** All lengths at their largest, or only some of them, or many test cases of one size. */
const chooseLengths = (shared: SharedSettings, random: Random): Lengths => {
  const { notation, usage, planner: full } = shared;
  const shorter = random.pick([1, 4, 20, Math.ceil(Math.sqrt(full.full)), full.full >> 3, full.full >> 1]);
  if (usage.caseCounts.size > 0 && random.chance(0.4)) {
    return { ...fullCases(shared, random.pick([Math.max(1, shorter), full.full])), fillsCases: true };
  }
  const counts = [...usage.counts].filter((count) => full.grows(count));
  const long: Field[] = counts.filter(() => random.chance(0.7));
  const growing = new Set([...long, ...boundDependencies(long, 'high')]);
  const planner = long.length % counts.length > 0 ? new SizePlanner(notation, usage, growing, shorter) : full;
  return { planner, size: planner.full, fillsCases: false };
};

/** The shares of the steps that change the lengths, and that draw the same recipe's numbers again. */
const SHARES = { lengths: 0.15, numbers: 0.1 };

/** The first step makes every choice, and each later one changes one. Any numbers will do as steps. */
export const variedInput = (shared: SharedSettings, [first, ...later]: readonly number[]): Values | undefined => {
  const { choices } = shared;
  const seeds = { lengths: first, numbers: first };
  // A band holds every field at once, so changing one field at a time would seldom lead out of it.
  let recipe: Recipe = { ...randomRecipe(choices, new Random(`${first}`)), band: undefined };
  for (const step of later) {
    const random = new Random(`${step}`);
    if (shared.usage.counts.size > 1 && random.chance(SHARES.lengths)) {
      seeds.lengths = step;
    } else if (random.chance(SHARES.numbers)) {
      seeds.numbers = step;
    } else {
      recipe = varyRecipe(choices, recipe, random);
    }
  }
  const { size, ...lengths } = chooseLengths(shared, new Random(`lengths/${seeds.lengths}`));
  return followRecipe({ ...shared, ...lengths, name: 'varied', recipe }, new Random(`numbers/${seeds.numbers}`), size);
};
