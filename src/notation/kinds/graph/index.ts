// `tree(n)` and `graph(n, m, connected) w:1..1e9`.
import { type Constraint, type Expression, fieldsUsedBy } from '../../field.js';
import type { Part } from '../../notation.js';
import type { ParseState, StatementKind } from '../../syntax/parse-state.js';
import type { Values } from '../../values.js';
import { parseAdjacency } from './adjacency.js';
import { parseEdgeList } from './edge-list.js';
import { parseHeader } from './header.js';
import { graphPatternsFor } from './patterns.js';
import { type GraphHeader, hasEnoughEdges, hasRoomForEdges } from './rules.js';

const edgeCountConstraint = (
  { vertexCount, rules }: GraphHeader,
  edgeCount: Expression,
  test: typeof hasEnoughEdges,
): Constraint => ({
  uses: fieldsUsedBy([vertexCount, edgeCount]),
  evaluate: (values: Values): boolean => test(rules, vertexCount.evaluate(values), edgeCount.evaluate(values)),
});

const parse = (state: ParseState): Part | undefined => {
  const word = state.tokens.acceptCall('tree') ?? state.tokens.acceptCall('graph');
  if (word === undefined) {
    return undefined;
  }
  const graph = parseHeader(state, word);
  const part = graph.form === 'edges' ? parseEdgeList(state, graph) : parseAdjacency(state, graph);
  if (!graph.isTree) {
    state.constraints.push(
      edgeCountConstraint(graph, graph.maxEdgeCount ?? graph.edgeCount, hasEnoughEdges),
      edgeCountConstraint(graph, graph.edgeCount, hasRoomForEdges),
    );
  }
  return part;
};

export const graphKind: StatementKind = { parse, patternsFor: graphPatternsFor };
