// What two neighbouring fields of a repeated line are together: the edges of a graph, unequal, or distinct as pairs.
import { findViolation } from '../../kinds/graph/check.js';
import type { GraphRules } from '../../kinds/graph/rules.js';
import type { Columns, Observer } from './columns.js';
import { countOf, type FieldSeries } from './model.js';
import { bitsOfDistinct, hasRepeat, noteRuns, Property } from './order.js';
import { forEachRun } from './table.js';

export type Pair = readonly [FieldSeries, FieldSeries];

export class PairObserver implements Observer {
  readonly unequal = new Property();
  readonly distinct = new Property();
  readonly pair: Pair;

  constructor(pair: Pair) {
    this.pair = pair;
  }

  observe(columns: Columns): void {
    const [first, second] = this.pair;
    const outer = first.level.parent ?? first.level;
    const ends = columns.table.endsOf(first.level, outer);
    const [a, b] = [columns.valuesOf(first), columns.valuesOf(second)];
    const [runsA, runsB] = [columns.runsOf(first, outer), columns.runsOf(second, outer)];
    const spanA = (run: number): number => (runsA.maxes[run] ?? 0) - (runsA.mins[run] ?? 0) + 1;
    const spanB = (run: number): number => (runsB.maxes[run] ?? 0) - (runsB.mins[run] ?? 0) + 1;
    noteRuns(this.unequal, ends, (start, end, run) => {
      const low = Math.max(runsA.mins[run] ?? 0, runsB.mins[run] ?? 0);
      const shared = Math.max(0, Math.min(runsA.maxes[run] ?? 0, runsB.maxes[run] ?? 0) - low + 1);
      const isUnequal = a.subarray(start, end).every((value, row) => value !== b[start + row]);
      return isUnequal ? (Math.LOG2E * (end - start) * shared) / spanA(run) / spanB(run) : undefined;
    });
    noteRuns(this.distinct, ends, (start, end, run) => {
      const [minA, minB, span] = [runsA.mins[run] ?? 0, runsB.mins[run] ?? 0, spanB(run)];
      const choices = spanA(run) * span;
      // Chance hardly ever repeats a pair among so many, and the reader's check settles whether one does repeat.
      if (choices > Number.MAX_SAFE_INTEGER) {
        return 0;
      }
      const keys = a.slice(start, end).map((value, row) => (value - minA) * span + (b[start + row] ?? 0) - minB);
      return hasRepeat(keys) ? undefined : bitsOfDistinct(end - start, choices);
    });
  }
}

const ANY_GRAPH: GraphRules = { connected: false, directed: false, acyclic: false, multi: true, loops: true };

/** Each is a rule, and how unlikely it is that `m` random edges on `n` vertices keep it. */
const GRAPH_PROPERTIES = {
  noLoops: { rules: { loops: false }, bitsOf: (n, m) => (Math.LOG2E * m) / n },
  noRepeats: { rules: { multi: false }, bitsOf: (n, m) => bitsOfDistinct(m, (n * n) / 2) },
  noRepeatedArcs: { rules: { multi: false, directed: true }, bitsOf: (n, m) => bitsOfDistinct(m, n * n) },
  connected: { rules: { connected: true }, bitsOf: (n, m) => Math.LOG2E * (n - 1) * Math.exp((-2 * m) / n) },
  forest: { rules: { acyclic: true }, bitsOf: (n, m) => Math.max(0, m - n / 2) / 2 },
  dag: { rules: { acyclic: true, directed: true }, bitsOf: (n, m) => Math.max(0, m - n) / 2 },
} satisfies Record<string, { rules: Partial<GraphRules>; bitsOf(n: number, m: number): number }>;

export type GraphProperty = keyof typeof GRAPH_PROPERTIES;

const MIN_ORIENTED_EDGES = 20;

/** `vertices` are from 0 to `n`. */
const areDistinct = (vertices: Float64Array, n: number): boolean => {
  const seen = new Uint8Array(n + 1);
  return vertices.every((vertex) => {
    const isNew = seen[vertex] === 0;
    seen[vertex] = 1;
    return isNew;
  });
};

/** Whether the edges all lead one way along a path, a cycle or a tree, and not merely from lower numbers to higher. */
const isOriented = (from: Float64Array, to: Float64Array, n: number): boolean => {
  if (from.length < Math.max(MIN_ORIENTED_EDGES, n / 2) || !(areDistinct(from, n) || areDistinct(to, n))) {
    return false;
  }
  const rising = from.filter((vertex, edge) => vertex < (to[edge] ?? 0)).length;
  return Math.min(rising, from.length - rising) > 1;
};

/** A graph whose edges may repeat is valid with directions and without, so only such a test tells which is meant. */
class DirectionObserver implements Observer {
  isDirected = false;
  readonly #graph: GraphObserver;

  constructor(graph: GraphObserver) {
    this.#graph = graph;
  }

  observe(columns: Columns): void {
    const { pair, vertices, holds } = this.#graph;
    if (holds && !this.isDirected) {
      const [from, to, counts] = [columns.valuesOf(pair[0]), columns.valuesOf(pair[1]), columns.valuesOf(vertices)];
      forEachRun(columns.table.endsOf(pair[0].level, vertices.level), (start, end, run) => {
        this.isDirected ||= isOriented(from.subarray(start, end), to.subarray(start, end), counts[run] ?? 0);
      });
    }
  }
}

/** The pair as the edges of a graph with `vertices` vertices, which are numbered from `first`. */
export class GraphObserver implements Observer {
  readonly pair: Pair;
  readonly vertices: FieldSeries;
  readonly first: number;
  /** Whether every end of an edge is a vertex. */
  holds = true;
  readonly direction = new DirectionObserver(this);
  /** Whether no vertex is the second end of two edges. */
  readonly rooted = new Property();
  readonly #properties = new Map(Object.keys(GRAPH_PROPERTIES).map((name) => [name, new Property()]));

  constructor(pair: Pair, vertices: FieldSeries, first: number) {
    this.pair = pair;
    this.vertices = vertices;
    this.first = first;
  }

  /** Whether there is one edge less than there are vertices. */
  get hasTreeSize(): boolean {
    const { of, form } = countOf(this.pair[0].level);
    return of === this.vertices.item && form === 'n-1';
  }

  property(name: GraphProperty): Property {
    return this.#properties.get(name) ?? new Property();
  }

  observe(columns: Columns): void {
    const { pair, vertices, first } = this;
    const counts = columns.valuesOf(vertices);
    this.holds &&= pair.every((field) => {
      const { mins, maxes } = columns.runsOf(field, vertices.level);
      return counts.every((n, run) => (mins[run] ?? 0) >= first && (maxes[run] ?? 0) < first + n);
    });
    if (!this.holds) {
      return;
    }
    const ends = columns.table.endsOf(pair[0].level, vertices.level);
    const [from, to] = [columns.valuesOf(pair[0]), columns.valuesOf(pair[1])];
    this.rooted.holds &&= this.hasTreeSize;
    noteRuns(this.rooted, ends, (start, end) => (hasRepeat(to.slice(start, end)) ? undefined : end - start - 1));
    for (const [name, { rules, bitsOf }] of Object.entries(GRAPH_PROPERTIES)) {
      const property = this.property(name as GraphProperty);
      if (!this.hasTreeSize || name === 'connected') {
        const keeps = (start: number, end: number, n: number): boolean => {
          const edges = { from: Array.from(from.subarray(start, end)), to: Array.from(to.subarray(start, end)) };
          return findViolation({ ...ANY_GRAPH, ...rules }, n, edges) === undefined;
        };
        noteRuns(property, ends, (start, end, run) => {
          const n = counts[run] ?? 0;
          return keeps(start, end, n) ? bitsOf(n, end - start) : undefined;
        });
      }
    }
    // With no edge, `noteRuns` sees nothing.
    forEachRun(ends, (start, end, run) => {
      this.property('connected').holds &&= end - start >= (counts[run] ?? 0) - 1;
    });
  }
}
