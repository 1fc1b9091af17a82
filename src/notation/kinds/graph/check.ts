// Checks the edges of an input against the rules of its tree or graph.
import { required } from '../../../support/required.js';
import { counted } from '../../../support/units.js';
import { type Edges, type GraphRules, isForest } from './rules.js';

export interface Violation {
  reason: string;
  /** The index of the first edge that breaks the rule, if one edge does. */
  edge?: number;
}

/** Edges whose vertices are numbered from 0 to `count` - 1. */
interface CompactEdges {
  from: Int32Array;
  to: Int32Array;
  count: number;
}

/** `itemAt` for one type of array, which the engine can compile to a plain load in these hot loops. */
const at = (array: Int32Array, index: number): number => required(array[index], 'a vertex or an edge');

/** Renumbers the vertices that have an edge, since the claimed number of vertices may be huge. */
const compact = (edges: Edges): CompactEdges => {
  const ids = new Map<number, number>();
  const idOf = (vertex: number): number => {
    let id = ids.get(vertex);
    if (id === undefined) {
      id = ids.size;
      ids.set(vertex, id);
    }
    return id;
  };
  return { from: new Int32Array(edges.from.map(idOf)), to: new Int32Array(edges.to.map(idOf)), count: ids.size };
};

/** Kahn's topological sort, over adjacency lists that are linked through `nextEdge`. */
const hasDirectedCycle = ({ from, to, count }: CompactEdges): boolean => {
  const inDegree = new Int32Array(count);
  const firstEdge = new Int32Array(count).fill(-1);
  const nextEdge = new Int32Array(to.length);
  for (let edge = 0; edge < to.length; edge++) {
    const source = at(from, edge);
    const target = at(to, edge);
    inDegree[target] = at(inDegree, target) + 1;
    nextEdge[edge] = at(firstEdge, source);
    firstEdge[source] = edge;
  }
  const sorted: number[] = [];
  for (let vertex = 0; vertex < count; vertex++) {
    if (inDegree[vertex] === 0) {
      sorted.push(vertex);
    }
  }
  for (const vertex of sorted) {
    for (let edge = at(firstEdge, vertex); edge >= 0; edge = at(nextEdge, edge)) {
      const target = at(to, edge);
      inDegree[target] = at(inDegree, target) - 1;
      if (inDegree[target] === 0) {
        sorted.push(target);
      }
    }
  }
  return sorted.length < count;
};

class DisjointSets {
  readonly #parents: Int32Array;

  constructor(count: number) {
    this.#parents = new Int32Array(count).map((_, vertex) => vertex);
  }

  /** Merges the sets of two vertices, and tells whether they were separate. */
  union(a: number, b: number): boolean {
    const rootA = this.#find(a);
    const rootB = this.#find(b);
    this.#parents[rootA] = rootB;
    return rootA !== rootB;
  }

  #find(start: number): number {
    const parents = this.#parents;
    let vertex = start;
    while (parents[vertex] !== vertex) {
      const grandparent = at(parents, at(parents, vertex));
      parents[vertex] = grandparent;
      vertex = grandparent;
    }
    return vertex;
  }
}

export const findViolation = (rules: GraphRules, vertexCount: number, edges: Edges): Violation | undefined => {
  const { from, to, count } = compact(edges);
  const badEdge = (edge: number, problem: string): Violation => ({
    edge,
    reason: `the edge ${edges.from[edge]} ${edges.to[edge]} ${problem}`,
  });
  const sets = new DisjointSets(count);
  const seen = new Set<number>();
  let components = vertexCount;
  for (let edge = 0; edge < from.length; edge++) {
    const a = at(from, edge);
    const b = at(to, edge);
    if (a === b && !rules.loops) {
      return badEdge(edge, 'is a loop');
    }
    if (!rules.multi) {
      seen.add(rules.directed || a < b ? a * count + b : b * count + a);
      const isRepeated = seen.size === edge;
      if (isRepeated) {
        return badEdge(edge, 'repeats an earlier one');
      }
    }
    if (sets.union(a, b)) {
      components--;
    } else if (isForest(rules)) {
      return badEdge(edge, 'closes a cycle');
    }
  }
  if (rules.connected && components > 1) {
    return { reason: `the graph must be connected, but is in ${counted(components, 'piece')}` };
  }
  if (rules.acyclic && rules.directed && hasDirectedCycle({ from, to, count })) {
    return { reason: 'the graph must be acyclic, but has a cycle' };
  }
  return undefined;
};
