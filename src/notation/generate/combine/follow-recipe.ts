// Builds an input by a recipe. Each field has its own source of chance, so that a second draw keeps every field but
// those that depend on the first.
import type { Field } from '../../field.js';
import { Random } from '../../random.js';
import type { Values } from '../../values.js';
import { buildInput } from '../build.js';
import { type NumberSource, uniform } from '../distributions.js';
import type { DrawPlan, FamilySettings } from '../draw-plan.js';
import { cacheSources, type Draws, type Style } from '../style.js';
import type { CaseContext, DrawnList } from './case-context.js';
import type { Choices } from './choices.js';
import { type Recipe, randomRecipe } from './recipe.js';

export interface RecipeSettings extends Omit<FamilySettings, 'distribution'> {
  choices: Choices;
  /** Without one, each test case gets a random recipe of its own. */
  recipe?: Recipe | undefined;
  fillsCases?: boolean;
  roundsAreCases?: boolean;
}

/** Gives a test case, by its number, as it was first drawn. */
type Drafts = (caseNumber: number) => Values | undefined;

interface CaseState {
  patterns: string[];
  randoms: Map<string, Random>;
  sourceOf: Style['sourceOf'];
}

const MAX_RECENT_LISTS = 16;

/** Notes each number of `source` in the context, for the fields that follow. */
const recording = (source: NumberSource, context: CaseContext, field: Field, draws: Draws): NumberSource => {
  let list: DrawnList | undefined;
  return (low, high, index, length) => {
    context.previous = source(low, high, index, length);
    if (list === undefined || index === 0) {
      list = { field, draws, low, high, length, items: [] };
      if (context.recentLists.push(list) > MAX_RECENT_LISTS) {
        context.recentLists.shift();
      }
    }
    list.items[index] = context.previous;
    context.latestList = list;
    return context.previous;
  };
};

class RecipeStyle implements Style {
  readonly fillsCases: boolean;
  readonly roundsAreCases: boolean;
  readonly hasSourcesPerCase = true;
  /** The values of each test case that has ended. */
  readonly cases: Values[] = [];
  readonly #settings: RecipeSettings;
  readonly #seed: string;
  readonly #values: Values;
  readonly #drafts: Drafts;
  #case: CaseState;

  constructor(settings: RecipeSettings, seed: string, values: Values, drafts: Drafts) {
    this.fillsCases = settings.fillsCases ?? false;
    this.roundsAreCases = settings.roundsAreCases ?? false;
    this.#settings = settings;
    this.#seed = seed;
    this.#values = values;
    this.#drafts = drafts;
    this.#case = this.#startCase();
  }

  get patterns(): string[] {
    return this.#case.patterns;
  }

  randomFor(field?: Field): Random {
    const name = field?.name ?? '';
    let random = this.#case.randoms.get(name);
    if (random === undefined) {
      random = new Random(`${this.#seed}/${this.cases.length}/${name}`);
      this.#case.randoms.set(name, random);
    }
    return random;
  }

  sourceOf(field: Field, draws: Draws): NumberSource {
    return this.#case.sourceOf(field, draws);
  }

  endCase(): void {
    this.cases.push({ ...this.#values });
    this.#case = this.#startCase();
  }

  #startCase(): CaseState {
    const { choices } = this.#settings;
    const caseNumber = this.cases.length;
    const recipe = this.#settings.recipe ?? randomRecipe(choices, new Random(`${this.#seed}/${caseNumber}`));
    const context: CaseContext = {
      values: this.#values,
      band: recipe.band,
      recentLists: [],
      latestList: undefined,
      previous: 0,
      turn: 0,
      draft: () => this.#drafts(caseNumber),
    };
    const sourceOf = cacheSources((field, draws) => {
      const index = choices.variables.findIndex((variable) => variable.field === field && variable.draws === draws);
      const source = (recipe.distributions[index] ?? uniform)(this.randomFor(field), context, field);
      return recording(source, context, field, draws);
    });
    return { patterns: recipe.patterns.filter((name) => name !== undefined), randoms: new Map(), sourceOf };
  }
}

const isRetry = ({ scale, deadEnds }: DrawPlan): boolean => scale.eighths < 8 || deadEnds > 0;

/** The rules may reject every input of a recipe, so a retry keeps only its patterns. */
const withOtherNumbers = ({ choices, recipe }: RecipeSettings, random: Random): Recipe | undefined =>
  recipe && { ...randomRecipe(choices, random), patterns: recipe.patterns };

export const followRecipe = (settings: RecipeSettings, random: Random, size: number): Values | undefined => {
  const seed = `${random.int(0, 2 ** 32 - 1)}`;
  let lastStyle: RecipeStyle | undefined;
  const draw = (drafts: Drafts): Values | undefined => {
    const createStyle = (attempt: Random, plan: DrawPlan, values: Values): Style => {
      const changed = isRetry(plan) ? { ...settings, recipe: withOtherNumbers(settings, attempt) } : settings;
      lastStyle = new RecipeStyle(changed, `${attempt.int(0, 2 ** 32 - 1)}`, values, drafts);
      return lastStyle;
    };
    return buildInput({ ...settings, distribution: uniform, createStyle }, new Random(seed), size);
  };
  let isDraftWanted = false;
  const draft = draw(() => {
    isDraftWanted = true;
    return undefined;
  });
  if (draft === undefined || !isDraftWanted) {
    return draft;
  }
  const cases = lastStyle?.cases ?? [];
  return draw((caseNumber) => cases[caseNumber] ?? draft) ?? draft;
};
