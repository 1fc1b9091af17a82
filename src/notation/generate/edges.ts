// Draws a graph: a spanning tree where one is needed or wanted, then the motif's own edges, then any that fit.
import { DEAD_END } from '../errors.js';
import { capacityOf, type Edges, type GraphRules, hasEnoughEdges, hasRoomForEdges, isForest } from '../graph-rules.js';
import type { Random } from '../random.js';
import { arrange } from './arrange.js';
import type { Motif, Pair } from './motifs.js';

/** After this many refused edges in a row, a motif is taken to have no more. */
const MISSES = 40;

interface Wanted {
  rules: GraphRules;
  vertices: number;
  count: number;
}

const allPairs = ({ directed, acyclic }: GraphRules, size: number): Pair[] => {
  const pairs: Pair[] = [];
  for (let a = 0; a < size; a++) {
    for (let b = directed && !acyclic ? 0 : a; b < size; b++) {
      pairs.push([a, b]);
    }
  }
  return pairs;
};

/** Edges among the vertices from 0 to `size` - 1. In a directed acyclic graph, each leads to a higher one. */
const drawPairs = (random: Random, motif: Motif, { rules, count }: Wanted, size: number): Pair[] => {
  const pairs: Pair[] = [];
  const seen = new Set<number>();
  const offer = (pair: Pair): boolean => {
    const [a, b] = (rules.directed && !rules.acyclic) || pair[0] < pair[1] ? pair : [pair[1], pair[0]];
    const isNew = (): boolean => rules.multi || seen.size < seen.add(a * size + b).size;
    return (
      pairs.length < count && b < size && a < size && (a !== b || rules.loops) && isNew() && pairs.push([a, b]) > 0
    );
  };
  if (motif.parent !== undefined || rules.connected || isForest(rules)) {
    for (let child = 1; child < size; child++) {
      offer([motif.parent?.(child, size, random) ?? random.int(0, child - 1), child]);
    }
  }
  for (let misses = 0; motif.pair !== undefined && misses < MISSES && pairs.length < count; ) {
    misses = offer(motif.pair(size, random)) ? 0 : misses + 1;
  }
  // Near a full graph, guessing would mostly hit edges that are taken.
  if (pairs.length < count && !rules.multi && capacityOf(rules, size) < 1.5 * count) {
    random.shuffle(allPairs(rules, size)).forEach(offer);
  }
  while (pairs.length < count) {
    offer([random.int(0, size - 1), random.int(0, size - 1)]);
  }
  return pairs;
};

export const drawEdges = (random: Random, motif: Motif, wanted: Wanted): Edges => {
  const { rules, vertices, count } = wanted;
  if (!hasEnoughEdges(rules, vertices, count) || !hasRoomForEdges(rules, vertices, count)) {
    throw DEAD_END;
  }
  // The edges cannot touch more vertices than this, however many there are.
  const size = Math.min(vertices, 2 * count + 1);
  const pairs = drawPairs(random, motif, wanted, size);
  if (motif.isOrdered) {
    return { from: pairs.map(([a]) => a + 1), to: pairs.map(([, b]) => b + 1) };
  }
  const order = { distinct: true, sorted: true };
  const chosen =
    size === vertices
      ? Array.from({ length: size }, (_, index) => index + 1)
      : (arrange(random, random.ints(size, 1, vertices), vertices, order) as number[]);
  const labels = random.shuffle(chosen);
  const mixed = random.shuffle(pairs).map(([a, b]): Pair => (rules.directed || random.chance(0.5) ? [a, b] : [b, a]));
  return { from: mixed.map(([a]) => labels[a]!), to: mixed.map(([, b]) => labels[b]!) };
};
