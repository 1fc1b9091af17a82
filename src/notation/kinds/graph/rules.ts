// The rules of a tree or graph, such as `connected`, and the numbers of edges that they allow.
import { add, divide, type Int, multiply, subtract } from '../../exact.js';
import type { Expression } from '../../field.js';

export interface GraphRules {
  /** Whether the graph is connected when directions are ignored. */
  readonly connected: boolean;
  readonly directed: boolean;
  readonly acyclic: boolean;
  readonly multi: boolean;
  readonly loops: boolean;
}

/** A parsed `tree(...)` or `graph(...)`. */
export interface Graph {
  /** The text as written, safe to quote in a message. */
  readonly source: string;
  readonly isTree: boolean;
  readonly vertexCount: Expression;
  readonly edgeCount: Expression;
  readonly rules: GraphRules;
}

export interface Edges {
  from: number[];
  to: number[];
}

export const isForest = ({ acyclic, directed }: GraphRules): boolean => acyclic && !directed;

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
