// A style decides what one attempt at an input looks like: the pattern of each structure, and each field's numbers.
import type { Field } from '../field.js';
import type { Random } from '../random.js';
import type { Distribution, NumberSource } from './distributions.js';

/** One string field draws both: its lengths as numbers, and its letters as indexes. */
export type Draws = 'numbers' | 'indexes';

export interface Style {
  /** At most one of each kind's patterns, a graph's first. */
  readonly patterns: readonly string[];
  /** Whether every test case has the planned size, and not only the last. */
  readonly fillsCases: boolean;
  /** Whether each round of the outermost repeat counts as a test case, though it has no length of its own. */
  readonly roundsAreCases: boolean;
  /** Whether `endCase` gives every field a new source. */
  readonly hasSourcesPerCase: boolean;
  /** The source of chance for a field, or for the structures if there is none. */
  randomFor(field?: Field): Random;
  sourceOf(field: Field, draws: Draws): NumberSource;
  /** Called while the fields still hold the values of the test case that ends. */
  endCase(): void;
}

/** Gives each field one source for as long as the result is kept. */
export const cacheSources = (create: Style['sourceOf']): Style['sourceOf'] => {
  const caches = { numbers: new Map<Field, NumberSource>(), indexes: new Map<Field, NumberSource>() };
  return (field, draws) => {
    let source = caches[draws].get(field);
    if (source === undefined) {
      source = create(field, draws);
      caches[draws].set(field, source);
    }
    return source;
  };
};

/** One pattern and one distribution for the whole input. */
export const plainStyle = (random: Random, pattern: string, distribution: Distribution): Style => ({
  patterns: [pattern],
  fillsCases: false,
  roundsAreCases: false,
  hasSourcesPerCase: false,
  randomFor: () => random,
  sourceOf: cacheSources(() => distribution(random)),
  endCase: () => undefined,
});
