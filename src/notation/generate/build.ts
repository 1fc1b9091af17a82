// Finds an input that fits. After a rejection it moves the free fields, then scales the data, then changes the size.

import { unlessInvalid } from '../errors.js';
import type { Field } from '../field.js';
import { holds } from '../kinds/where.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { Draft } from './draft.js';
import type { Recipe, Scale } from './plan.js';
import { rescue } from './rescue.js';
import type { Sizer } from './sizer.js';

const scales = (...eighths: number[]): Scale[] => [
  ...eighths.map((part): Scale => ({ eighths: part, from: 'zero' })),
  { eighths: 2, from: 'top' },
];

/** An input with more numbers than this gets fewer tries. */
const HEAVY = 2000;
const LIGHT_SCALES = scales(8, 8, 7, 6, 5, 4, 3, 2, 1, 0);
const HEAVY_SCALES = scales(8, 5, 2, 0);
const LARGER_SIZES = 3;

/** Below full size, one count keeps to the size and each other one may fall short. */
const looseCounts = ({ roles, sizer }: Recipe, random: Random, size: number): Set<Field> => {
  const counts = size < sizer.full && roles.counts.size > 1 ? random.shuffle([...roles.counts]) : [];
  return new Set(counts.slice(1).filter(() => random.chance(0.5)));
};

const buildAt = (recipe: Recipe, random: Random, size: number): Values | undefined => {
  const { notation, roles, sizer, accepts } = recipe;
  const fits = (values: Values): boolean => notation.conditions.every((rule) => holds(rule, values)) && accepts(values);
  const isHeavy = sizer.weigh(size) > HEAVY;
  const ladder = isHeavy ? HEAVY_SCALES : LIGHT_SCALES;
  const targets = sizer.targets(size);
  for (let step = 0, deadEnds = 0; step < ladder.length; ) {
    const loose = looseCounts(recipe, random, size);
    const values: Values = {};
    const draft = new Draft(
      random,
      { ...recipe, size, isHeavy, targets, scale: ladder[step]!, loose, deadEnds },
      values,
    );
    const broken = unlessInvalid(() => {
      notation.body.draw(draft, values);
      return notation.conditions.filter((rule) => !holds(rule, values));
    });
    if (broken === undefined) {
      // A dead end says little about the scale, so the first two do not move it.
      step += Number(++deadEnds > 2);
      continue;
    }
    if (broken.length === 0 && accepts(values)) {
      return values;
    }
    const isTooLarge = broken.some(({ uses }) => uses.every((field) => roles.counts.has(field)));
    if (isTooLarge && isHeavy) {
      return undefined;
    }
    const saved = rescue({ random, free: draft.free, sides: broken.flatMap(({ sides }) => sides), fits }, values);
    if (saved !== undefined) {
      return saved;
    }
    step++;
  }
  return undefined;
};

/** The wanted size, then ever smaller ones. The smallest has nowhere to go but up. */
function* sizesFrom(sizer: Sizer, wanted: number): Generator<number> {
  const first = sizer.fit(Math.max(wanted, sizer.smallest));
  yield first;
  for (let size = first; size > sizer.smallest; ) {
    size = Math.max(sizer.smallest, Math.floor(sizer.weigh(size) > HEAVY ? size / 2 : (size * 2) / 3));
    yield sizer.fit(size);
  }
  for (let size = first + 1; first === sizer.smallest && size <= Math.min(sizer.full, first + LARGER_SIZES); size++) {
    yield sizer.fit(size);
  }
}

export const buildInput = (recipe: Recipe, random: Random, wanted: number): Values | undefined => {
  for (const size of sizesFrom(recipe.sizer, Math.floor(wanted))) {
    const values = buildAt(recipe, random, size);
    if (values !== undefined) {
      return values;
    }
  }
  return undefined;
};
