// Checks the edges of an input against the rules of its tree or graph.
import { itemAt, required } from '../../../support/required.js';
import { counted } from '../../../support/units.js';
import { evaluateLength } from '../../length.js';
import type { Values } from '../../values.js';
import type { Violation } from '../rows.js';
import { type Edges, type GraphHeader, type GraphRules, isForest } from './rules.js';

/** Edges whose vertices are numbered from 0 to `count` - 1. */
interface CompactEdges {
  from: Int32Array;
  to: Int32Array;
  count: number;
}

/** `itemAt` for one type of array, which the engine can compile to a plain load in these hot loops. */
const at = (array: Int32Array, index: number): number => required(array[index], 'a vertex or an edge');

const MAX_VERTICES_PER_EDGE = 16;

/** Renumbers the vertices that have an edge if there are many that have none, since their number may be huge. */
const compact = (edges: Edges, vertexCount: number): CompactEdges => {
  const count = Math.min(vertexCount, MAX_VERTICES_PER_EDGE * edges.from.length) + 2;
  const isLow = (vertex: number): boolean => vertex >= 0 && vertex < count;
  if (edges.from.every(isLow) && edges.to.every(isLow)) {
    return { from: new Int32Array(edges.from), to: new Int32Array(edges.to), count };
  }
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

export class DisjointSets {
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

/** The index of the first edge that repeats an earlier one, or -1. The edges of each vertex are linked in their order. */
const findRepeatedEdge = ({ from, to, count }: CompactEdges, directed: boolean): number => {
  const firstEdge = new Int32Array(count).fill(-1);
  const nextEdge = new Int32Array(from.length);
  for (let edge = from.length - 1; edge >= 0; edge--) {
    const vertex = directed ? at(from, edge) : Math.min(at(from, edge), at(to, edge));
    nextEdge[edge] = at(firstEdge, vertex);
    firstEdge[vertex] = edge;
  }
  const lastReachedFrom = new Int32Array(count).fill(-1);
  let first = -1;
  for (let vertex = 0; vertex < count; vertex++) {
    for (let edge = at(firstEdge, vertex); edge >= 0; edge = at(nextEdge, edge)) {
      const other = at(from, edge) + at(to, edge) - vertex;
      if (lastReachedFrom[other] === vertex && (first < 0 || edge < first)) {
        first = edge;
      }
      lastReachedFrom[other] = vertex;
    }
  }
  return first;
};

/** The `row` of the result is the index of an edge. */
export const findViolation = (rules: GraphRules, vertexCount: number, edges: Edges): Violation | undefined => {
  if (rules.multi && rules.loops && !(rules.connected || rules.acyclic || rules.increasing || rules.rooted)) {
    return undefined;
  }
  const compacted = compact(edges, vertexCount);
  const { from, to, count } = compacted;
  const badEdge = (edge: number, problem: string): Violation => ({
    row: edge,
    reason: `the edge ${edges.from[edge]} ${edges.to[edge]} ${problem}`,
  });
  const repeatedEdge = rules.multi ? -1 : findRepeatedEdge(compacted, rules.directed);
  const sets = rules.connected || isForest(rules) ? new DisjointSets(count) : undefined;
  const hasParent = new Uint8Array(rules.rooted ? count : 0);
  let components = vertexCount;
  for (let edge = 0; edge < from.length; edge++) {
    const a = at(from, edge);
    const b = at(to, edge);
    if (a === b && !rules.loops) {
      return badEdge(edge, 'is a loop');
    }
    if (edge === repeatedEdge) {
      return badEdge(edge, 'repeats an earlier one');
    }
    if (rules.increasing && itemAt(edges.from, edge) > itemAt(edges.to, edge)) {
      return badEdge(edge, 'must have its lower vertex first');
    }
    if (rules.rooted) {
      if (hasParent[b]) {
        return badEdge(edge, `gives ${edges.to[edge]} a second parent`);
      }
      hasParent[b] = 1;
    }
    if (sets?.union(a, b)) {
      components--;
    } else if (isForest(rules)) {
      return badEdge(edge, 'closes a cycle');
    }
  }
  if (rules.connected && components > 1) {
    return { reason: `the graph must be connected, but is in ${counted(components, 'piece')}` };
  }
  if (rules.acyclic && rules.directed && hasDirectedCycle(compacted)) {
    return { reason: 'the graph must be acyclic, but has a cycle' };
  }
  return undefined;
};

const findWrongRoot = (root: number, firstVertex: number, vertexCount: number, edges: Edges): Violation | undefined => {
  if (root < firstVertex || root >= firstVertex + vertexCount) {
    return { reason: `the root ${root} is not a vertex` };
  }
  const row = edges.to.indexOf(root);
  return row < 0 ? undefined : { row, reason: `the edge ${edges.from[row]} ${root} gives the root a parent` };
};

export const findGraphViolation = (graph: GraphHeader, values: Values, edges: Edges): Violation | undefined => {
  const { rules, root, firstVertex } = graph;
  const vertexCount = evaluateLength(graph.vertexCount, values);
  return (
    findViolation(rules, vertexCount, edges) ??
    (root && findWrongRoot(Number(root.evaluate(values)), firstVertex, vertexCount, edges))
  );
};
