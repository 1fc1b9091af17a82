import { add, type Int } from '../exact.js';
import type { EdgesLayout } from '../layout.js';
import type { Value, Values } from '../values.js';
import { like } from './walk.js';

/** Merges each vertex that goes into a neighbour, which keeps a tree a tree. Returns where each vertex ends up. */
const contract = (
  from: readonly number[],
  to: readonly number[],
  goes: (vertex: number) => boolean,
): ((vertex: number) => number) => {
  const parents = new Map<number, number>();
  const rootOf = (vertex: number): number => {
    let root = vertex;
    while (parents.has(root)) {
      root = parents.get(root)!;
    }
    if (root !== vertex) {
      parents.set(vertex, root);
    }
    return root;
  };
  for (const [edge, start] of from.entries()) {
    const [a, b] = [rootOf(start), rootOf(to[edge]!)];
    if (a !== b && (goes(a) || goes(b))) {
      parents.set(goes(b) ? b : a, goes(b) ? a : b);
    }
  }
  return rootOf;
};

/** Removes the `size` vertices after vertex `start`, merging them or dropping their edges, and renumbers the rest. */
export const cutVertices = (layout: EdgesLayout, scope: Values, start: number, size: number, merge: boolean): void => {
  const [from, to] = [layout.from, layout.to].map(({ name }) => scope[name] as number[]) as [number[], number[]];
  const goes = (vertex: number): boolean => vertex > start && vertex <= start + size;
  const placeOf = merge ? contract(from, to, goes) : (vertex: number): number => vertex;
  const seen = new Set<string>();
  const kept = from.map((first, edge) => {
    const [a, b] = [placeOf(first), placeOf(to[edge]!)];
    const key = layout.directed || a < b ? `${a} ${b}` : `${b} ${a}`;
    const stays = !goes(a) && !goes(b) && (a !== b || first === to[edge]) && !(layout.simple && seen.has(key));
    seen.add(key);
    return stays;
  });
  for (const { name } of layout.fields) {
    scope[name] = (scope[name] as Value[]).filter((_, edge) => kept[edge]);
  }
  for (const { name } of [layout.from, layout.to]) {
    scope[name] = (scope[name] as number[]).map(placeOf).map((vertex) => (vertex > start ? vertex - size : vertex));
  }
  // A tree's count follows its vertices. A graph's is a field, which must follow the edges.
  const count = layout.count.uses.find((field) => !layout.vertices.uses.includes(field));
  if (count !== undefined) {
    const value = scope[count.name] as Int;
    scope[count.name] = like(value, add(value, kept.filter(Boolean).length - from.length));
  }
};
