// The rules of a tree or graph, such as `connected`, and the numbers of edges that they allow.
import { add, divide, type Int, multiply, subtract } from '../../exact.js';
import type { Expression, Field } from '../../field.js';
import type { Values } from '../../values.js';

export interface GraphRules {
  /** Whether the graph is connected when directions are ignored. */
  readonly connected: boolean;
  readonly directed: boolean;
  readonly acyclic: boolean;
  readonly multi: boolean;
  readonly loops: boolean;
  /** Whether each edge of a tree leads from a parent to its child. */
  readonly rooted?: boolean;
  /** Whether each edge leads from a lower vertex to a higher one. */
  readonly increasing?: boolean;
}

export const TREE_RULES: GraphRules = {
  connected: true,
  directed: false,
  acyclic: true,
  multi: false,
  loops: false,
};

/** What `tree(...)`, `graph(...)` or `parents` asks for, however the edges are written. */
export interface GraphHeader {
  /** The text as written, safe to quote in a message. */
  readonly source: string;
  readonly isTree: boolean;
  readonly vertexCount: Expression;
  readonly firstVertex: 0 | 1;
  /** The least number of edges, if `maxEdgeCount` is set. */
  readonly edgeCount: Expression;
  /** Set if the input does not state the number of edges. */
  readonly maxEdgeCount?: Expression;
  /** Set if a rooted tree must have this root. */
  readonly root?: Expression;
  readonly rules: GraphRules;
}

export interface Graph extends GraphHeader {
  /** The fields that hold the edges. */
  readonly fields: readonly Field[];
  /** Each edge once, given the values of one test case. */
  edgesIn(values: Values): Edges;
}

export interface Edges {
  from: number[];
  to: number[];
}

export const isForest = ({ acyclic, directed }: GraphRules): boolean => acyclic && !directed;

/** Whether the two ends of an edge cannot change places. */
export const hasDirections = ({ directed, rooted }: GraphRules): boolean => directed || rooted === true;

export const hasEnoughEdges = ({ connected }: GraphRules, vertices: Int, edges: Int): boolean =>
  !connected || edges >= subtract(vertices, 1);

export const maxDistinctEdges = (rules: GraphRules, vertices: Int): Int => {
  if (vertices < 1) {
    return 0;
  }
  if (isForest(rules)) {
    return subtract(vertices, 1);
  }
  const arcs = multiply(vertices, subtract(vertices, 1));
  return add(rules.directed && !rules.acyclic ? arcs : divide(arcs, 2), rules.loops ? vertices : 0);
};

export const hasRoomForEdges = (rules: GraphRules, vertices: Int, edges: Int): boolean => {
  const capacity = maxDistinctEdges(rules, vertices);
  return edges <= capacity || (rules.multi && capacity > 0);
};
