// `grid(...)`, `matrix(...)` and `polygon(...)`, for a repeated line that has nothing else.
import { required } from '../../../support/required.js';
import { EVIDENCE } from '../fields/columns.js';
import { countOf, type FieldSeries, fieldOf } from '../fields/model.js';
import { ASCII_CODES } from '../fields/words.js';
import { printAlphabet, quoted } from './alphabet.js';
import { chooseTie, exactLength } from './choose-ties.js';
import type { PrintContext } from './context.js';
import { fixedBound, printRange, printSide, printTie } from './range.js';

/** With more characters, the rows are words and not a map. */
const MAX_GRID_CHARACTERS = 8;
/** The evidence in each grid that has some character once. */
const BITS_PER_MARK = 3;

const printGrid = (context: PrintContext, field: FieldSeries, count: string): string | undefined => {
  const { findings, claims } = context;
  const { words } = findings.of(field);
  const letters = [...(words?.characters.subarray(0, ASCII_CODES).entries() ?? [])].flatMap(([code, times]) =>
    times > 0 ? { letter: String.fromCharCode(code), times } : [],
  );
  const isMap = letters.length <= MAX_GRID_CHARACTERS && letters.some(({ letter }) => /[.#*]/.test(letter));
  const width = exactLength(findings, field);
  if (words === undefined || !isMap || width === undefined || !claims.make(context.keyOf(field, 'grid'))) {
    return undefined;
  }
  context.rename(field, 'grid');
  const size = countOf(field.level).of;
  const grids = size === undefined ? 0 : findings.rangeOf(fieldOf(findings.model, size)).count;
  for (const { letter } of letters.filter(({ times }) => times === grids)) {
    const condition = `count(${context.nameOf(field)}, ${quoted(letter)}) == 1`;
    if (
      claims.weigh(context.keyOf(field, `one ${letter}`), condition, Math.max(EVIDENCE.fair, BITS_PER_MARK * grids))
    ) {
      context.conditions.push(condition);
    }
  }
  const wall = letters.find(
    ({ letter }) =>
      letter !== '.' && claims.propose(context.keyOf(field, `wall ${letter}`), 4 * context.sizeBitsOf(field.level)),
  );
  const parts = [count, printTie(context, width), printAlphabet(words.characters)];
  return `grid(${[...parts, ...(wall ? [`wall ${quoted(wall.letter)}`] : [])].join(', ')})`;
};

const printMatrix = (context: PrintContext, field: FieldSeries, count: string): string | undefined => {
  const { findings, claims } = context;
  const outer = required(field.level.parent, 'a line');
  const isSquare =
    countOf(outer).form === 'n' && countOf(field.level).form === 'n' && countOf(outer).of === countOf(field.level).of;
  const bits = isSquare && findings.of(field).type === 'integer' ? 3 * context.sizeBitsOf(outer) : 0;
  const has = (claim: string): boolean => claims.propose(context.keyOf(field, claim), bits);
  const { min } = findings.rangeOf(field);
  const words = ['symmetric', ...(min === 0 || min === -1 ? [`diagonal ${min}`] : [])].filter(has);
  if (words.length === 0) {
    return undefined;
  }
  context.rename(field, 'matrix');
  const isPositive = words.includes(`diagonal ${min}`) && has('positive');
  const range = isPositive ? `1..${printSide(context, field, 'high')}` : printRange(context, field);
  return `matrix(${[count, range, ...words].join(', ')})`;
};

const printPolygon = (context: PrintContext, x: FieldSeries, y: FieldSeries, count: string): string | undefined => {
  const { findings, claims } = context;
  const isCoordinate = (field: FieldSeries): boolean =>
    field.item.type === 'single' && findings.of(field).type === 'integer' && !chooseTie(findings, field, 'high');
  const has = (claim: string): boolean => claims.propose(context.keyOf(x, claim), context.sizeBitsOf(x.level));
  // Points in order of x often happen to be a polygon.
  if (![x, y].every(isCoordinate) || findings.of(x).order?.sorted.holds || !has('polygon')) {
    return undefined;
  }
  const [low, high] = (['low', 'high'] as const).map((side) => {
    const [ofX, ofY] = [fixedBound(context, x, side), fixedBound(context, y, side)];
    return (ofX.value < ofY.value === (side === 'low') ? ofX : ofY).text;
  });
  context.rename(x, 'x');
  context.rename(y, 'y');
  const words = [has('convex') && 'convex', !has('strict') && 'collinear', ['counterclockwise', 'clockwise'].find(has)];
  return `polygon(${[count, `${low}..${high}`, ...words.filter(Boolean)].join(', ')})`;
};

/** The statement that stands for all of a repeated line with these fields, if there is one. */
export const printTable = (
  context: PrintContext,
  fields: readonly FieldSeries[],
  count: string,
): string | undefined => {
  const [first, second, more] = fields;
  if (first === undefined || more !== undefined) {
    return undefined;
  }
  if (second !== undefined) {
    return printPolygon(context, first, second, count);
  }
  return first.item.type === 'array' ? printMatrix(context, first, count) : printGrid(context, first, count);
};
