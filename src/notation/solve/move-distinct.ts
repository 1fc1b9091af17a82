// Changes how many different values an array or a string has.
import type { Int, Range } from '../exact.js';
import type { Condition, Loop, Reference } from '../field.js';
import { constant } from '../formula/arithmetic.js';
import { comparison, textComparison } from '../formula/conditions.js';
import { forEachPosition } from '../formula/loops.js';
import { itemOf, numberAt, textAt } from '../formula/references.js';
import { uniform } from '../generate/distributions.js';
import type { Pass } from './pass.js';

const compareWith = (element: Reference, sign: '==' | '!=', item: Int | string): Condition =>
  typeof item === 'string'
    ? textComparison(textAt(element), sign, { source: item, uses: [], evaluate: (): string => item })
    : comparison(numberAt(element), sign, constant(item));

/** The first values stay. A value too many becomes one of those, and for each one missing a repeated value changes. */
export const moveDistinct = (pass: Pass, loop: Loop, element: Reference, count: Int, target: Range): boolean => {
  const { draft, random } = pass;
  const inner = { ...pass, source: uniform(random), isInLoop: true };
  const seen = new Set<Int | string>();
  const kept: (Int | string)[] = [];
  let missing = Number(target.min) - Number(count);
  forEachPosition(loop, draft.values, () => {
    const item = itemOf(element, draft.values);
    if (!seen.has(item) && kept.length < Math.max(1, Number(target.max))) {
      seen.add(item);
      kept.push(item);
    } else if (!seen.has(item)) {
      pass.satisfy(inner, compareWith(element, '==', random.pick(kept)), true);
    } else if (missing > 0) {
      pass.satisfy(inner, compareWith(element, '!=', item), true);
      const changed = itemOf(element, draft.values);
      missing -= Number(!seen.has(changed));
      seen.add(changed);
    }
  });
  return missing <= 0;
};
