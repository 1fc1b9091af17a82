// Chooses a count that stands once in the input, or once in each test case.

import { clamp, type Int, type Range } from '../exact.js';
import type { Expression, Field } from '../field.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import type { Plan } from './plan.js';
import { between } from './shapes.js';

const FEW_CASES = 3;

interface Count {
  field: Field;
  range: Range;
  values: Values;
  /** Whether it may fall short of its target, as in every case but the last. */
  isVaried: boolean;
  capOf(field: Field, high: Int): Int;
}

const isJust = ({ uses, source }: Expression, field: Field): boolean => uses[0] === field && source === field.name;

/** What the family wants of a graph's numbers of vertices and edges. Undefined for any other count. */
const graphCount = (random: Random, plan: Plan, count: Count, usual: Int): Int | undefined => {
  const { notation, roles, motif, sizer, size, targets, isHeavy } = plan;
  const { field, values, capOf } = count;
  const graph = notation.graphs.find((one) => !one.isTree && (isJust(one.vertices, field) || isJust(one.count, field)));
  const [vertices, edges] = [graph?.vertices.uses[0], graph?.count.uses[0]];
  if (!vertices || !edges || !isJust(graph!.vertices, vertices) || !isJust(graph!.count, edges)) {
    return undefined;
  }
  // A small graph gets more edges than its size, or it could never be dense.
  const isSmall = !isHeavy && size < sizer.full && sizer.grows(edges);
  const most = Number(capOf(edges, clamp(isSmall ? 2 * size : (targets[edges.name] as Int), 0, edges.range.max)));
  if (field === vertices) {
    // Few vertices leave room for hardly any edges, so they fall short only half as often as other counts.
    const wanted = Number(count.isVaried || random.chance(0.5) ? usual : targets[field.name]);
    return Math.min(wanted, motif.vertices?.(most) ?? wanted);
  }
  if (motif.edges !== undefined && roles.ranks.get(vertices)! < roles.ranks.get(edges)!) {
    return Math.min(most, motif.edges(Number(values[vertices.name]), random));
  }
  return isSmall ? random.int(0, Math.max(0, most)) : undefined;
};

export const chooseCount = (random: Random, plan: Plan, count: Count): Int => {
  const { roles, sizer, size, targets, loose, isHeavy } = plan;
  const { field, isVaried } = count;
  const { min, max } = count.range;
  if (roles.cases.has(field) && !sizer.grows(field) && !isHeavy && size < sizer.full) {
    return between(random, min, clamp(Math.min(size, FEW_CASES), min, max));
  }
  const target = clamp(targets[field.name] as Int, min, max);
  const usual = isVaried || loose.has(field) ? between(random, min, target) : target;
  return clamp(graphCount(random, plan, count, usual) ?? usual, min, max);
};
