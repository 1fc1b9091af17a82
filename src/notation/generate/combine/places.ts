// The places in a tree or graph that tests should name: the deepest vertices, the leaves, and so on. Vertices count
// from 0, the first is the root, and directions are ignored.
import { itemAt } from '../../../support/required.js';

export interface Place {
  /** Every vertex, those that suit the place best first. */
  readonly ranking: readonly number[];
  /** How many of them are in the place. */
  readonly count: number;
}

export const PLACE_NAMES = ['root', 'top', 'deepest', 'deep', 'leaves', 'hub', 'centre', 'ends', 'far-apart'] as const;

export type PlaceName = (typeof PLACE_NAMES)[number];

type Neighbours = readonly (readonly number[])[];

/** -1 for a vertex that cannot be reached. */
const distancesFrom = (neighbours: Neighbours, source: number): number[] => {
  const distances = neighbours.map((_, vertex): number => (vertex === source ? 0 : -1));
  const queue = [source];
  for (const vertex of queue) {
    for (const next of itemAt(neighbours, vertex)) {
      if (distances[next] === -1) {
        distances[next] = itemAt(distances, vertex) + 1;
        queue.push(next);
      }
    }
  }
  return distances;
};

const highestFirst = (scores: readonly number[]): number[] =>
  [...scores.keys()].sort((a, b) => itemAt(scores, b) - itemAt(scores, a));

const farthest = (distances: readonly number[]): number =>
  distances.indexOf(distances.reduce((a, b) => Math.max(a, b)));

/** The distances from each end of a tree's longest path. */
const distancesFromEnds = (neighbours: Neighbours): [number[], number[]] => {
  const first = distancesFrom(neighbours, farthest(distancesFrom(neighbours, 0)));
  return [first, distancesFrom(neighbours, farthest(first))];
};

/** Near one end of the longest path and near the other, in turn. */
const byEnds = (neighbours: Neighbours): number[] => {
  const [first, second] = distancesFromEnds(neighbours);
  const others = highestFirst(second);
  return [...new Set(highestFirst(first).flatMap((vertex, index) => [itemAt(others, index), vertex]))];
};

export const findPlace = (name: PlaceName, neighbours: Neighbours): Place => {
  const few = Math.min(neighbours.length, 2 * Math.ceil(neighbours.length / 40));
  const degrees = neighbours.map(({ length }) => length);
  switch (name) {
    case 'root':
    case 'top':
      return {
        ranking: highestFirst(distancesFrom(neighbours, 0).map((depth) => -Math.abs(depth))),
        count: name === 'top' ? few : 1,
      };
    case 'deepest':
    case 'deep':
      return { ranking: highestFirst(distancesFrom(neighbours, 0)), count: name === 'deep' ? few : 1 };
    case 'leaves':
      return { ranking: highestFirst(degrees).reverse(), count: degrees.filter((degree) => degree <= 1).length || few };
    case 'hub':
      return { ranking: highestFirst(degrees), count: 1 };
    case 'centre': {
      const [first, second] = distancesFromEnds(neighbours);
      const scores = first.map((distance, vertex) => -Math.max(distance, itemAt(second, vertex)));
      return { ranking: highestFirst(scores), count: 1 };
    }
    case 'ends':
      return { ranking: byEnds(neighbours), count: Math.min(2, few) };
    case 'far-apart':
      return { ranking: byEnds(neighbours), count: few };
  }
};
