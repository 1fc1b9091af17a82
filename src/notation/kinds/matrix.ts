// `matrix(n, 1..9, symmetric, diagonal 0)`: n lines of n integers, or with `matrix(n, m, 1..9)`, of m.
import { itemAt } from '../../support/required.js';
import { absolute, clamp, compare, greatest, type Int, least } from '../exact.js';
import { type Expression, fieldsUsedBy, getArray } from '../field.js';
import { evaluateLength } from '../length.js';
import type { Part } from '../notation.js';
import { parseExpression, parseLength } from '../syntax/expression.js';
import { type ParseState, type StatementKind, unusedName } from '../syntax/parse-state.js';
import type { Tokens } from '../syntax/tokens.js';
import type { Values } from '../values.js';
import { heldBy } from './bounds.js';
import { ANY_ORDER, type IntegerField, integerArray, integerField, parseBounds } from './integer.js';
import { expectRange, parseOptions } from './options.js';
import { parseRows, type Violation } from './rows.js';
import { rangeOfNumbers } from './stated-ranges.js';

interface Matrix {
  readonly field: IntegerField;
  /** Its bounds are those of the entries that are not fixed by `diagonal`. */
  readonly entries: IntegerField;
  readonly isSymmetric: boolean;
  readonly diagonal: Expression | undefined;
}

/** The diagonal may lie outside the bounds, as 0 does beside distances from 1. */
const withDiagonal = (entries: IntegerField, diagonal: Expression): IntegerField => {
  const widen = (bound: Expression, choose: typeof least): Expression => ({
    source: bound.source,
    uses: fieldsUsedBy([bound, diagonal]),
    range: { min: choose(bound.range.min, diagonal.range.min), max: choose(bound.range.max, diagonal.range.max) },
    evaluate: (values) => choose(bound.evaluate(values), diagonal.evaluate(values)),
  });
  const range = {
    min: least(entries.range.min, diagonal.range.min),
    max: greatest(entries.range.max, diagonal.range.max),
  };
  const bounds = { low: widen(entries.low, least), high: widen(entries.high, greatest), range };
  return integerField(entries.name, entries.source, bounds);
};

const rowsOf = ({ field }: Matrix, values: Values): Int[][] => getArray(values, field) as Int[][];

const findViolation = (matrix: Matrix, values: Values): Violation | undefined => {
  const { field, isSymmetric } = matrix;
  const rows = rowsOf(matrix, values);
  const diagonal = matrix.diagonal?.evaluate(values);
  const { min, max } = matrix.entries.rangeIn(values);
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

/** Keeps the bounds and the diagonal, and gives mirrored entries the one that `choose` takes of the upper and the lower. */
const applyRules = (
  matrix: Matrix,
  rows: Int[][],
  values: Values,
  choose: (upper: Int, lower: Int) => Int,
): Int[][] => {
  const diagonal = matrix.diagonal?.evaluate(values);
  const { min, max } = matrix.entries.rangeIn(values);
  const entryAt = (value: Int, row: number, column: number): Int => {
    if (row === column && diagonal !== undefined) {
      return diagonal;
    }
    const mirrored = matrix.isSymmetric ? itemAt(itemAt(rows, column), row) : value;
    return clamp(row < column ? choose(value, mirrored) : choose(mirrored, value), min, max);
  };
  return rows.map((items, row) => items.map((value, column) => heldBy(matrix.field, entryAt(value, row, column))));
};

const nearerZero = (a: Int, b: Int): Int => (absolute(b) < absolute(a) ? b : a);

const freeEntries = (matrix: Matrix, values: Values): Int[] =>
  rowsOf(matrix, values).flatMap((items, row) => (matrix.diagonal === undefined ? items : items.toSpliced(row, 1)));

/** Whether a second length comes before the range. */
const isWidthNext = (tokens: Tokens): boolean => {
  let depth = 0;
  let ahead = 0;
  for (; !tokens.atLineEnd(ahead) && (depth > 0 || !['..', ','].includes(tokens.peek(ahead).text)); ahead++) {
    depth += Number(tokens.peek(ahead).text === '(') - Number(tokens.peek(ahead).text === ')');
  }
  return tokens.peek(ahead).text === ',';
};

const parse = (state: ParseState): Part | undefined => {
  const { tokens } = state;
  const word = tokens.acceptCall('matrix');
  if (word === undefined) {
    return undefined;
  }
  const parseSize = (): Expression => {
    const size = parseLength(state);
    expectRange(state, 'the range of the entries, as in matrix(n, 0..9)');
    return size;
  };
  const height = parseSize();
  const width = isWidthNext(tokens) ? parseSize() : height;
  const bounds = parseBounds(state);
  let diagonal: Expression | undefined;
  const words = parseOptions(tokens, 'matrix', ['symmetric', 'diagonal'], (option, token) => {
    if (width.source !== height.source) {
      tokens.fail(`${option} needs a square matrix, as in matrix(n, 0..9).`, token);
    }
    if (option === 'diagonal') {
      diagonal = /^[,)]$/.test(tokens.peek().text)
        ? tokens.expected('a value, as in diagonal 0')
        : parseExpression(state);
    }
  });
  const source = tokens.since(word);
  const entries = integerField(unusedName(state, 'matrix'), source, bounds);
  const field = diagonal === undefined ? entries : withDiagonal(entries, diagonal);
  const matrix: Matrix = { field, entries, isSymmetric: words.has('symmetric'), diagonal };
  return parseRows(state, {
    word,
    source,
    count: height,
    own: integerArray(field, width, ANY_ORDER),
    shrink: {
      restore(scope) {
        scope[field.name] = applyRules(matrix, rowsOf(matrix, scope), scope, nearerZero);
      },
    },
    ranges: [
      { ...rangeOfNumbers(entries), name: `an entry of ${field.name}`, measure: (scope) => freeEntries(matrix, scope) },
    ],
    findViolation: (values) => findViolation(matrix, values),
    drawColumns(sampler, values) {
      const length = evaluateLength(height, values);
      const { min, max } = entries.rangeIn(values);
      sampler.reserve(length);
      const drawRow = (): Int[] => sampler.integers(field, evaluateLength(width, values), min, max, ANY_ORDER);
      return [applyRules(matrix, Array.from({ length }, drawRow), values, (upper) => upper)];
    },
  });
};

export const matrixKind: StatementKind = { parse };
