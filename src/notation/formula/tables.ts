// Two aggregates that read a whole array at each position, and stay linear by keeping a table.
import { itemAt } from '../../support/required.js';
import { add, type Int } from '../exact.js';
import { type Expression, type Formula, fieldsUsedBy, type Loop, type Position } from '../field.js';
import type { Values } from '../values.js';
import { remembered } from './aggregates.js';
import { forEachPosition, usesOfLoop } from './loops.js';
import { slopeOf } from './tree.js';

type Item = Formula<Int | string>;

/** `count(a, x)`, where `element` is each element of `a` in the loop, and `wanted` is `x`. */
export const withTally = (count: Expression, loop: Loop, element: Item, wanted: Item): Expression => {
  const createTally = (values: Values): Map<Int | string, number> => {
    const counts = new Map<Int | string, number>();
    forEachPosition(loop, values, () => {
      const item = element.evaluate(values);
      counts.set(item, (counts.get(item) ?? 0) + 1);
    });
    return counts;
  };
  const tally = remembered({ uses: usesOfLoop(loop, element), evaluate: createTally });
  return {
    ...count,
    tableUses: tally.uses,
    evaluate: (values: Values): Int => tally.evaluate(values).get(wanted.evaluate(values)) ?? 0,
  };
};

/** `sum(j in 1..i: a[j])`, or the same with `count`, where `i` is one of `outer`. Any other term stays as it is. */
export const withPrefixSums = (term: Expression, outer: readonly Position[]): Expression => {
  const { form } = term;
  const moving = outer.findLast((position) => term.uses.includes(position));
  if ((form?.kind !== 'sum' && form?.kind !== 'count') || form.loop.length > 1 || moving === undefined) {
    return term;
  }
  const { position, ends } = itemAt(form.loop, 0);
  const uses = ends && fieldsUsedBy([ends[0], form.body]).filter((field) => field !== position);
  if (ends === undefined || uses === undefined || uses.includes(moving) || slopeOf(ends[1], moving) !== 1) {
    return term;
  }
  const table = remembered<Formula<Int[]>>({ uses, evaluate: () => [0] });
  const evaluate = (values: Values): Int => {
    const first = Number(ends[0].evaluate(values));
    const steps = Math.max(0, Number(ends[1].evaluate(values)) - first + 1);
    const sums = table.evaluate(values);
    // The last term is always read again, since a repair may have changed it.
    sums.length = Math.min(sums.length, Math.max(1, steps));
    while (sums.length <= steps) {
      position.current = first + sums.length - 1;
      const item = form.body.evaluate(values);
      sums.push(add(itemAt(sums, sums.length - 1), typeof item === 'boolean' ? Number(item) : item));
    }
    const sum = itemAt(sums, steps);
    sums.length = Math.max(1, steps);
    return sum;
  };
  return { ...term, tableUses: uses, evaluate };
};
