// Checks that a polygon is simple, by the sweep of Shamos and Hoey, and that it turns as its rules say.
import { itemAt } from '../../../support/required.js';
import { Random } from '../../random.js';
import type { Violation } from '../rows.js';
import { comparePoints, type Point, turn, turnAt, vertexAt } from './geometry.js';
import { endOf, itemsOf, join, single, split, type Treap } from './treap.js';

export interface PolygonRules {
  readonly isConvex: boolean;
  /** Whether a vertex may lie on the line between its neighbours. */
  readonly allowsCollinear: boolean;
  /** 1 for counterclockwise and -1 for clockwise. Undefined for either. */
  readonly direction: 1 | -1 | undefined;
}

/** The side from the vertex `row` to the next, with its ends in the order of the sweep. */
interface Side {
  readonly row: number;
  readonly start: Point;
  readonly end: Point;
}

const show = ({ x, y }: Point): string => `(${x}, ${y})`;

const showSide = ({ start, end }: Side): string => `the side from ${show(start)} to ${show(end)}`;

const sideOf = (polygon: readonly Point[], row: number): Side => {
  const a = vertexAt(polygon, row);
  const b = vertexAt(polygon, row + 1);
  return comparePoints(a, b) < 0 ? { row, start: a, end: b } : { row, start: b, end: a };
};

const separates = ({ start, end }: Side, other: Side): boolean =>
  turn(start, end, other.start) * turn(start, end, other.end) < 0;

/** Sides that only touch are found when the sweep comes to the vertex where they do. */
const findCrossing = (a: Side | undefined, b: Side | undefined): Violation | undefined =>
  a !== undefined && b !== undefined && separates(a, b) && separates(b, a)
    ? { row: Math.max(a.row, b.row), reason: `${showSide(a)} crosses ${showSide(b)}` }
    : undefined;

/** `rows` are the indexes of the vertices from left to right, which must all differ. */
const findContact = (polygon: readonly Point[], rows: readonly number[]): Violation | undefined => {
  const random = new Random('priorities');
  let crossed: Treap<Side>;
  for (const row of rows) {
    const vertex = itemAt(polygon, row);
    const [below, rest] = split(crossed, ({ start, end }) => turn(start, end, vertex) > 0);
    const [through, above] = split(rest, ({ start, end }) => turn(start, end, vertex) === 0);
    const touched = itemsOf(through).find(({ end }) => end !== vertex);
    if (touched !== undefined) {
      return { row, reason: `the vertex ${show(vertex)} lies on ${showSide(touched)}` };
    }
    const starting = [(row + polygon.length - 1) % polygon.length, row]
      .map((side) => sideOf(polygon, side))
      .filter(({ start }) => start === vertex)
      .sort((a, b) => turn(vertex, b.end, a.end));
    const lower = endOf(below, 'right');
    const upper = endOf(above, 'left');
    const crossing = findCrossing(lower, starting[0] ?? upper) ?? findCrossing(starting.at(-1), upper);
    if (crossing !== undefined) {
      return crossing;
    }
    crossed = join(
      starting.reduce((tree, side) => join(tree, single(side, random.fraction())), below),
      above,
    );
  }
  return undefined;
};

const findWrongTurn = (rules: PolygonRules, polygon: readonly Point[], leftmost: number): Violation | undefined => {
  const direction = turnAt(polygon, leftmost);
  if (rules.direction === -direction) {
    const [found, wanted] = direction > 0 ? ['counterclockwise', 'clockwise'] : ['clockwise', 'counterclockwise'];
    return { reason: `the vertices run ${found}, but must run ${wanted}` };
  }
  for (const [row, vertex] of polygon.entries()) {
    const side = turnAt(polygon, row);
    if (side === 0 && !rules.allowsCollinear) {
      return {
        row,
        reason: `the vertex ${show(vertex)} is in line with its neighbours, which needs the word collinear`,
      };
    }
    if (side === -direction && rules.isConvex) {
      return { row, reason: `the polygon must be convex, but turns inward at ${show(vertex)}` };
    }
  }
  return undefined;
};

export const findViolation = (rules: PolygonRules, polygon: readonly Point[]): Violation | undefined => {
  if (polygon.length < 3) {
    return { reason: `a polygon has at least 3 vertices, but this has ${polygon.length}` };
  }
  const compareRows = (a: number, b: number): number => comparePoints(itemAt(polygon, a), itemAt(polygon, b));
  const rows = [...polygon.keys()].sort(compareRows);
  const repeated = rows.find((row, rank) => rank > 0 && compareRows(itemAt(rows, rank - 1), row) === 0);
  if (repeated !== undefined) {
    return { row: repeated, reason: `the vertex ${show(itemAt(polygon, repeated))} repeats an earlier one` };
  }
  return findContact(polygon, rows) ?? findWrongTurn(rules, polygon, itemAt(rows, 0));
};
