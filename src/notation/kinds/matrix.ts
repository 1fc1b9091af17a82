// `matrix(n, 1..9, symmetric, diagonal 0)`: n lines of n integers.
import { itemAt } from '../../support/required.js';
import { absolute, compare, greatest, type Int, least } from '../exact.js';
import { type Expression, getArray } from '../field.js';
import { evaluateLength } from '../length.js';
import type { Part } from '../notation.js';
import { parseExpression, parseLength } from '../syntax/expression.js';
import { type ParseState, type StatementKind, unusedName } from '../syntax/parse-state.js';
import type { Values } from '../values.js';
import { heldBy } from './bounds.js';
import { type Bounds, type IntegerField, integerArray, integerField, parseBounds } from './integer.js';
import { parseOptions } from './options.js';
import { parseRows, type Violation } from './rows.js';

const ANY_ORDER = { distinct: false, sorted: false };

interface Matrix {
  /** Its `low` and `high` are the bounds off the diagonal. */
  readonly field: IntegerField;
  readonly isSymmetric: boolean;
  readonly diagonal: Expression | undefined;
}

/** The diagonal may lie outside the bounds, as 0 does beside distances from 1. */
const matrixField = (name: string, source: string, bounds: Bounds, diagonal: Expression | undefined): IntegerField => {
  if (diagonal === undefined) {
    return integerField(name, source, bounds);
  }
  const range = {
    min: least(bounds.range.min, diagonal.range.min),
    max: greatest(bounds.range.max, diagonal.range.max),
  };
  return { ...integerField(name, source, { ...bounds, range }), rangeIn: () => range };
};

const rowsOf = ({ field }: Matrix, values: Values): Int[][] => getArray(values, field) as Int[][];

const findViolation = (matrix: Matrix, values: Values): Violation | undefined => {
  const { field, isSymmetric } = matrix;
  const rows = rowsOf(matrix, values);
  const diagonal = matrix.diagonal?.evaluate(values);
  const min = field.low.evaluate(values);
  const max = field.high.evaluate(values);
  const show = (row: number, column: number): string =>
    `${field.name}[${row + 1}][${column + 1}] = ${itemAt(rows, row)[column]}`;
  const findFault = (value: Int, row: number, column: number): string | undefined => {
    if (row === column && diagonal !== undefined) {
      return compare(value, diagonal) === 0 ? undefined : `is on the diagonal, which must be ${diagonal}`;
    }
    if (value < min || value > max) {
      return value < min ? `is below its bound ${min}` : `is above its bound ${max}`;
    }
    return isSymmetric && column < row && value !== itemAt(rows, column)[row]
      ? `differs from ${show(column, row)}, but the matrix must be symmetric`
      : undefined;
  };
  for (const [row, items] of rows.entries()) {
    const column = items.findIndex((value, index) => findFault(value, row, index) !== undefined);
    if (column >= 0) {
      return { row, reason: `${show(row, column)} ${findFault(itemAt(items, column), row, column)}` };
    }
  }
  return undefined;
};

/** Sets the diagonal, and gives each two mirrored entries the value that `choose` takes of the upper and the lower. */
const applyRules = (
  matrix: Matrix,
  rows: Int[][],
  values: Values,
  choose: (upper: Int, lower: Int) => Int,
): Int[][] => {
  const diagonal = matrix.diagonal?.evaluate(values);
  return rows.map((items, row) =>
    items.map((value, column) => {
      if (row === column || !matrix.isSymmetric) {
        return heldBy(matrix.field, row === column ? (diagonal ?? value) : value);
      }
      const mirrored = itemAt(itemAt(rows, column), row);
      return heldBy(matrix.field, row < column ? choose(value, mirrored) : choose(mirrored, value));
    }),
  );
};

const nearerZero = (a: Int, b: Int): Int => (absolute(b) < absolute(a) ? b : a);

const parse = (state: ParseState): Part | undefined => {
  const { tokens } = state;
  const word = tokens.acceptCall('matrix');
  if (word === undefined) {
    return undefined;
  }
  const size = parseLength(state);
  tokens.expect(',', '"," and the range of the entries, as in matrix(n, 0..9)');
  if (tokens.peek(1).text === ',') {
    tokens.fail('a matrix here is square, as in matrix(n, 0..9). For n rows of m, write n times: a[m]:0..9.');
  }
  const bounds = parseBounds(state);
  let diagonal: Expression | undefined;
  const words = parseOptions(tokens, 'matrix', ['symmetric', 'diagonal'], (option) => {
    diagonal = option === 'diagonal' ? parseExpression(state) : diagonal;
  });
  const source = tokens.since(word);
  const field = matrixField(unusedName(state, 'matrix'), source, bounds, diagonal);
  const matrix: Matrix = { field, isSymmetric: words.has('symmetric'), diagonal };
  return parseRows(state, {
    word,
    source,
    count: size,
    own: integerArray(field, size, ANY_ORDER),
    shrink: {
      restore(scope) {
        scope[field.name] = applyRules(matrix, rowsOf(matrix, scope), scope, nearerZero);
      },
    },
    findViolation: (values) => findViolation(matrix, values),
    drawColumns(sampler, values) {
      const length = evaluateLength(size, values);
      const min = greatest(field.low.evaluate(values), bounds.range.min);
      const max = least(field.high.evaluate(values), bounds.range.max);
      sampler.reserve(length);
      const rows = Array.from({ length }, () => sampler.integers(field, length, min, max, ANY_ORDER));
      return [applyRules(matrix, rows, values, (upper) => upper)];
    },
  });
};

export const matrixKind: StatementKind = { parse };
