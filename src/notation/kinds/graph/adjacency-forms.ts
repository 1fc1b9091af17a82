// The ways to write a graph with one line for each vertex. An arc is one entry there: an undirected edge has two.

import { itemAt } from '../../../support/required.js';
import { type Expression, getArray } from '../../field.js';
import { MAX_GENERATED } from '../../limits.js';
import type { Part } from '../../notation.js';
import { sequence } from '../../parts/sequence.js';
import type { ParseState } from '../../syntax/parse-state.js';
import { constant, variable } from '../../syntax/terms.js';
import type { Value, Values } from '../../values.js';
import { shiftedCount } from '../bounds.js';
import { ANY_ORDER, integerArray, singleInteger } from '../integer.js';
import { numberingField } from '../numbering.js';
import { freeSuffix } from '../rows.js';
import { stringPart } from '../string.js';
import { exactLength, textField } from '../text/length.js';
import type { GraphStatement } from './header.js';

export interface AdjacencyForm {
  readonly line: Part;
  /** How many numbers and characters all the lines have, given the value of each length. */
  countItems(lengthOf: (length: Expression) => number): number;
  /** The neighbours of each vertex, as written. */
  neighboursIn(values: Values): number[][];
  /** The value of each field of `line`. */
  toColumns(neighbours: number[][]): Value[][];
}

const listsForm = (state: ParseState, graph: GraphStatement): AdjacencyForm => {
  const { source, vertexCount, firstVertex, edgeCount, rules } = graph;
  const suffix = freeSuffix(state, 'degree', 'to');
  const maxDegree = rules.multi ? constant(MAX_GENERATED, `${MAX_GENERATED}`) : vertexCount;
  const degree = numberingField(`degree${suffix}`, source, shiftedCount(maxDegree, 1), 0);
  const to = numberingField(`to${suffix}`, source, vertexCount, firstVertex);
  return {
    line: sequence([singleInteger(degree), integerArray(to, variable(degree), ANY_ORDER)]),
    countItems: (lengthOf) => 2 * (lengthOf(vertexCount) + lengthOf(edgeCount)),
    neighboursIn: (values) => getArray(values, to) as number[][],
    toColumns: (neighbours) => [neighbours.map(({ length }) => length), neighbours],
  };
};

const matrixForm = (state: ParseState, graph: GraphStatement): AdjacencyForm => {
  const { source, vertexCount, firstVertex, letters } = graph;
  const name = `matrix${freeSuffix(state, 'matrix')}`;
  const line =
    letters === undefined
      ? integerArray(numberingField(name, source, constant(2, '2'), 0), vertexCount, ANY_ORDER)
      : stringPart(textField(name, source, exactLength(vertexCount)), letters);
  const [noEdge, edge] = letters ?? [0, 1];
  const readRow = (row: ArrayLike<Value>): number[] => {
    const neighbours: number[] = [];
    for (let column = 0; column < row.length; column++) {
      if (row[column] === edge) {
        neighbours.push(firstVertex + column);
      }
    }
    return neighbours;
  };
  const writeRow = (neighbours: readonly number[], size: number): Value => {
    const row = new Array(size).fill(noEdge);
    for (const vertex of neighbours) {
      row[vertex - firstVertex] = edge;
    }
    return letters === undefined ? row : row.join('');
  };
  return {
    line,
    countItems: (lengthOf) => lengthOf(vertexCount) * (lengthOf(vertexCount) + 1),
    neighboursIn: (values) => (getArray(values, itemAt(line.fields, 0)) as ArrayLike<Value>[]).map(readRow),
    toColumns: (neighbours) => [neighbours.map((row) => writeRow(row, neighbours.length))],
  };
};

export const adjacencyForm = (state: ParseState, graph: GraphStatement): AdjacencyForm =>
  graph.form === 'lists' ? listsForm(state, graph) : matrixForm(state, graph);
