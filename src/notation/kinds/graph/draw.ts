// Draws a graph: a spanning tree if the rules or the pattern ask for one, then the pattern's edges, then random ones.
import { itemAt } from '../../../support/required.js';
import { DEAD_END } from '../../errors.js';
import { applyOrder } from '../../generate/ordering.js';
import { evaluateLength } from '../../length.js';
import type { Sampler } from '../../notation.js';
import type { Random } from '../../random.js';
import type { Values } from '../../values.js';
import { type Edge, type GraphPattern, graphPattern } from './patterns.js';
import {
  type Edges,
  type GraphHeader,
  type GraphRules,
  hasDirections,
  hasEnoughEdges,
  hasRoomForEdges,
  isForest,
  maxDistinctEdges,
} from './rules.js';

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
  for (let turn = 0; pattern.extraEdge !== undefined && misses < MAX_MISSES && edges.length < edgeCount; turn++) {
    misses = tryAdd(pattern.extraEdge(size, random, { turn, edgeCount })) ? 0 : misses + 1;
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
  const labels =
    count === vertexCount
      ? Array.from({ length: count }, (_, index) => index + 1)
      : (applyOrder(random, random.ints(count, 1, vertexCount), vertexCount, {
          distinct: true,
          sorted: true,
        }) as number[]);
  // Many problems start at vertex 1 and end at vertex n, which should then be a pattern's two ends.
  return count > 2 && random.chance(0.5)
    ? [1, ...random.shuffle(labels.slice(1, -1)), vertexCount]
    : random.shuffle(labels);
};

/** The same labels, given out so that each edge still leads to a higher one. */
const inTopologicalOrder = (random: Random, labels: readonly number[], edges: readonly Edge[]): number[] => {
  const times = labels.map(() => random.fraction());
  for (const [a, b] of edges.toSorted((one, other) => one[1] - other[1])) {
    times[b] = Math.max(itemAt(times, b), itemAt(times, a) + 1 + random.fraction());
  }
  const vertices = [...labels.keys()].sort((a, b) => itemAt(times, a) - itemAt(times, b));
  const ordered = [...labels];
  for (const [rank, label] of labels.toSorted((a, b) => a - b).entries()) {
    ordered[itemAt(vertices, rank)] = label;
  }
  return ordered;
};

/** Vertices count from 1. */
const labelEdges = (random: Random, { rules, vertexCount }: GraphRequest, edges: Edge[], size: number): Edges => {
  const anyLabels = chooseLabels(random, size, vertexCount);
  const labels = rules.increasing && hasDirections(rules) ? inTopologicalOrder(random, anyLabels, edges) : anyLabels;
  // In a pattern's own direction, each vertex of a tree has one edge in. Turned round, it has one edge out.
  const isTurned = rules.directed && !rules.rooted && !rules.increasing && random.chance(0.3);
  const shuffled: Edges = { from: [], to: [] };
  for (const [a, b] of random.shuffle(edges)) {
    const from = itemAt(labels, a);
    const to = itemAt(labels, b);
    const keepsDirection = !isTurned && (hasDirections(rules) || (rules.increasing ? from < to : random.chance(0.5)));
    shuffled.from.push(keepsDirection ? from : to);
    shuffled.to.push(keepsDirection ? to : from);
  }
  return shuffled;
};

/** A rooted tree whose root has changed places with the vertex `root`. */
export const withRoot = ({ from, to }: Edges, root: number): Edges => {
  const children = new Set(to);
  const oldRoot = from.find((vertex) => !children.has(vertex)) ?? root;
  const swap = (vertex: number): number => (vertex === root || vertex === oldRoot ? root + oldRoot - vertex : vertex);
  return { from: from.map(swap), to: to.map(swap) };
};

export const drawEdges = (sampler: Sampler, graph: GraphHeader, values: Values, edgeCount: number): Edges => {
  const { random } = sampler;
  const { rules, firstVertex } = graph;
  const vertexCount = evaluateLength(graph.vertexCount, values);
  const root = graph.root && Number(graph.root.evaluate(values));
  const isRootAllowed =
    root === undefined || (root >= firstVertex && root < firstVertex + (rules.increasing ? 1 : vertexCount));
  if (
    !hasEnoughEdges(rules, vertexCount, edgeCount) ||
    !hasRoomForEdges(rules, vertexCount, edgeCount) ||
    !isRootAllowed
  ) {
    throw DEAD_END;
  }
  sampler.reserve(2 * edgeCount);
  const pattern = graphPattern(sampler.family);
  const request = { rules, vertexCount, edgeCount };
  // The edges cannot touch more vertices than this, however many there are.
  const size = Math.min(vertexCount, 2 * edgeCount + 1);
  const edges = chooseEdges(random, pattern, request, size);
  const { from, to } = pattern.keepsOrder
    ? { from: edges.map(([a]) => a + 1), to: edges.map(([, b]) => b + 1) }
    : labelEdges(random, request, edges, size);
  const renumber = (vertex: number): number => vertex - 1 + firstVertex;
  const numbered = { from: from.map(renumber), to: to.map(renumber) };
  return root === undefined ? numbered : withRoot(numbered, root);
};
