import { unlessInvalid } from './errors.js';
import type { Family } from './family.js';
import { isInteger } from './field.js';
import { aim, aimable, nearBound, uneven, varied } from './generate/aim.js';
import { buildInput } from './generate/build.js';
import { moveToEdge } from './generate/edge.js';
import { type Motif, motifsOf } from './generate/motifs.js';
import { behind, type Roles, rolesOf } from './generate/roles.js';
import * as shapes from './generate/shapes.js';
import { Sizer } from './generate/sizer.js';
import { holds } from './kinds/where.js';
import type { Notation } from './notation.js';
import type { Random } from './random.js';
import { reach } from './syntax/operators.js';
import type { Values } from './values.js';

type Tier = 'smallest' | 'tiny' | 'small' | 'middle' | 'full';

interface Derived {
  name: string;
  shape: shapes.Shape;
  tiers: Tier[];
  /** How many tests it gives when the input is only a few single numbers. */
  alone: number;
}

const DERIVED: readonly Derived[] = [
  { name: 'all-minimum', shape: shapes.minimum, tiers: ['smallest', 'full'], alone: 1 },
  { name: 'all-maximum', shape: shapes.maximum, tiers: ['smallest', 'full'], alone: 1 },
  { name: 'random', shape: shapes.uniform, tiers: ['tiny', 'small', 'middle', 'full'], alone: 3 },
  { name: 'small-values', shape: shapes.smallValues, tiers: ['tiny', 'small', 'middle'], alone: 2 },
  { name: 'all-equal', shape: shapes.equal, tiers: ['small', 'full'], alone: 0 },
  { name: 'sorted', shape: shapes.ascending, tiers: ['small', 'full'], alone: 0 },
  { name: 'reversed', shape: shapes.descending, tiers: ['small', 'full'], alone: 0 },
  { name: 'few-distinct', shape: shapes.fewDistinct, tiers: ['small', 'full'], alone: 0 },
  { name: 'extremes', shape: shapes.extremes, tiers: ['small', 'full'], alone: 2 },
  { name: 'mixed-magnitudes', shape: shapes.magnitudes, tiers: ['small', 'middle', 'full'], alone: 3 },
  { name: 'one-outlier', shape: shapes.outlier, tiers: ['small', 'middle'], alone: 0 },
];

const OVERFLOW: Derived = { name: 'overflow', shape: shapes.overflowing, tiers: ['small', 'full'], alone: 3 };

const AIMED: readonly (readonly [string, shapes.Shape, Tier])[] = [
  ['on-target-extremes', shapes.extremes, 'small'],
  ['on-target-mixed', varied, 'middle'],
  ['on-target-near-bound', nearBound, 'full'],
  ['on-target-random', shapes.uniform, 'full'],
];

/** Each such input takes dozens of answers, so they stay short. */
const MAX_EDGED = 64;

const EDGED: readonly (readonly [string, shapes.Shape, number])[] = [
  ['on-edge-random', shapes.uniform, 8],
  ['on-edge-uneven', uneven, MAX_EDGED],
];

/** How many counts get a test in which they alone are large. */
const MAX_LOPSIDED = 3;

/** How many tests the shapes of strings, permutations and graphs may share. Each gets at least one. */
const MOTIF_TESTS = 20;

/** The size of each case among many. */
const SMALL_CASE = 12;

/** A plain integer problem needs values past 32 bits to get the family. Any other needs only their square roots. */
const canOverflow = ({ body }: Notation, { counts }: Roles, isPlain: boolean): boolean =>
  body.fields.some(
    (field) => isInteger(field) && !counts.has(field) && reach(field.range) >= (isPlain ? 2 ** 31 : 1e6),
  );

const sizesOf = ({ smallest, full }: Sizer, tiers: readonly Tier[]): number[] => {
  const sizes = { smallest, tiny: 3, small: Math.min(7, full - 1), middle: Math.min(1000, full >> 1), full };
  const within = tiers.map((tier) => Math.max(smallest, tier === 'full' ? full : Math.min(sizes[tier], full - 1)));
  return [...new Set(within)].sort((a, b) => a - b);
};

export interface DerivedFamily extends Family {
  /** Its `build` calls `solve`. */
  solves?: true;
}

/** Random and edge-case tests that follow from the notation alone. `accepts` is the problem's own validator. With `solve`, a quick reference, some tests lie where the answer changes. */
export const derivedFamilies = (
  notation: Notation,
  accepts: (values: Values) => boolean = (): boolean => true,
  solve?: (values: Values) => string,
): DerivedFamily[] => {
  const roles = rolesOf(notation);
  const family = (name: string, shape: shapes.Shape, sizer: Sizer, sizes: number[], motif: Motif = {}): Family => {
    const recipe = { notation, roles, sizer, shape, motif, accepts };
    return {
      name,
      sizes,
      build: (random: Random, size: number): Values | undefined => buildInput(recipe, random, size),
    };
  };
  const even = new Sizer(notation, roles, new Set([...roles.counts].filter((count) => !roles.cases.has(count))));
  const motifs = motifsOf(notation);
  const isCrowded = motifs.length > MOTIF_TESTS - 2;
  const derived = [...DERIVED, ...(canOverflow(notation, roles, motifs.length === 0) ? [OVERFLOW] : [])];
  const hasLengths = notation.body.lengths.length > 0;
  const shaped = derived.map(({ name, shape, tiers, alone }) =>
    family(
      name,
      shape,
      even,
      hasLengths
        ? sizesOf(even, isCrowded && name !== 'random' ? tiers.slice(-1) : tiers)
        : Array.from({ length: alone }, () => 1),
    ),
  );
  const leads = roles.counts.size > 1 ? [...roles.counts].slice(0, MAX_LOPSIDED) : [];
  const lopsided = leads.map((lead, index) => {
    const sizer = new Sizer(notation, roles, behind([lead], 'high').add(lead));
    // A count inside a repeat follows the shape, and only this one takes it to its bound.
    const shape = roles.headers.has(lead) ? shapes.uniform : shapes.maximum;
    return family(`lopsided-${index + 1}`, shape, sizer, [sizer.full]);
  });
  const tiers: Tier[] = 2 * motifs.length <= MOTIF_TESTS ? ['small', 'full'] : ['full'];
  const structured = motifs.map(([name, motif]) => family(name, shapes.uniform, even, sizesOf(even, tiers), motif));
  const many = roles.cases.size > 0 ? [new Sizer(notation, roles, roles.cases, SMALL_CASE)] : [];
  const cases = many.map((sizer) => family('many-cases', shapes.uniform, sizer, [sizer.full]));
  const targets = aimable(notation.body.fields, roles);
  const fits = (values: Values): boolean => notation.conditions.every((rule) => holds(rule, values)) && accepts(values);
  const aimed = (targets.length === 0 ? [] : AIMED).map(([name, shape, tier]): Family => {
    const plain = family(name, shape, even, sizesOf(even, [tier]));
    const build: Family['build'] = (random, size) => {
      const values = plain.build(random, size);
      const moved = values && unlessInvalid(() => aim(random, targets, values));
      return moved && fits(moved) ? moved : values;
    };
    return { ...plain, build };
  });
  const edged = (targets.length === 0 || solve === undefined ? [] : EDGED).map(([name, shape, size]): DerivedFamily => {
    const plain = family(name, shape, even, [Math.max(even.smallest, Math.min(size, even.full))]);
    const build: Family['build'] = (random, wanted) => {
      const values = plain.build(random, Math.min(wanted, MAX_EDGED));
      return (
        values && moveToEdge(random, random.pick(targets), values, (moved) => (fits(moved) ? solve!(moved) : undefined))
      );
    };
    return { ...plain, build, solves: true };
  });
  return [...shaped, ...aimed, ...edged, ...structured, ...cases, ...lopsided].filter(({ sizes }) => sizes.length > 0);
};
