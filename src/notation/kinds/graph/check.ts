// Checks the edges of an input against the rules of its tree or graph.
import { itemAt } from '../../../support/required.js';
import { counted } from '../../../support/units.js';
import { type Edges, type GraphRules, isForest } from './rules.js';

export interface Violation {
  reason: string;
  /** The index of the first edge that breaks the rule, if one edge does. */
  edge?: number;
}

/** Only vertices that have an edge are stored, since the claimed number of vertices may be huge. */
interface Vertex {
  /** Counts from 0 in order of appearance. */
  readonly id: number;
  /** The parent in a disjoint-set forest. Undefined for a root. */
  parent: Vertex | undefined;
  inDegree: number;
  firstArc: Arc | undefined;
}

/** A node in the linked list of a vertex's outgoing edges. */
interface Arc {
  readonly target: Vertex;
  readonly next: Arc | undefined;
}

const findRoot = (start: Vertex): Vertex => {
  let vertex = start;
  while (vertex.parent !== undefined) {
    vertex.parent = vertex.parent.parent ?? vertex.parent;
    vertex = vertex.parent;
  }
  return vertex;
};

/** Merges the components of two vertices, and tells whether they were separate. */
const union = (a: Vertex, b: Vertex): boolean => {
  const rootA = findRoot(a);
  const rootB = findRoot(b);
  if (rootA === rootB) {
    return false;
  }
  rootA.parent = rootB;
  return true;
};

/** Kahn's topological sort, which uses up the in-degrees. */
const hasDirectedCycle = (vertices: readonly Vertex[]): boolean => {
  const sorted = vertices.filter(({ inDegree }) => inDegree === 0);
  for (const vertex of sorted) {
    for (let arc = vertex.firstArc; arc !== undefined; arc = arc.next) {
      if (--arc.target.inDegree === 0) {
        sorted.push(arc.target);
      }
    }
  }
  return sorted.length < vertices.length;
};

export const findViolation = (rules: GraphRules, vertexCount: number, edges: Edges): Violation | undefined => {
  const vertices = new Map<number, Vertex>();
  const vertexOf = (label: number): Vertex => {
    let vertex = vertices.get(label);
    if (vertex === undefined) {
      vertex = { id: vertices.size, parent: undefined, inDegree: 0, firstArc: undefined };
      vertices.set(label, vertex);
    }
    return vertex;
  };
  const sources = edges.from.map(vertexOf);
  const targets = edges.to.map(vertexOf);
  const badEdge = (edge: number, problem: string): Violation => ({
    edge,
    reason: `the edge ${edges.from[edge]} ${edges.to[edge]} ${problem}`,
  });
  const isDag = rules.acyclic && rules.directed;
  const seen = new Set<number>();
  let components = vertexCount;
  let edge = 0;
  for (const a of sources) {
    const b = itemAt(targets, edge);
    if (a === b && !rules.loops) {
      return badEdge(edge, 'is a loop');
    }
    if (!rules.multi) {
      seen.add(rules.directed || a.id < b.id ? a.id * vertices.size + b.id : b.id * vertices.size + a.id);
      if (seen.size === edge) {
        return badEdge(edge, 'repeats an earlier one');
      }
    }
    if (union(a, b)) {
      components--;
    } else if (isForest(rules)) {
      return badEdge(edge, 'closes a cycle');
    }
    if (isDag) {
      a.firstArc = { target: b, next: a.firstArc };
      b.inDegree++;
    }
    edge++;
  }
  if (rules.connected && components > 1) {
    return { reason: `the graph must be connected, but is in ${counted(components, 'piece')}` };
  }
  if (isDag && hasDirectedCycle([...vertices.values()])) {
    return { reason: 'the graph must be acyclic, but has a cycle' };
  }
  return undefined;
};
