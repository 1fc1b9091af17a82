// `polygon(n, -1e9..1e9, convex)`: a line for each vertex, in order round the polygon.
import { itemAt } from '../../../support/required.js';
import { DEAD_END } from '../../errors.js';
import { type Int, maxAbsolute } from '../../exact.js';
import { getArray } from '../../field.js';
import { evaluateLength } from '../../length.js';
import type { Part, Sampler } from '../../notation.js';
import { sequence } from '../../parts/sequence.js';
import type { Random } from '../../random.js';
import { parseLength } from '../../syntax/expression.js';
import type { ParseState, StatementKind } from '../../syntax/parse-state.js';
import type { Values } from '../../values.js';
import { patternsIn, withPatterns } from '../edge-cases.js';
import { ANY_ORDER, type Bounds, type IntegerField, integerField, parseBounds, singleInteger } from '../integer.js';
import { expectRange, parseOptions } from '../options.js';
import { freeSuffix, parseRows } from '../rows.js';
import { findViolation, type PolygonRules } from './check.js';
import { drawConvex, drawRectangle } from './convex.js';
import { type Box, boxAround, MAX_COORDINATE, type Point } from './geometry.js';
import { drawSimple, fan, monotone } from './simple.js';

const WORDS = ['simple', 'convex', 'collinear', 'clockwise', 'counterclockwise'] as const;

/** Makes a counterclockwise polygon from random points, the box around those and the box that the bounds allow. */
type Shape = (random: Random, points: readonly Point[], boxes: readonly [Box, Box]) => Point[] | undefined;

const spiky: Shape = (random, points, boxes) => drawSimple(random, fan, points, boxes);

const zigzag: Shape = (random, points, boxes) => drawSimple(random, monotone, points, boxes);

const rectangle: Shape = (random, points, [, limit]) => drawRectangle(random, points.length, limit);

/** Keeps only the number of the points. */
const largest: Shape = (random, points, [, limit]) =>
  drawConvex(
    random,
    points.map(() => itemAt(points, 0)),
    [limit],
  );

const patternsOf = ({ isConvex, allowsCollinear }: PolygonRules): ReadonlyMap<string, Shape> => {
  const patterns = new Map([['largest-polygon', largest]]);
  if (!isConvex) {
    patterns.set('spiky-polygon', spiky).set('zigzag-polygon', zigzag);
  }
  return allowsCollinear ? patterns.set('rectangle', rectangle) : patterns;
};

interface Polygon extends PolygonRules {
  readonly x: IntegerField;
  readonly y: IntegerField;
  readonly patterns: ReadonlyMap<string, Shape>;
}

const toPoints = (xs: readonly unknown[], ys: readonly unknown[]): Point[] =>
  xs.map((x, index) => ({ x: x as number, y: ys[index] as number }));

const drawPolygon = (sampler: Sampler, polygon: Polygon, count: number, values: Values): Point[] => {
  if (count < 3) {
    throw DEAD_END;
  }
  const { random } = sampler;
  const ends = (field: IntegerField): [Int, Int] => {
    const { min, max } = field.rangeIn(values);
    return [min, max];
  };
  const coordinates = (field: IntegerField): Int[] => sampler.integers(field, count, ...ends(field), ANY_ORDER);
  const points = toPoints(coordinates(polygon.x), coordinates(polygon.y));
  const boxes = [boxAround(points), boxAround(toPoints(ends(polygon.x), ends(polygon.y)))] as const;
  const shapes = [
    sampler.pattern(polygon.patterns),
    ...(polygon.isConvex ? [drawConvex] : [...random.shuffle([spiky, zigzag]), drawConvex]),
    polygon.allowsCollinear ? rectangle : undefined,
  ];
  for (const shape of shapes) {
    const vertices = shape?.(random, points, boxes);
    if (vertices !== undefined) {
      const start = random.int(0, count - 1);
      const rotated = [...vertices.slice(start), ...vertices.slice(0, start)];
      return (polygon.direction ?? random.pick([1, -1])) > 0 ? rotated : rotated.reverse();
    }
  }
  throw DEAD_END;
};

const parseCoordinateBounds = (state: ParseState): Bounds => {
  const first = state.tokens.peek();
  const bounds = parseBounds(state);
  return maxAbsolute(bounds.range) > MAX_COORDINATE
    ? state.tokens.fail('the coordinates of a polygon must stay within -1e15..1e15.', first)
    : bounds;
};

const parse = (state: ParseState): Part | undefined => {
  const { tokens } = state;
  const word = tokens.acceptCall('polygon');
  if (word === undefined) {
    return undefined;
  }
  const count = parseLength(state);
  expectRange(state, 'the range of the coordinates, as in polygon(n, -1e9..1e9)');
  const xBounds = parseCoordinateBounds(state);
  // A word for the kind of polygon stands alone between its commas.
  const hasSecondRange = tokens.peek(1).type !== 'name' || /^(\.\.|[-+*/(^[])$/.test(tokens.peek(2).text);
  const yBounds = hasSecondRange && tokens.accept(',') ? parseCoordinateBounds(state) : xBounds;
  const words = parseOptions(tokens, 'polygon', WORDS);
  if (count.range.max < 3 || (words.has('clockwise') && words.has('counterclockwise'))) {
    tokens.fail(
      count.range.max < 3 ? 'a polygon has at least 3 vertices.' : 'for either direction, name neither.',
      word,
    );
  }
  const counterclockwise = words.has('counterclockwise') ? 1 : undefined;
  const rules: PolygonRules = {
    isConvex: words.has('convex'),
    allowsCollinear: words.has('collinear'),
    direction: words.has('clockwise') ? -1 : counterclockwise,
  };
  const source = tokens.since(word);
  const suffix = freeSuffix(state, 'x', 'y');
  const patterns = patternsOf(rules);
  const x = withPatterns(integerField(`x${suffix}`, source, xBounds), patterns);
  const y = integerField(`y${suffix}`, source, yBounds);
  state.constraints.push({ uses: count.uses, evaluate: (values) => count.evaluate(values) >= 3 });
  return parseRows(state, {
    word,
    source,
    count,
    own: sequence([singleInteger(x), singleInteger(y)]),
    shrink: {},
    findViolation: (values) => findViolation(rules, toPoints(getArray(values, x), getArray(values, y))),
    drawColumns(sampler, values) {
      const vertices = drawPolygon(sampler, { ...rules, x, y, patterns }, evaluateLength(count, values), values);
      return [vertices.map((vertex) => vertex.x), vertices.map((vertex) => vertex.y)];
    },
  });
};

export const polygonKind: StatementKind = {
  parse,
  patternsFor: patternsIn(patternsOf({ isConvex: false, allowsCollinear: true, direction: undefined })),
};
