// `tree(n)` and `graph(n, m, connected) w:1..1e9`.

import { itemAt } from '../../../support/required.js';
import { suggest } from '../../../support/suggest.js';
import { InputError } from '../../errors.js';
import { greatest, type Int, subtract } from '../../exact.js';
import { type Constraint, type Expression, fieldsUsedBy, getArray } from '../../field.js';
import { evaluateLength } from '../../length.js';
import type { Part } from '../../notation.js';
import { repeat } from '../../parts/repeat.js';
import { sequence } from '../../parts/sequence.js';
import { parseLength } from '../../syntax/expression.js';
import { declare, type ParseState, parseRepeated, type StatementKind } from '../../syntax/parse-state.js';
import { parseRestOfRow } from '../../syntax/row.js';
import type { Token, Tokens } from '../../syntax/tokens.js';
import type { Values } from '../../values.js';
import { indexField, singleInteger } from '../integer.js';
import { findViolation } from './check.js';
import { drawEdges } from './draw.js';
import { graphPattern, graphPatternsFor } from './patterns.js';
import { type Graph, type GraphRules, hasEnoughEdges, hasRoomForEdges, isForest } from './rules.js';

const RULE_NAMES = ['connected', 'directed', 'acyclic', 'dag', 'multi', 'loops'];
const TREE_RULES: GraphRules = { connected: true, directed: false, acyclic: true, multi: false, loops: false };

const parseRules = (tokens: Tokens): GraphRules => {
  let rules = { ...TREE_RULES, connected: false, acyclic: false };
  while (tokens.accept(',')) {
    const word = tokens.peek().type === 'name' ? tokens.next() : tokens.expected(`one of ${RULE_NAMES.join(', ')}`);
    if (!RULE_NAMES.includes(word.text)) {
      tokens.fail(`unknown kind of graph. ${suggest(word.text, RULE_NAMES)}`, word);
    }
    rules = word.text === 'dag' ? { ...rules, directed: true, acyclic: true } : { ...rules, [word.text]: true };
  }
  if ((rules.acyclic && rules.loops) || (isForest(rules) && rules.multi)) {
    tokens.fail(`${rules.loops ? 'a loop' : 'a repeated undirected edge'} is a cycle, so this cannot be acyclic.`);
  }
  return rules;
};

const treeEdgeCount = ({ source, uses, range, evaluate }: Expression): Expression => ({
  source: `${source} - 1`,
  uses,
  range: { min: greatest(0, subtract(range.min, 1)), max: greatest(0, subtract(range.max, 1)) },
  evaluate: (values: Values): Int => greatest(0, subtract(evaluate(values), 1)),
});

const parseHeader = (state: ParseState, word: Token): Graph => {
  const { tokens } = state;
  const first = tokens.peek();
  const vertexCount = parseLength(state);
  if (vertexCount.range.max > Number.MAX_SAFE_INTEGER) {
    tokens.fail('the number of vertices must stay below 2^53.', first);
  }
  const isTree = word.text === 'tree';
  if (!isTree) {
    tokens.expect(',', '"," and the number of edges, as in graph(n, m)');
  }
  const edgeCount = isTree ? treeEdgeCount(vertexCount) : parseLength(state);
  const rules = isTree ? TREE_RULES : parseRules(tokens);
  tokens.expect(')');
  return { source: tokens.since(word), vertexCount, edgeCount, rules, isTree };
};

/** Declares `from` and `to`, or the first numbered pair of those names that is not taken. */
const declareEnds = (state: ParseState, word: Token, { source, vertexCount }: Graph): Part => {
  let suffix = '';
  for (let number = 2; state.names.has(`from${suffix}`) || state.names.has(`to${suffix}`); number++) {
    suffix = `${number}`;
  }
  const ends = [`from${suffix}`, `to${suffix}`].map((text) => {
    const field = indexField(text, source, vertexCount);
    declare(state, { name: { ...word, text }, length: undefined }, field);
    return singleInteger(field);
  });
  return sequence(ends);
};

const edgeCountConstraints = ({ vertexCount, edgeCount, rules }: Graph): Constraint[] =>
  [hasEnoughEdges, hasRoomForEdges].map((test) => ({
    uses: fieldsUsedBy([vertexCount, edgeCount]),
    evaluate: (values: Values): boolean => test(rules, vertexCount.evaluate(values), edgeCount.evaluate(values)),
  }));

/** One line for each edge: the two `ends`, then the `rest` of the line, such as a weight. */
const edgeLines = ({ source, vertexCount, edgeCount, rules }: Graph, ends: Part, rest: Part): Part => {
  const from = itemAt(ends.fields, 0);
  const to = itemAt(ends.fields, 1);
  const line = sequence([ends, rest]);
  const lines = repeat(edgeCount, line);
  return {
    ...lines,
    layout: [
      {
        kind: 'edges',
        count: edgeCount,
        fields: line.fields,
        body: line.layout,
        vertices: vertexCount,
        from,
        to,
        simple: !rules.multi && !rules.loops,
        directed: rules.directed,
      },
    ],
    lengths: [vertexCount, ...lines.lengths],
    read(reader, values) {
      const firstLine = reader.line;
      lines.read(reader, values);
      const edges = { from: getArray(values, from) as number[], to: getArray(values, to) as number[] };
      const violation = findViolation(rules, evaluateLength(vertexCount, values), edges);
      if (violation !== undefined) {
        throw new InputError(`${violation.reason} (${source})`, firstLine + (violation.edge ?? 0));
      }
    },
    draw(sampler, values) {
      const request = {
        rules,
        vertexCount: evaluateLength(vertexCount, values),
        edgeCount: evaluateLength(edgeCount, values),
      };
      sampler.reserve(2 * request.edgeCount);
      const edges = drawEdges(sampler.random, graphPattern(sampler.family), request);
      let edge = 0;
      // A round that meets a dead end runs again with the same edge.
      const draw = (): void => {
        values[from.name] = itemAt(edges.from, edge);
        values[to.name] = itemAt(edges.to, edge);
        rest.draw(sampler, values);
        edge++;
      };
      repeat(edgeCount, { ...line, draw }).draw(sampler, values);
    },
  };
};

const parse = (state: ParseState): Part | undefined => {
  const word = state.tokens.acceptCall('tree') ?? state.tokens.acceptCall('graph');
  if (word === undefined) {
    return undefined;
  }
  const graph = parseHeader(state, word);
  const part = parseRepeated(state, graph.edgeCount, () =>
    edgeLines(graph, declareEnds(state, word, graph), parseRestOfRow(state)),
  );
  state.graphs.push(graph);
  if (!graph.isTree) {
    state.constraints.push(...edgeCountConstraints(graph));
  }
  return part;
};

export const graphKind: StatementKind = { parse, patternsFor: graphPatternsFor };
