import type { Int } from '../../exact.js';
import type { Field } from '../../field.js';
import type { Random } from '../../random.js';
import type { Values } from '../../values.js';
import type { NumberSource } from '../distributions.js';
import type { Draws } from '../style.js';

/** The values up to `radius` steps from zero or from the upper bound, or as many spread evenly over the range. */
export interface Band {
  readonly radius: number;
  readonly place: 'zero' | 'top' | 'spread';
}

/** What was drawn for an array, a string, or a field in the rounds of a repeat, before any sorting or repair. */
export interface DrawnList {
  readonly field: Field;
  readonly draws: Draws;
  /** The bounds of the first item. */
  readonly low: Int;
  readonly high: Int;
  /** The length that `items` will reach. */
  readonly length: number;
  readonly items: Int[];
}

/** What the fields of one test case know of each other. An input without test cases is one case. */
export interface CaseContext {
  /** The fields drawn so far. */
  readonly values: Values;
  /** Undefined if plain numbers may take their whole range. */
  readonly band: Band | undefined;
  /** In the order in which they started. */
  readonly recentLists: DrawnList[];
  /** The list that holds `previous`. */
  latestList: DrawnList | undefined;
  /** The number that any field drew last. */
  previous: Int;
  /** Counts the draws of fields that take turns, as at the two ends of a path. */
  turn: number;
  /**
   * The whole case as it was first drawn, later fields included. Asking has the input drawn a second time, with the
   * same chance for every field, and gives undefined the first time.
   */
  draft(): Values | undefined;
}

/** A distribution that may depend on the rest of the test case. */
export type CaseDistribution = (random: Random, context: CaseContext, field: Field) => NumberSource;
