// Draws convex polygons. Any vertices of one make another, so it is enough to find one that has too many.
import { itemAt } from '../../../support/required.js';
import { gcd } from '../../exact.js';
import type { Random } from '../../random.js';
import { type Box, convexHull, type Point } from './geometry.js';

/** Points all round the ellipse that fills the box. It takes no sine, whose last digit may differ between machines. */
const onEllipse = (random: Random, { left, bottom, width, height }: Box, count: number): Point[] => {
  const steps = Math.ceil(count / 4);
  const at = (x: number, y: number): Point => ({
    x: left + Math.round(((1 + x) / 2) * width),
    y: bottom + Math.round(((1 + y) / 2) * height),
  });
  return Array.from({ length: 4 * steps }, (_, index) => {
    const step = index >> 2;
    const slope = step === 0 ? 0 : (step + (random.fraction() - 0.5) / 2) / steps;
    const cos = (1 - slope * slope) / (1 + slope * slope);
    const sin = (2 * slope) / (1 + slope * slope);
    const sign = index % 4 < 2 ? 1 : -1;
    return index % 2 === 0 ? at(sign * cos, sign * sin) : at(-sign * sin, sign * cos);
  });
};

/** The sides are the shortest steps in different directions, which fits about as many into the box as can be. */
const densest = ({ left, bottom, width, height }: Box, count: number): Point[] => {
  const steps: Point[] = [{ x: 1, y: 0 }];
  let size = 1;
  for (let sum = 2; 4 * steps.length < count; sum++) {
    for (let x = 1; x < sum && 4 * steps.length < count; x++) {
      if (gcd(x, sum) === 1) {
        steps.push({ x, y: sum - x });
        size += sum;
      }
    }
  }
  if (size > Math.min(width, height)) {
    return [];
  }
  let quarter = steps.sort((a, b) => a.y * b.x - b.y * a.x);
  let x = steps.reduce((sum, step) => sum + step.y, 0);
  let y = 0;
  const corners: Point[] = [];
  for (let turns = 0; turns < 4; turns++) {
    for (const step of quarter) {
      x += step.x;
      y += step.y;
      corners.push({ x: left + x * Math.floor(width / size), y: bottom + y * Math.floor(height / size) });
    }
    quarter = quarter.map((step) => ({ x: -step.y, y: step.x }));
  }
  return corners;
};

/** `count` of the vertices, in their order. Those on the border of the box are kept first. */
const chooseVertices = (random: Random, polygon: readonly Point[], count: number, box: Box): Point[] => {
  const isOnBorder = (index: number): boolean => {
    const { x, y } = itemAt(polygon, index);
    return x === box.left || y === box.bottom || x === box.left + box.width || y === box.bottom + box.height;
  };
  const indexes = random.shuffle([...polygon.keys()]);
  const kept = new Set(
    [...indexes.filter(isOnBorder), ...indexes.filter((index) => !isOnBorder(index))].slice(0, count),
  );
  return polygon.filter((_, index) => kept.has(index));
};

/** Counterclockwise, and like the `points` in the first of `boxes` that has room. Undefined if none has. */
export const drawConvex = (random: Random, points: readonly Point[], boxes: readonly Box[]): Point[] | undefined => {
  const count = points.length;
  const hull = convexHull(points);
  if (hull.length === count) {
    return hull;
  }
  for (const box of boxes) {
    const ellipse = convexHull(onEllipse(random, box, Math.ceil(1.5 * count)));
    const corners = ellipse.length >= count ? ellipse : densest(box, count);
    if (corners.length >= count) {
      return chooseVertices(random, corners, count, box);
    }
  }
  return undefined;
};

/** The border of the box, with all but four vertices inside its sides. */
export const drawRectangle = (random: Random, count: number, box: Box): Point[] | undefined => {
  const { left, bottom, width, height } = box;
  if (count < 4 || count > 2 * (width + height) || width === 0 || height === 0) {
    return undefined;
  }
  const half = width + height;
  const distances = new Set([0, width, half, half + width]);
  while (distances.size < count) {
    distances.add(random.int(0, 2 * half - 1));
  }
  return [...distances]
    .sort((a, b) => a - b)
    .map((distance) => {
      const x = Math.min(distance % half, width);
      const y = (distance % half) - x;
      return distance < half ? { x: left + x, y: bottom + y } : { x: left + width - x, y: bottom + height - y };
    });
};
