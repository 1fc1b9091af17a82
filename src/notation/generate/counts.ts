// Chooses the value of a count, such as an array's length, that occurs once in the input or once in each test case.
import { clamp, type Int, type Range } from '../exact.js';
import type { Expression, Field } from '../field.js';
import { graphPattern } from '../kinds/graph/patterns.js';
import type { Random } from '../random.js';
import { arrayLengthsOf } from '../syntax/parse-state.js';
import type { Values } from '../values.js';
import { between } from './distributions.js';
import { type DrawPlan, plannedCount } from './draw-plan.js';

/** The most test cases in a small input, unless the family is about their number. */
const FEW_CASES = 3;

/** A single number that is about to be drawn. */
export interface FieldToDraw {
  field: Field;
  range: Range;
  /** The fields drawn so far. */
  values: Values;
  /** Lowers any field's upper bound to one round's share of the limit on its sum. */
  capBySumLimit(field: Field, high: Int): Int;
}

/** The field, if the expression is nothing but its name. */
const soleField = ({ uses: [field], source }: Expression): Field | undefined =>
  source === field?.name ? field : undefined;

/** The fields `n` and `m` of the first `graph(n, m)` that `field` is one of. */
const graphFieldsWith = ({ notation }: DrawPlan, field: Field): { vertices: Field; edges: Field } | undefined => {
  const graph = notation.graphs.find(
    ({ isTree, vertexCount, edgeCount }) =>
      !isTree && (soleField(vertexCount) === field || soleField(edgeCount) === field),
  );
  const vertices = graph && soleField(graph.vertexCount);
  const edges = graph && soleField(graph.edgeCount);
  return vertices && edges && { vertices, edges };
};

/** Adjusts `usual` to the family's graph pattern, if the count is a graph's number of vertices or of edges. */
const adjustForGraph = (random: Random, plan: DrawPlan, count: FieldToDraw, usual: Int, isRandom: boolean): Int => {
  const { usage, planner, size, isLarge } = plan;
  const { field, values, capBySumLimit } = count;
  const graph = graphFieldsWith(plan, field);
  if (graph === undefined) {
    return usual;
  }
  const { vertices, edges } = graph;
  const pattern = graphPattern(plan.name);
  // A small graph gets more edges than its size, or it could never be dense.
  const isSmall = !isLarge && size < planner.full && planner.grows(edges);
  const plannedEdges = isSmall ? 2 * size : plannedCount(plan, edges);
  const maxEdges = Number(capBySumLimit(edges, clamp(plannedEdges, 0, edges.range.max)));
  if (field === vertices) {
    // Few vertices leave room for hardly any edges, so they are below their plan only half as often as other counts.
    const wanted = Number(isRandom || random.chance(0.5) ? usual : plannedCount(plan, field));
    return Math.min(wanted, pattern.maxVertices?.(maxEdges) ?? wanted);
  }
  if (pattern.edgeCount !== undefined && usage.isDrawnAfter(edges, vertices)) {
    return Math.min(maxEdges, pattern.edgeCount(Number(values[vertices.name]), random));
  }
  return isSmall ? random.int(0, Math.max(0, maxEdges)) : usual;
};

/** Whether the count is that of rounds which share a limit on their lengths, as `q` in `q times: k:1..n a[k]:1..n`. */
const dividesSumLimit = ({ notation, usage, planner }: DrawPlan, count: Field): boolean =>
  !usage.usedInBounds.has(count) &&
  [...usage.sumLimits.keys()].some(
    (field) =>
      planner.grows(field) &&
      !usage.caseScalars.has(field) &&
      arrayLengthsOf(notation.names, field).at(-1)?.uses.includes(count),
  );

/** With `isRandom`, the count may be anything up to its planned value, as in every test case but the last. */
export const chooseCount = (random: Random, plan: DrawPlan, count: FieldToDraw, isRandom: boolean): Int => {
  const { usage, planner, size, randomCounts, isLarge } = plan;
  const { field } = count;
  const { min, max } = count.range;
  if (usage.caseCounts.has(field) && !planner.grows(field) && !isLarge && size < planner.full) {
    return between(random, min, clamp(Math.min(size, FEW_CASES), min, max));
  }
  const planned = clamp(plannedCount(plan, field), min, max);
  // The most rounds leave each of them next to no length.
  if (isLarge && dividesSumLimit(plan, field) && random.chance(0.5)) {
    return random.magnitude(Number(min), Number(planned));
  }
  const usual = isRandom || randomCounts.has(field) ? between(random, min, planned) : planned;
  return clamp(adjustForGraph(random, plan, count, usual, isRandom), min, max);
};
