// Weighted graphs on which common shortcuts in shortest-path programs take quadratic time, from the first vertex.
// Both start with a path of light edges, whose vertices keep finding shorter routes. Vertices count from 0.
import type { Random } from '../../random.js';

/** A `GraphPattern` with weights. */
export interface ShortestPathKiller {
  parent(child: number, size: number): number;
  extraEdge(size: number, random: Random): [number, number];
  maxVertices(edges: number): number;
  edgeCount(size: number): number;
  keepsOrder: true;
  /** An edge's weight in units of the lightest. Undefined for a spare edge, which is as heavy as it can be. */
  weightOf(from: number, to: number, size: number): number | undefined;
}

/** Bellman-Ford with a queue (SPFA): the source also reaches each vertex directly, by a route that is too long. */
const againstSpfa: ShortestPathKiller = {
  parent: (child) => child - 1,
  extraEdge: (size, random) => [0, random.int(0, size - 1)],
  maxVertices: (edges) => Math.ceil(0.6 * edges) + 1,
  edgeCount: (size) => Math.floor(1.6 * (size - 1)),
  keepsOrder: true,
  weightOf(from, to) {
    if (to === from + 1) {
      return 1;
    }
    return from === 0 ? 2 * to : undefined;
  },
};

const hubOf = (size: number): number => size >> 1;

/** Dijkstra that expands stale entries: each vertex of the path improves a hub, which has many edges. */
const againstDijkstra: ShortestPathKiller = {
  parent: (child, size) => Math.min(child - 1, hubOf(size)),
  extraEdge: (size, random) => [random.int(0, hubOf(size)), hubOf(size)],
  maxVertices: (edges) => Math.ceil(0.75 * edges) + 1,
  edgeCount: (size) => Math.floor(1.3 * (size - 1)),
  keepsOrder: true,
  weightOf(from, to, size) {
    if (to === hubOf(size)) {
      return 2 * (to - from);
    }
    if (from === hubOf(size)) {
      // So that the stale entries come up before any vertex beyond the hub.
      return size;
    }
    return to === from + 1 ? 1 : undefined;
  },
};

export const SHORTEST_PATH_KILLERS: ReadonlyMap<string, ShortestPathKiller> = new Map([
  ['anti-spfa', againstSpfa],
  ['anti-dijkstra', againstDijkstra],
]);
