import type { Int } from '../../exact.js';
import type { Field } from '../../field.js';
import type { Random } from '../../random.js';
import type { Values } from '../../values.js';
import type { NumberSource } from '../distributions.js';

/** What the fields of one test case know of each other. An input without test cases is one case. */
export interface CaseContext {
  /** The fields drawn so far. */
  readonly values: Values;
  /** How far from zero plain numbers may be, so that the fields meet in one small range. Undefined for no limit. */
  readonly radius: number | undefined;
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
