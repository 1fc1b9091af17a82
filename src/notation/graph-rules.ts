// What the words of a `graph` ask of its edges.
import { add, divide, type Int, multiply, subtract } from './exact.js';

export interface GraphRules {
  /** With directions ignored. */
  readonly connected: boolean;
  readonly directed: boolean;
  readonly acyclic: boolean;
  readonly multi: boolean;
  readonly loops: boolean;
}

export interface Edges {
  from: number[];
  to: number[];
}

export const isForest = ({ acyclic, directed }: GraphRules): boolean => acyclic && !directed;

export const hasEnoughEdges = ({ connected }: GraphRules, vertices: Int, edges: Int): boolean =>
  !connected || edges >= subtract(vertices, 1);

/** How many different edges a graph can have at once. */
export const capacityOf = (rules: GraphRules, vertices: Int): Int => {
  if (vertices < 1 || isForest(rules)) {
    return vertices < 1 ? 0 : subtract(vertices, 1);
  }
  const arcs = multiply(vertices, subtract(vertices, 1));
  return add(rules.directed && !rules.acyclic ? arcs : divide(arcs, 2), rules.loops ? vertices : 0);
};

export const hasRoomForEdges = (rules: GraphRules, vertices: Int, edges: Int): boolean => {
  const capacity = capacityOf(rules, vertices);
  return edges <= capacity || (rules.multi && capacity > 0);
};
