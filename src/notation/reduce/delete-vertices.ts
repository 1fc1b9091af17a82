// Deletes vertices from a tree or a graph, and renumbers the rest.
import { itemAt } from '../../support/required.js';
import { add, type Int, sameTypeAs } from '../exact.js';
import { getArray, getValue } from '../field.js';
import type { EdgesLayout } from '../layout.js';
import type { Values } from '../values.js';
import type { Chunk } from './shrink-order.js';

type Edge = readonly [from: number, to: number];

/** Merges each deleted vertex into a neighbour, which keeps a tree a tree. Returns where each vertex ends up. */
const contract = (edges: readonly Edge[], isDeleted: (vertex: number) => boolean): ((vertex: number) => number) => {
  const parents = new Map<number, number>();
  const rootOf = (vertex: number): number => {
    const path: number[] = [];
    let root = vertex;
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) {
      path.push(root);
      root = parent;
    }
    // Without this, the time for a long path is quadratic.
    for (const passed of path) {
      parents.set(passed, root);
    }
    return root;
  };
  for (const [from, to] of edges) {
    const a = rootOf(from);
    const b = rootOf(to);
    if (a !== b && isDeleted(b)) {
      parents.set(b, a);
    } else if (a !== b && isDeleted(a)) {
      parents.set(a, b);
    }
  }
  return rootOf;
};

/** Deletes the `size` vertices after the first `start`. Their edges are dropped, or with `merge` go to a neighbour. */
export const deleteVertices = (layout: EdgesLayout, scope: Values, { start, size }: Chunk, merge: boolean): void => {
  const targets = getArray(scope, layout.to);
  const edges = getArray(scope, layout.from).map((from, index): Edge => [Number(from), Number(itemAt(targets, index))]);
  const first = Number(layout.from.range.min) + start;
  const isDeleted = (vertex: number): boolean => vertex >= first && vertex < first + size;
  const mergedInto = merge ? contract(edges, isDeleted) : (vertex: number): number => vertex;
  const seen = new Set<number>();
  const span = edges.reduce((most, [from, to]) => Math.max(most, from, to), 0) + 1;
  const isKept = edges.map(([from, to]) => {
    const a = mergedInto(from);
    const b = mergedInto(to);
    const key = layout.directed || a < b ? a * span + b : b * span + a;
    const isNewLoop = a === b && from !== to;
    const isForbiddenRepeat = layout.simple && seen.has(key);
    seen.add(key);
    return !isDeleted(a) && !isDeleted(b) && !isNewLoop && !isForbiddenRepeat;
  });
  for (const field of layout.fields) {
    scope[field.name] = getArray(scope, field).filter((_, edge) => isKept[edge]);
  }
  for (const field of [layout.from, layout.to]) {
    scope[field.name] = getArray(scope, field)
      .map((vertex) => mergedInto(Number(vertex)))
      .map((vertex) => (vertex >= first ? vertex - size : vertex));
  }
  // A tree's number of edges follows from its vertices. A graph's is a field of its own, which must be updated.
  const edgeCount = layout.count.uses.find((field) => !layout.vertices.uses.includes(field));
  if (edgeCount !== undefined) {
    const value = getValue(scope, edgeCount) as Int;
    scope[edgeCount.name] = sameTypeAs(value, add(value, isKept.filter(Boolean).length - edges.length));
  }
};
