// Converts between edges and the neighbours of each vertex, where an undirected edge stands under both its ends.
import { itemAt } from '../../../support/required.js';
import type { Violation } from '../rows.js';
import { type Edges, type GraphHeader, hasDirections } from './rules.js';

export const edgesOf = ({ firstVertex, rules }: GraphHeader, neighbours: readonly number[][]): Edges => {
  const edges: Edges = { from: [], to: [] };
  for (const [index, row] of neighbours.entries()) {
    const from = firstVertex + index;
    for (const to of row) {
      if (hasDirections(rules) || from <= to) {
        edges.from.push(from);
        edges.to.push(to);
      }
    }
  }
  return edges;
};

export const neighboursOf = ({ firstVertex, rules }: GraphHeader, edges: Edges, vertexCount: number): number[][] => {
  const neighbours = Array.from({ length: vertexCount }, (): number[] => []);
  for (const [edge, from] of edges.from.entries()) {
    const to = itemAt(edges.to, edge);
    itemAt(neighbours, from - firstVertex).push(to);
    if (!hasDirections(rules) && from !== to) {
      itemAt(neighbours, to - firstVertex).push(from);
    }
  }
  return neighbours;
};

/** Finds a vertex that has a neighbour more often than that neighbour has it. */
export const findOneWayEdge = (
  { firstVertex }: GraphHeader,
  neighbours: readonly number[][],
): Violation | undefined => {
  const incoming = neighbours.map((): number[] => []);
  for (const [index, row] of neighbours.entries()) {
    for (const to of row) {
      itemAt(incoming, to - firstVertex).push(firstVertex + index);
    }
  }
  // Every count is back at zero after a vertex whose two lists agree.
  const surplus = new Int32Array(firstVertex + neighbours.length);
  for (const [index, row] of neighbours.entries()) {
    for (const to of row) {
      surplus[to] = itemAt(surplus, to) + 1;
    }
    for (const from of itemAt(incoming, index)) {
      surplus[from] = itemAt(surplus, from) - 1;
    }
    const vertex = firstVertex + index;
    const other = [...row, ...itemAt(incoming, index)].find((neighbour) => surplus[neighbour] !== 0);
    if (other !== undefined) {
      const [from, to] = itemAt(surplus, other) > 0 ? [vertex, other] : [other, vertex];
      const reason = `the graph is undirected, but the edge from ${from} to ${to} has none back from ${to}`;
      return { reason, row: from - firstVertex };
    }
  }
  return undefined;
};
