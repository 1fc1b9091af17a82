import type { Field } from '../field.js';
import type { Notation } from '../notation.js';
import type { Values } from '../values.js';
import type { Motif } from './motifs.js';
import type { Roles } from './roles.js';
import type { Shape } from './shapes.js';
import type { Sizer } from './sizer.js';

/** All that a family is made of. */
export interface Recipe {
  notation: Notation;
  roles: Roles;
  sizer: Sizer;
  shape: Shape;
  motif: Motif;
  accepts(values: Values): boolean;
}

/** The numbers keep this many eighths of their bits, counted from the value nearest zero or from the upper bound. */
export interface Scale {
  eighths: number;
  from: 'zero' | 'top';
}

/** A recipe, with the settings of one try. */
export interface Plan extends Recipe {
  size: number;
  isHeavy: boolean;
  targets: Values;
  scale: Scale;
  /** Counts that may fall anywhere up to their target, so that two lengths are not always equal. */
  loose: ReadonlySet<Field>;
  /** How many dead ends the whole input has met so far. */
  deadEnds: number;
}
