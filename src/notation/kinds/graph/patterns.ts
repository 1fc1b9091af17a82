// The special trees and graphs among the derived tests: paths, stars, cliques and so on. Vertices count from 0.
import { SHORTEST_PATH_KILLERS } from '../../generate/killers/shortest-paths.js';
import type { Notation } from '../../notation.js';
import type { Random } from '../../random.js';
import { isForest } from './rules.js';

export type Edge = [number, number];

/** The earlier vertex to join `child` to, among `size` vertices. */
type ChooseParent = (child: number, size: number, random: Random) => number;

type ChooseEdge = (size: number, random: Random) => Edge;

/** Whatever a pattern leaves out is drawn at random. */
export interface GraphPattern {
  /** Makes the spanning tree. */
  parent?: ChooseParent;
  /** Proposes an edge to add after the spanning tree. */
  extraEdge?: ChooseEdge;
  /** The most vertices that suit this many edges. */
  maxVertices?(edges: number): number;
  /** The number of edges that suits this many vertices. */
  edgeCount?(vertices: number, random: Random): number;
  /** Whether labels and edges stay in the order in which they were made, instead of being shuffled. */
  keepsOrder?: boolean;
}

const path: ChooseParent = (child) => child - 1;

const TREES: Record<string, ChooseParent> = {
  path,
  star: () => 0,
  caterpillar: (child) => (child % 2 === 1 ? child - 1 : child - 2),
  'binary-tree': (child) => (child - 1) >> 1,
  broom: (child, size) => Math.min(child - 1, size >> 1),
  'random-tree': (child, _size, random) => random.int(0, child - 1),
};

const treePattern = (parent: ChooseParent): GraphPattern => ({
  parent,
  maxVertices: (edges) => edges + 1,
  edgeCount: (size) => size - 1,
});

const TREE_PATTERNS: [string, GraphPattern][] = [
  ...Object.entries(TREES).flatMap(([name, parent]): [string, GraphPattern][] => [
    [name, { ...treePattern(parent), keepsOrder: true }],
    [`shuffled-${name}`, treePattern(parent)],
  ]),
  ['deep-tree', treePattern((child, _size, random) => random.int(Math.max(0, child - 4), child - 1))],
  ['spider', treePattern((child, size) => Math.max(0, child - Math.ceil(Math.sqrt(size))))],
];

/** A random vertex up to `last` with the same parity as `other`. */
const withParityOf = (random: Random, other: number, last: number): number =>
  2 * random.int(0, Math.max(0, last - (other % 2)) >> 1) + (other % 2);

/** Edges whose ends have the same parity if `difference` is 0, and opposite parities if it is 1. */
const edgeByParity =
  (difference: 0 | 1): ChooseEdge =>
  (size, random) => {
    const vertex = random.int(0, size - 1);
    return [vertex, withParityOf(random, vertex + difference, size - 1)];
  };

const largestClique = (edges: number): number => Math.floor((1 + Math.sqrt(1 + 8 * edges)) / 2);

const GRAPH_PATTERNS = Object.entries<GraphPattern>({
  cycle: { parent: path, extraEdge: (size) => [size - 1, 0], maxVertices: (edges) => edges, edgeCount: (size) => size },
  clique: { maxVertices: largestClique, edgeCount: (size) => size * size },
  sparse: { edgeCount: (size, random) => random.int(size >> 1, size + 1) },
  dense: {
    maxVertices: (edges) => Math.ceil(1.2 * largestClique(edges)),
    edgeCount: (size) => Math.ceil(0.4 * size * (size - 1)),
  },
  bipartite: {
    parent: (child, _size, random) => withParityOf(random, child + 1, child - 1),
    extraEdge: edgeByParity(1),
    edgeCount: (size) => Math.max(size - 1, Math.floor((size * size) / 6)),
  },
});

const DISCONNECTED: GraphPattern = {
  extraEdge: edgeByParity(0),
  edgeCount: (size) => Math.floor((size * (size - 2)) / 6),
};

const PATTERNS = new Map<string, GraphPattern>([
  ...TREE_PATTERNS,
  ...GRAPH_PATTERNS,
  ['disconnected', DISCONNECTED],
  ...SHORTEST_PATH_KILLERS,
]);

/** A family that is about something else gets the empty pattern: a random graph. */
export const graphPattern = (family: string): GraphPattern => PATTERNS.get(family) ?? {};

export const graphPatternsFor = ({ graphs }: Notation): string[] => {
  const nonForests = graphs.filter(({ rules }) => !isForest(rules));
  const names = graphs.length > 0 ? TREE_PATTERNS.map(([name]) => name) : [];
  if (nonForests.length > 0) {
    names.push(...GRAPH_PATTERNS.map(([name]) => name));
  }
  if (nonForests.some(({ rules }) => !rules.connected)) {
    names.push('disconnected');
  }
  return names;
};
