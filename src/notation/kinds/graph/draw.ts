// Draws a graph: a spanning tree if the rules or the pattern ask for one, then the pattern's edges, then random ones.
import { itemAt } from '../../../support/required.js';
import { DEAD_END } from '../../errors.js';
import { applyOrder } from '../../generate/ordering.js';
import type { Random } from '../../random.js';
import type { Edge, GraphPattern } from './patterns.js';
import { type Edges, type GraphRules, hasEnoughEdges, hasRoomForEdges, isForest, maxDistinctEdges } from './rules.js';

/** After this many rejected edges in a row, a pattern is taken to have no more. */
const MAX_MISSES = 40;

interface GraphRequest {
  rules: GraphRules;
  vertexCount: number;
  edgeCount: number;
}

const allEdges = ({ directed, acyclic }: GraphRules, size: number): Edge[] => {
  const edges: Edge[] = [];
  for (let a = 0; a < size; a++) {
    for (let b = directed && !acyclic ? 0 : a; b < size; b++) {
      edges.push([a, b]);
    }
  }
  return edges;
};

/** Edges among the vertices from 0 to `size` - 1. In a directed acyclic graph, each leads to a higher vertex. */
const chooseEdges = (
  random: Random,
  pattern: GraphPattern,
  { rules, edgeCount }: GraphRequest,
  size: number,
): Edge[] => {
  const edges: Edge[] = [];
  const seen = new Set<number>();
  const tryAdd = (edge: Edge): boolean => {
    const [a, b] = (rules.directed && !rules.acyclic) || edge[0] < edge[1] ? edge : [edge[1], edge[0]];
    if (edges.length >= edgeCount || a >= size || b >= size || (a === b && !rules.loops)) {
      return false;
    }
    if (!rules.multi) {
      seen.add(a * size + b);
      const isRepeated = seen.size === edges.length;
      if (isRepeated) {
        return false;
      }
    }
    edges.push([a, b]);
    return true;
  };
  if (pattern.parent !== undefined || rules.connected || isForest(rules)) {
    for (let child = 1; child < size; child++) {
      tryAdd([pattern.parent?.(child, size, random) ?? random.int(0, child - 1), child]);
    }
  }
  let misses = 0;
  while (pattern.extraEdge !== undefined && misses < MAX_MISSES && edges.length < edgeCount) {
    misses = tryAdd(pattern.extraEdge(size, random)) ? 0 : misses + 1;
  }
  // Near a complete graph, guessing would mostly hit edges that are taken.
  if (edges.length < edgeCount && !rules.multi && maxDistinctEdges(rules, size) < 1.5 * edgeCount) {
    random.shuffle(allEdges(rules, size)).forEach(tryAdd);
  }
  while (edges.length < edgeCount) {
    tryAdd([random.int(0, size - 1), random.int(0, size - 1)]);
  }
  return edges;
};

/** `count` different vertices from 1 to `vertexCount`, in random order. */
const chooseLabels = (random: Random, count: number, vertexCount: number): number[] => {
  if (count === vertexCount) {
    return random.shuffle(Array.from({ length: count }, (_, index) => index + 1));
  }
  const labels = applyOrder(random, random.ints(count, 1, vertexCount), vertexCount, { distinct: true, sorted: true });
  return random.shuffle(labels as number[]);
};

export const drawEdges = (random: Random, pattern: GraphPattern, request: GraphRequest): Edges => {
  const { rules, vertexCount, edgeCount } = request;
  if (!hasEnoughEdges(rules, vertexCount, edgeCount) || !hasRoomForEdges(rules, vertexCount, edgeCount)) {
    throw DEAD_END;
  }
  // The edges cannot touch more vertices than this, however many there are.
  const size = Math.min(vertexCount, 2 * edgeCount + 1);
  const edges = chooseEdges(random, pattern, request, size);
  if (pattern.keepsOrder) {
    return { from: edges.map(([a]) => a + 1), to: edges.map(([, b]) => b + 1) };
  }
  const labels = chooseLabels(random, size, vertexCount);
  const shuffled: Edges = { from: [], to: [] };
  for (const [a, b] of random.shuffle(edges)) {
    const keepsDirection = rules.directed || random.chance(0.5);
    shuffled.from.push(itemAt(labels, keepsDirection ? a : b));
    shuffled.to.push(itemAt(labels, keepsDirection ? b : a));
  }
  return shuffled;
};
