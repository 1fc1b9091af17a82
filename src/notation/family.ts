import type { Random } from './random.js';
import type { Values } from './values.js';

/** One kind of test, at any size. */
export interface Family<Input = Values> {
  /** What the family tests, in kebab case. This becomes part of each test's name. */
  name: string;
  /** The test set gets one test for each entry. A search for counterexamples tries other sizes too, from 1 up. */
  sizes: readonly number[];
  /**
   * Makes one valid input with about `size` elements, using no other source of randomness than `random`.
   * Return undefined if this attempt failed or the size does not suit the family, and `build` is called again.
   */
  build(random: Random, size: number): Input | undefined;
}
