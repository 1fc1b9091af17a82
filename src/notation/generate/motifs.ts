// The edge shapes of permutations, strings, trees and graphs.
import { isForest } from '../graph-rules.js';
import type { Layout } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Random } from '../random.js';

export type Pair = [number, number];

/** What a family fixes about the parts of an input that are not plain numbers. Vertices count from 0. */
export interface Motif {
  permutation?(random: Random, length: number): number[];
  letters?(random: Random, length: number, choices: number): number[];
  /** An earlier vertex to hang `child` from. */
  parent?(child: number, size: number, random: Random): number;
  /** An edge to try after those of the tree. */
  pair?(size: number, random: Random): Pair;
  /** The most vertices that suit so many edges. */
  vertices?(edges: number): number;
  /** The number of edges that suits so many vertices. */
  edges?(vertices: number, random: Random): number;
  /** Whether labels and edges stay in the order in which they were made. */
  isOrdered?: boolean;
}

type Named = [name: string, motif: Motif];

const listOf = (length: number, at: (index: number) => number): number[] =>
  Array.from({ length }, (_, index) => at(index));

const PERMUTATIONS: Record<string, Required<Motif>['permutation']> = {
  identity: (_random, length) => listOf(length, (index) => index + 1),
  reversed: (_random, length) => listOf(length, (index) => length - index),
  cyclic: (_random, length) => listOf(length, (index) => ((index + 1) % length) + 1),
};

const twoOf = (random: Random, choices: number): Pair => {
  const first = random.int(0, choices - 1);
  return [first, (first + random.int(1, Math.max(1, choices - 1))) % choices];
};

const STRINGS: Record<string, Required<Motif>['letters']> = {
  'one-letter': (random, length, choices) => new Array(length).fill(random.int(0, choices - 1)),
  'two-letters': (random, length, choices) => {
    const two = twoOf(random, choices);
    return listOf(length, () => random.pick(two));
  },
  periodic: (random, length, choices) => {
    const period = [...twoOf(random, choices), ...random.ints(random.int(0, Math.min(5, length >> 2)), 0, choices - 1)];
    return listOf(length, (index) => period[index % period.length]!);
  },
  palindrome: (random, length, choices) => {
    const half = random.ints((length + 1) >> 1, 0, choices - 1);
    return listOf(length, (index) => half[Math.min(index, length - 1 - index)]!);
  },
  fibonacci: (random, length, choices) => {
    let word: number[] = twoOf(random, choices);
    for (let earlier = word.slice(0, 1); word.length < length; ) {
      [word, earlier] = [word.concat(earlier), word];
    }
    return word.slice(0, length);
  },
};

const TREES: Record<string, Required<Motif>['parent']> = {
  path: (child) => child - 1,
  star: () => 0,
  caterpillar: (child) => (child % 2 === 1 ? child - 1 : child - 2),
  'binary-tree': (child) => (child - 1) >> 1,
  broom: (child, size) => Math.min(child - 1, size >> 1),
  'random-tree': (child, _size, random) => random.int(0, child - 1),
};

/** A vertex up to `last` that is even if `like` is, and odd if it is odd. */
const sameSide = (random: Random, like: number, last: number): number =>
  2 * random.int(0, Math.max(0, last - (like % 2)) >> 1) + (like % 2);

const sidedPair =
  (step: number): Required<Motif>['pair'] =>
  (size, random) => {
    const vertex = random.int(0, size - 1);
    return [vertex, sameSide(random, vertex + step, size - 1)];
  };

const cliqueOf = (edges: number): number => Math.floor((1 + Math.sqrt(1 + 8 * edges)) / 2);

const GRAPHS: Record<string, Motif> = {
  cycle: { parent: TREES.path!, pair: (size) => [size - 1, 0], vertices: (edges) => edges, edges: (size) => size },
  clique: { vertices: cliqueOf, edges: (size) => size * size },
  sparse: { edges: (size, random) => random.int(size >> 1, size + 1) },
  dense: { vertices: (edges) => Math.ceil(1.2 * cliqueOf(edges)), edges: (size) => Math.ceil(0.4 * size * (size - 1)) },
  bipartite: {
    parent: (child, _size, random) => sameSide(random, child + 1, child - 1),
    pair: sidedPair(1),
    edges: (size) => Math.max(size - 1, Math.floor((size * size) / 6)),
  },
};

const DISCONNECTED: Motif = { pair: sidedPair(0), edges: (size) => Math.floor((size * (size - 2)) / 6) };

const kindsIn = (layout: readonly Layout[]): string[] =>
  layout.flatMap((item) => ('body' in item ? kindsIn(item.body) : item.kind));

const treeMotifs = (): Named[] =>
  Object.entries(TREES).flatMap(([name, parent]): Named[] => {
    const motif: Motif = { parent, vertices: (edges) => edges + 1, edges: (size) => size - 1 };
    return [
      [name, { ...motif, isOrdered: true }],
      [`shuffled-${name}`, motif],
    ];
  });

/** Those that suit the kinds in a notation, by the name of their family. */
export const motifsOf = ({ body, graphs }: Notation): Named[] => {
  const kinds = kindsIn(body.layout);
  const general = graphs.filter(({ rules }) => !isForest(rules));
  const groups: [boolean, Named[]][] = [
    [
      kinds.includes('permutation'),
      Object.entries(PERMUTATIONS).map(([name, permutation]) => [`${name}-permutation`, { permutation }]),
    ],
    [kinds.includes('string'), Object.entries(STRINGS).map(([name, letters]) => [name, { letters }])],
    [graphs.length > 0, treeMotifs()],
    [general.length > 0, Object.entries(GRAPHS)],
    [general.some(({ rules }) => !rules.connected), [['disconnected', DISCONNECTED]]],
  ];
  return groups.flatMap(([suits, named]) => (suits ? named : []));
};
