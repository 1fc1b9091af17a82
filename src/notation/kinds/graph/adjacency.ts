// `graph(n, lists)` and `graph(n, matrix)`: a tree or a graph with one line for each vertex.
import { itemAt } from '../../../support/required.js';
import { counted } from '../../../support/units.js';
import { DEAD_END } from '../../errors.js';
import { add, clamp, greatest, least, sameTypeAs, subtract } from '../../exact.js';
import type { Field } from '../../field.js';
import type { ShrinkRules } from '../../layout.js';
import { evaluateLength } from '../../length.js';
import type { Part, Sampler } from '../../notation.js';
import { allChunks } from '../../reduce/shrink-order.js';
import type { ParseState } from '../../syntax/parse-state.js';
import type { Values } from '../../values.js';
import { parseRows, type Violation } from '../rows.js';
import { type AdjacencyForm, adjacencyForm } from './adjacency-forms.js';
import { edgesOf, findOneWayEdge, neighboursOf } from './arcs.js';
import { findGraphViolation } from './check.js';
import { drawEdges, withRoot } from './draw.js';
import type { GraphStatement } from './header.js';
import { graphPattern } from './patterns.js';
import { type Edges, type GraphHeader, hasDirections, maxDistinctEdges } from './rules.js';
import { withoutVertices } from './without-vertices.js';

/** The most edges to draw where the input does not state their number: a complete graph of 1,000 vertices. */
const MAX_UNSTATED_EDGES = 500_000;

const findAdjacencyViolation = (graph: GraphHeader, neighbours: number[][], values: Values): Violation | undefined => {
  const oneWayEdge = hasDirections(graph.rules) ? undefined : findOneWayEdge(graph, neighbours);
  if (oneWayEdge !== undefined) {
    return oneWayEdge;
  }
  const edges = edgesOf(graph, neighbours);
  const violation = findGraphViolation(graph, values, edges);
  if (violation !== undefined) {
    const { reason, row } = violation;
    return { reason, row: row === undefined ? undefined : itemAt(edges.from, row) - graph.firstVertex };
  }
  const count = edges.from.length;
  const min = graph.edgeCount.evaluate(values);
  const max = graph.maxEdgeCount?.evaluate(values) ?? min;
  const bound = count < min ? `at least ${min}` : `at most ${max}`;
  return count < min || count > max
    ? { reason: `the graph has ${counted(count, 'edge')}, but must have ${min === max ? min : bound}` }
    : undefined;
};

const drawEdgeCount = (sampler: Sampler, graph: GraphHeader, field: Field, values: Values): number => {
  const { rules, edgeCount, maxEdgeCount } = graph;
  if (maxEdgeCount === undefined) {
    return evaluateLength(edgeCount, values);
  }
  const vertexCount = evaluateLength(graph.vertexCount, values);
  const min = greatest(edgeCount.evaluate(values), rules.connected ? Math.max(0, vertexCount - 1) : 0);
  const room = Number(maxDistinctEdges(rules, vertexCount)) * (rules.multi ? 2 : 1);
  const max = least(maxEdgeCount.evaluate(values), greatest(min, Math.min(room, MAX_UNSTATED_EDGES)));
  if (min > max) {
    throw DEAD_END;
  }
  const planned = graphPattern(sampler.family).edgeCount?.(vertexCount, sampler.random);
  return Number(planned === undefined ? sampler.integer(field, min, max) : clamp(planned, min, max));
};

const shrinkRules = (graph: GraphHeader, form: AdjacencyForm): ShrinkRules => {
  const { vertexCount, edgeCount, maxEdgeCount, root } = graph;
  const edgesIn = (scope: Values): Edges => edgesOf(graph, form.neighboursIn(scope));
  const toValues = (neighbours: number[][]): Values =>
    Object.fromEntries(
      form.toColumns(neighbours).map((column, index) => [itemAt(form.line.fields, index).name, column]),
    );
  const withEdges = (scope: Values, edges: Edges): Values =>
    toValues(neighboursOf(graph, edges, evaluateLength(vertexCount, scope)));
  const statedCount = maxEdgeCount ? undefined : edgeCount.uses.find((field) => !vertexCount.uses.includes(field));
  return {
    deleteElements(scope, deletion) {
      const size = form.neighboursIn(scope).length - evaluateLength(vertexCount, scope);
      Object.assign(scope, withEdges(scope, withoutVertices(graph, edgesIn(scope), { ...deletion, size })));
    },
    restore(scope) {
      const edges = edgesIn(scope);
      const wantedRoot = root && Number(root.evaluate(scope));
      if (wantedRoot !== undefined && edges.to.includes(wantedRoot)) {
        Object.assign(scope, withEdges(scope, withRoot(edges, wantedRoot)));
      }
      if (statedCount !== undefined) {
        const value = scope[statedCount.name] as number;
        const surplus = subtract(edges.from.length, edgeCount.evaluate(scope));
        scope[statedCount.name] = sameTypeAs(value, add(value, surplus));
      }
    },
    *simplify(scope) {
      const { from, to } = edgesIn(scope);
      for (const { start, size } of graph.isTree ? [] : allChunks(from.length, from.length)) {
        yield withEdges(scope, { from: from.toSpliced(start, size), to: to.toSpliced(start, size) });
      }
    },
    measure(scope) {
      const neighbours = form.neighboursIn(scope);
      return { elements: neighbours.reduce((sum, row) => sum + row.length, neighbours.length), distance: 0 };
    },
  };
};

export const parseAdjacency = (state: ParseState, graph: GraphStatement): Part => {
  const { word, source, vertexCount, edgeCount, maxEdgeCount } = graph;
  if (!state.tokens.atLineEnd()) {
    state.tokens.fail('lists and a matrix take no further fields. For weights, list the edges: graph(n, m) w:1..9.');
  }
  const form = adjacencyForm(state, graph);
  const { fields } = form.line;
  const edgesIn = (values: Values): Edges => edgesOf(graph, form.neighboursIn(values));
  const hasStatedRange = maxEdgeCount !== undefined && maxEdgeCount.range.max < Number.MAX_SAFE_INTEGER;
  const measure = (values: Values): number[] => [edgesIn(values).from.length];
  const lines = parseRows(state, {
    word,
    source,
    count: vertexCount,
    own: form.line,
    shrink: shrinkRules(graph, form),
    ranges: hasStatedRange
      ? [{ name: 'the number of edges', source, low: edgeCount, high: maxEdgeCount, measure }]
      : [],
    findViolation: (values) => findAdjacencyViolation(graph, form.neighboursIn(values), values),
    drawColumns(sampler, values) {
      const size = evaluateLength(vertexCount, values);
      sampler.reserve(graph.form === 'matrix' ? size * size : size);
      const count = drawEdgeCount(sampler, graph, itemAt(fields, 0), values);
      return form.toColumns(neighboursOf(graph, drawEdges(sampler, graph, values, count), size));
    },
  });
  state.graphs.push({ ...graph, fields, edgesIn });
  return {
    ...lines,
    layout: [{ ...lines.layout[0], body: fields.map((field) => ({ kind: 'opaque', field, length: undefined })) }],
    lengths: [vertexCount, edgeCount],
    countItems: form.countItems,
  };
};
