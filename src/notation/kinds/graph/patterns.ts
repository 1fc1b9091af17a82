// The special trees and graphs among the derived tests: paths, stars, cliques and so on. Vertices count from 0.
import { SHORTEST_PATH_KILLERS } from '../../generate/killers/shortest-paths.js';
import type { Notation } from '../../notation.js';
import type { Random } from '../../random.js';
import { type GraphRules, isForest } from './rules.js';

export type Edge = [number, number];

/** The earlier vertex to join `child` to, among `size` vertices. */
type ChooseParent = (child: number, size: number, random: Random) => number;

/** Proposal number `turn`, from 0, for a graph that is to have `edgeCount` edges. */
type ChooseEdge = (size: number, random: Random, progress: { turn: number; edgeCount: number }) => Edge;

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

const star: ChooseParent = () => 0;

const binaryTree: ChooseParent = (child) => (child - 1) >> 1;

const sideOf = (size: number): number => Math.ceil(Math.sqrt(size));

const treePattern = (parent: ChooseParent): GraphPattern => ({
  parent,
  maxVertices: (edges) => edges + 1,
  edgeCount: (size) => size - 1,
});

const inOrder = (pattern: GraphPattern): GraphPattern => ({ ...pattern, keepsOrder: true });

/** These also serve for graphs that need not be trees. */
const BASIC_TREES = Object.entries({
  path: inOrder(treePattern(path)),
  'shuffled-path': treePattern(path),
  star: inOrder(treePattern(star)),
  'shuffled-broom': treePattern((child, size) => Math.min(child - 1, size >> 1)),
  'shuffled-binary-tree': treePattern(binaryTree),
  'random-tree': inOrder(treePattern((child, _size, random) => random.int(0, child - 1))),
});

const OTHER_TREES = Object.entries({
  'shuffled-star': treePattern(star),
  'binary-tree': inOrder(treePattern(binaryTree)),
  'shuffled-caterpillar': treePattern((child) => (child % 2 === 1 ? child - 1 : child - 2)),
  'deep-tree': treePattern((child, _size, random) => random.int(Math.max(0, child - 4), child - 1)),
  spider: treePattern((child, size) => Math.max(0, child - sideOf(size))),
  'star-of-stars': treePattern((child, size) => Math.floor((child - 1) / sideOf(size))),
});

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

/** A square grid, row by row. */
const lattice: GraphPattern = {
  parent: (child, size) => child - (child < sideOf(size) ? 1 : sideOf(size)),
  extraEdge: (size, _random, { turn }) => {
    const vertex = sideOf(size) + turn + Math.floor(turn / Math.max(1, sideOf(size) - 1));
    return [vertex, vertex + 1];
  },
  maxVertices: (edges) => Math.ceil(edges / 2) + 1,
  edgeCount: (size) => 2 * size - sideOf(size) - Math.ceil(size / sideOf(Math.max(1, size))),
};

/** Cycles of four in a row: many cut vertices, and exponentially many shortest paths. */
const diamonds: GraphPattern = {
  parent: (child) => child - (child % 3 === 1 ? 1 : 2),
  extraEdge: (_size, _random, { turn }) => [3 * turn + 2, 3 * turn + 3],
  maxVertices: (edges) => Math.floor(0.75 * edges) + 1,
  edgeCount: (size) => Math.floor((4 * (size - 1)) / 3),
};

/** Edges join vertices that are near on a path. A random graph with as many edges has only short distances. */
const thickPath: GraphPattern = {
  parent: path,
  extraEdge: (size, random, { edgeCount }) => {
    const gap = random.int(1, Math.min(size - 1, Math.ceil((1.5 * edgeCount) / size) + 1) || 1);
    const vertex = random.int(0, Math.max(0, size - 1 - gap));
    return [vertex, vertex + gap];
  },
};

/** The edges of one clique after another. The cliques are just large enough to hold all the edges. */
const edgeOfCliques: ChooseEdge = (size, _random, { turn, edgeCount }) => {
  const members = Math.min(size, Math.ceil((2 * edgeCount) / size) + 2);
  const pairs = Math.max(1, (members * (members - 1)) / 2);
  const first = members * Math.floor(turn / pairs);
  const later = largestClique(turn % pairs);
  return [first + (turn % pairs) - (later * (later - 1)) / 2, first + later];
};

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
  lattice,
  diamonds,
  'thick-path': thickPath,
  'linked-cliques': { parent: path, extraEdge: edgeOfCliques },
});

const DISCONNECTED_PATTERNS = Object.entries<GraphPattern>({
  disconnected: { extraEdge: edgeByParity(0), edgeCount: (size) => Math.floor((size * (size - 2)) / 6) },
  'many-cliques': { extraEdge: edgeOfCliques },
});

const PATTERNS = new Map<string, GraphPattern>([
  ...BASIC_TREES,
  ...OTHER_TREES,
  ...GRAPH_PATTERNS,
  ...DISCONNECTED_PATTERNS,
  ...SHORTEST_PATH_KILLERS,
]);

/** A family that is about something else gets the empty pattern: a random graph. */
export const graphPattern = (family: string): GraphPattern => PATTERNS.get(family) ?? {};

const patternsWithin = (rules: GraphRules): [string, GraphPattern][] =>
  isForest(rules)
    ? [...BASIC_TREES, ...OTHER_TREES]
    : [...BASIC_TREES, ...GRAPH_PATTERNS, ...(rules.connected ? [] : DISCONNECTED_PATTERNS)];

export const graphPatternsFor = ({ graphs }: Notation): string[] => [
  ...new Set(graphs.flatMap(({ rules }) => patternsWithin(rules)).map(([name]) => name)),
];
