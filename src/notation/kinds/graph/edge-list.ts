// A tree or a graph with one line for each edge.
import { itemAt } from '../../../support/required.js';
import { type Field, getArray } from '../../field.js';
import type { EdgesLayout } from '../../layout.js';
import { evaluateLength } from '../../length.js';
import type { Part } from '../../notation.js';
import { sequence } from '../../parts/sequence.js';
import type { ParseState } from '../../syntax/parse-state.js';
import type { Values } from '../../values.js';
import { singleInteger } from '../integer.js';
import { numberingField } from '../numbering.js';
import { freeSuffix, parseRows } from '../rows.js';
import { findGraphViolation } from './check.js';
import { drawEdges, withRoot } from './draw.js';
import type { GraphStatement } from './header.js';
import { type Edges, type GraphHeader, hasDirections } from './rules.js';

/** Puts back the root and the order of the ends, which merging two vertices may have changed. */
const restoreEdges = ({ root, rules }: GraphHeader, edges: Edges, scope: Values): Edges => {
  if (root !== undefined) {
    return withRoot(edges, Number(root.evaluate(scope)));
  }
  if (rules.increasing && !hasDirections(rules)) {
    return {
      from: edges.from.map((vertex, edge) => Math.min(vertex, itemAt(edges.to, edge))),
      to: edges.to.map((vertex, edge) => Math.max(vertex, itemAt(edges.from, edge))),
    };
  }
  return edges;
};

export const parseEdgeList = (state: ParseState, graph: GraphStatement): Part => {
  const { word, source, vertexCount, firstVertex, edgeCount, root, rules } = graph;
  const suffix = freeSuffix(state, 'from', 'to');
  const from = numberingField(`from${suffix}`, source, vertexCount, firstVertex);
  const to = numberingField(`to${suffix}`, source, vertexCount, firstVertex);
  const verticesOf = (values: Values, field: Field): number[] => getArray(values, field) as number[];
  const edgesIn = (values: Values): Edges => ({ from: verticesOf(values, from), to: verticesOf(values, to) });
  const lines = parseRows(state, {
    word,
    source,
    count: edgeCount,
    own: sequence([singleInteger(from), singleInteger(to)]),
    shrink:
      root === undefined && !rules.increasing
        ? undefined
        : {
            restore(scope) {
              const edges = restoreEdges(graph, edgesIn(scope), scope);
              scope[from.name] = edges.from;
              scope[to.name] = edges.to;
            },
          },
    findViolation: (values) => findGraphViolation(graph, values, edgesIn(values)),
    drawColumns(sampler, values) {
      const edges = drawEdges(sampler, graph, values, evaluateLength(edgeCount, values));
      return [edges.from, edges.to];
    },
  });
  state.graphs.push({ ...graph, fields: [from, to], edgesIn });
  const layout: EdgesLayout = {
    ...lines.layout[0],
    kind: 'edges',
    vertices: vertexCount,
    from,
    to,
    simple: !rules.multi && !rules.loops,
    directed: rules.directed,
  };
  return { ...lines, layout: [layout], lengths: [vertexCount, ...lines.lengths] };
};
