// Exact geometry on points whose coordinates are integers up to MAX_COORDINATE in size.
import { itemAt } from '../../../support/required.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box {
  readonly left: number;
  readonly bottom: number;
  readonly width: number;
  readonly height: number;
}

/** The difference of two coordinates is then exact in a `number`. */
export const MAX_COORDINATE = 1e15;

/** From left to right, then upward. */
export const comparePoints = (a: Point, b: Point): number => a.x - b.x || a.y - b.y;

/** 1 if the way from `a` through `b` to `c` turns left, -1 if it turns right, and 0 if the three are on a line. */
export const turn = (a: Point, b: Point, c: Point): number => {
  const left = (b.x - a.x) * (c.y - a.y);
  const right = (b.y - a.y) * (c.x - a.x);
  // Rounding keeps the order of the products, so it can only mislead by making large ones equal.
  if (left !== right || Number.isSafeInteger(left)) {
    return Number(left > right) - Number(left < right);
  }
  return Math.sign(Number(BigInt(b.x - a.x) * BigInt(c.y - a.y) - BigInt(b.y - a.y) * BigInt(c.x - a.x)));
};

/** The vertex at `index`, which may be up to one round before the first or after the last. */
export const vertexAt = (polygon: readonly Point[], index: number): Point =>
  itemAt(polygon, (index + polygon.length) % polygon.length);

export const turnAt = (polygon: readonly Point[], index: number): number =>
  turn(vertexAt(polygon, index - 1), vertexAt(polygon, index), vertexAt(polygon, index + 1));

/** Each point once, from left to right. */
export const sortedAndDistinct = (points: readonly Point[]): Point[] =>
  points
    .toSorted(comparePoints)
    .filter((point, index, sorted) => index === 0 || comparePoints(itemAt(sorted, index - 1), point) !== 0);

/** The corners of the convex hull, counterclockwise. */
export const convexHull = (points: readonly Point[]): Point[] => {
  const sorted = sortedAndDistinct(points);
  return [sorted, sorted.toReversed()].flatMap((side) => {
    const chain: Point[] = [];
    for (const point of side) {
      while (chain.length > 1 && turn(itemAt(chain, chain.length - 2), itemAt(chain, chain.length - 1), point) <= 0) {
        chain.pop();
      }
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
};

/** The smallest box that holds one or more points. */
export const boxAround = (points: readonly Point[]): Box => {
  const extreme = (choose: typeof Math.min, axis: keyof Point): number =>
    points.reduce((best, point) => choose(best, point[axis]), itemAt(points, 0)[axis]);
  const left = extreme(Math.min, 'x');
  const bottom = extreme(Math.min, 'y');
  return { left, bottom, width: extreme(Math.max, 'x') - left, height: extreme(Math.max, 'y') - bottom };
};
