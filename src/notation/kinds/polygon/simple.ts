// Draws simple polygons, by putting random points in an order in which no two sides cross.
import { itemAt } from '../../../support/required.js';
import type { Random } from '../../random.js';
import { findViolation } from './check.js';
import { type Box, type Point, sortedAndDistinct, turn, turnAt } from './geometry.js';

const MAX_TRIES = 24;

/** Orders distinct points, which come from left to right, counterclockwise. It may leave some out. */
export type Arrangement = (points: readonly Point[]) => Point[];

/** By the angle at the first point, which gives long thin spikes. */
export const fan: Arrangement = (points) => {
  const apex = itemAt(points, 0);
  const others = points.slice(1).sort((a, b) => turn(apex, b, a));
  return [apex, ...others.filter((point, index) => index === 0 || turn(apex, itemAt(others, index - 1), point) !== 0)];
};

/** Rightward below the line between the two outermost points, and back above it. */
export const monotone: Arrangement = (points) => {
  const first = itemAt(points, 0);
  const last = itemAt(points, points.length - 1);
  const onSide = (side: number): Point[] => points.filter((point) => turn(first, last, point) === side);
  return [first, ...onSide(-1), last, ...onSide(1).reverse()];
};

/** Widens `box` on every side, within `limit`. */
const grow = (box: Box, margin: number, limit: Box): Box => {
  const left = Math.max(limit.left, box.left - margin);
  const bottom = Math.max(limit.bottom, box.bottom - margin);
  const right = Math.min(limit.left + limit.width, box.left + box.width + margin);
  const top = Math.min(limit.bottom + limit.height, box.bottom + box.height + margin);
  return { left, bottom, width: right - left, height: top - bottom };
};

/** Points that cannot be used are replaced by random ones, ever further from `box`. No three in a row are collinear. */
export const drawSimple = (
  random: Random,
  arrange: Arrangement,
  points: readonly Point[],
  [box, limit]: readonly [Box, Box],
): Point[] | undefined => {
  const count = points.length;
  const rules = { isConvex: false, allowsCollinear: false, direction: 1 } as const;
  let polygon = [...points];
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const { left, bottom, width, height } = grow(box, count * 2 ** tries, limit);
    while (polygon.length < count) {
      polygon.push({ x: left + random.int(0, width), y: bottom + random.int(0, height) });
    }
    const distinct = sortedAndDistinct(polygon);
    polygon = distinct.length < 3 ? distinct : arrange(distinct).filter((_, index, all) => turnAt(all, index) !== 0);
    if (polygon.length === count && findViolation(rules, polygon) === undefined) {
      return polygon;
    }
    polygon = polygon.slice(0, count - 1);
  }
  return undefined;
};
