import { counted } from '../../support/units.js';
import { type Edges, type GraphRules, isForest } from '../graph-rules.js';

export interface Fault {
  reason: string;
  /** The index of the edge to blame, if there is one. */
  edge?: number;
}

/** Renumbers the vertices that have an edge from 0, since the claimed number of vertices may be huge. */
const compact = (edges: Edges): Edges & { count: number } => {
  const ids = new Map<number, number>();
  const idOf = (vertex: number): number => ids.get(vertex) ?? ids.set(vertex, ids.size).size - 1;
  return { from: edges.from.map(idOf), to: edges.to.map(idOf), count: ids.size };
};

const hasDirectedCycle = ({ from, to }: Edges, count: number): boolean => {
  const [waiting, firstOut, nextOut] = [
    new Int32Array(count),
    new Int32Array(count).fill(-1),
    new Int32Array(to.length),
  ];
  for (let edge = 0; edge < to.length; edge++) {
    waiting[to[edge]!]!++;
    nextOut[edge] = firstOut[from[edge]!]!;
    firstOut[from[edge]!] = edge;
  }
  const ready = [...waiting.keys()].filter((vertex) => waiting[vertex] === 0);
  for (const vertex of ready) {
    for (let edge = firstOut[vertex]!; edge >= 0; edge = nextOut[edge]!) {
      if (--waiting[to[edge]!]! === 0) {
        ready.push(to[edge]!);
      }
    }
  }
  return ready.length < count;
};

/** Joins two vertices, and tells whether they were apart. */
const joiner = (count: number): ((a: number, b: number) => boolean) => {
  const parents = new Int32Array(count).map((_, vertex) => vertex);
  const rootOf = (start: number): number => {
    let vertex = start;
    while (parents[vertex] !== vertex) {
      parents[vertex] = parents[parents[vertex]!]!;
      vertex = parents[vertex]!;
    }
    return vertex;
  };
  return (a: number, b: number): boolean => {
    const [rootA, rootB] = [rootOf(a), rootOf(b)];
    parents[rootA] = rootB;
    return rootA !== rootB;
  };
};

export const findFault = (rules: GraphRules, vertices: number, edges: Edges): Fault | undefined => {
  const { from, to, count } = compact(edges);
  const join = joiner(count);
  const seen = new Set<number>();
  const blame = (edge: number, fault: string): Fault => ({
    edge,
    reason: `the edge ${edges.from[edge]} ${edges.to[edge]} ${fault}`,
  });
  let pieces = vertices;
  for (let edge = 0; edge < from.length; edge++) {
    const [a, b] = [from[edge]!, to[edge]!];
    const key = rules.directed || a < b ? a * count + b : b * count + a;
    if (a === b && !rules.loops) {
      return blame(edge, 'is a loop');
    }
    if (!rules.multi && seen.size === seen.add(key).size) {
      return blame(edge, 'repeats an earlier one');
    }
    if (join(a, b)) {
      pieces--;
    } else if (isForest(rules)) {
      return blame(edge, 'closes a cycle');
    }
  }
  if (rules.connected && pieces > 1) {
    return { reason: `the graph must be connected, but is in ${counted(pieces, 'piece')}` };
  }
  return rules.acyclic && rules.directed && hasDirectedCycle({ from, to }, count)
    ? { reason: 'the graph must be acyclic, but has a cycle' }
    : undefined;
};
