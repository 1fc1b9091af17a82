// The settings of a derived family, and of one attempt to draw an input for it.
import { required } from '../../support/required.js';
import type { Int } from '../exact.js';
import type { Field } from '../field.js';
import type { FieldUsage } from '../field-usage.js';
import type { Notation } from '../notation.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import type { Distribution } from './distributions.js';
import type { Counts, SizePlanner } from './size-planner.js';
import type { Style } from './style.js';

export interface FamilySettings {
  /** The family's name. */
  name: string;
  notation: Notation;
  usage: FieldUsage;
  planner: SizePlanner;
  distribution: Distribution;
  /** Takes the place of `name` and `distribution` in one attempt. `values` is what the attempt fills. */
  createStyle?(random: Random, plan: DrawPlan, values: Values): Style;
  /** The problem's own validator. */
  accepts(values: Values): boolean;
}

/** Narrows the range of the data, for conditions that full-range numbers break, such as a limit on a sum. */
export interface Scale {
  /** How many eighths of a range's bits are kept. 8 keeps the whole range. */
  eighths: number;
  /** Whether the part that is kept is around the value nearest zero, or just below the upper bound. */
  anchor: 'zero' | 'upper-bound';
}

export interface DrawPlan extends FamilySettings {
  size: number;
  /** Whether the input has too many items to be drawn many times over. */
  isLarge: boolean;
  plannedCounts: Counts;
  scale: Scale;
  /** Counts that may be anything up to their planned value, so that two lengths are not always equal. */
  randomCounts: ReadonlySet<Field>;
  /** How many earlier attempts at this size met a dead end. */
  deadEnds: number;
}

export const plannedCount = ({ plannedCounts }: DrawPlan, { name }: Field): Int => required(plannedCounts[name], name);
