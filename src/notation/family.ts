import type { Random } from './random.js';
import type { Values } from './values.js';

/** One kind of test, at any size. */
export interface Family<Input = Values> {
  /** What it probes, in kebab case. It becomes part of each test's name. */
  name: string;
  /** The test set gets one test for each entry. A search for counterexamples tries other sizes too, from 1 up. */
  sizes: readonly number[];
  /**
   * Makes one valid input with about `size` elements, using no other source of chance than `random`.
   * Return undefined when this draw led nowhere or the size does not suit the family: it is called again.
   */
  build(random: Random, size: number): Input | undefined;
}
