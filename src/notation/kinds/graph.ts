// `tree(n)` and `graph(n, m, connected) w:1..1e9`.

import { suggest } from '../../support/suggest.js';
import { InputError } from '../errors.js';
import { greatest, type Int, subtract } from '../exact.js';
import { type Constraint, type Expression, type Field, fieldsUsedBy } from '../field.js';
import { type GraphRules, hasEnoughEdges, hasRoomForEdges, isForest } from '../graph-rules.js';
import { evaluateLength, parseLength } from '../length.js';
import type { Chooser, Graph, Part } from '../notation.js';
import type { Reader } from '../reader.js';
import { declare, gather, type Scope } from '../syntax/scope.js';
import type { Token, Tokens } from '../syntax/tokens.js';
import type { Values } from '../values.js';
import { findFault } from './graph-check.js';
import { indexField, scalar } from './integer.js';
import { repeat } from './repeat.js';
import { parseRestOfRow } from './row.js';
import { sequence } from './sequence.js';

const WORDS = ['connected', 'directed', 'acyclic', 'dag', 'multi', 'loops'];
const TREE: GraphRules = { connected: true, directed: false, acyclic: true, multi: false, loops: false };

const parseRules = (tokens: Tokens): GraphRules => {
  let rules = { ...TREE, connected: false, acyclic: false };
  while (tokens.accept(',')) {
    const word = tokens.peek().type === 'name' ? tokens.next() : tokens.expected(`one of ${WORDS.join(', ')}`);
    if (!WORDS.includes(word.text)) {
      tokens.fail(`unknown kind of graph. ${suggest(word.text, WORDS)}`, word);
    }
    rules = word.text === 'dag' ? { ...rules, directed: true, acyclic: true } : { ...rules, [word.text]: true };
  }
  if ((rules.acyclic && rules.loops) || (isForest(rules) && rules.multi)) {
    tokens.fail(`${rules.loops ? 'a loop' : 'a repeated undirected edge'} is a cycle, so this cannot be acyclic.`);
  }
  return rules;
};

const edgesOfTree = ({ source, uses, range, evaluate }: Expression): Expression => ({
  source: `${source} - 1`,
  uses,
  range: { min: greatest(0, subtract(range.min, 1)), max: greatest(0, subtract(range.max, 1)) },
  evaluate: (values: Values): Int => greatest(0, subtract(evaluate(values), 1)),
});

const parseHeader = (scope: Scope, word: Token): Graph => {
  const { tokens } = scope;
  const first = tokens.peek();
  const vertices = parseLength(scope);
  if (vertices.range.max > Number.MAX_SAFE_INTEGER) {
    tokens.fail('the number of vertices must stay below 2^53.', first);
  }
  const isTree = word.text === 'tree';
  if (!isTree) {
    tokens.expect(',', '"," and the number of edges, as in graph(n, m)');
  }
  const count = isTree ? edgesOfTree(vertices) : parseLength(scope);
  const rules = isTree ? TREE : parseRules(tokens);
  tokens.expect(')');
  return { source: tokens.since(word), vertices, count, rules, isTree };
};

/** `from` and `to`, or the first numbered pair of them that is free. */
const declareEnds = (scope: Scope, word: Token, { source, vertices }: Graph): Part[] => {
  let suffix = '';
  for (let number = 2; scope.names.has(`from${suffix}`) || scope.names.has(`to${suffix}`); number++) {
    suffix = `${number}`;
  }
  return [`from${suffix}`, `to${suffix}`].map((text) => {
    const field = indexField(text, source, vertices);
    declare(scope, { name: { ...word, text }, length: undefined }, field);
    return scalar(field);
  });
};

const needsOf = ({ vertices, count, rules }: Graph): Constraint[] =>
  [hasEnoughEdges, hasRoomForEdges].map((test) => ({
    uses: fieldsUsedBy([vertices, count]),
    evaluate: (values: Values): boolean => test(rules, vertices.evaluate(values), count.evaluate(values)),
  }));

const edgeLines = ({ source, vertices, count, rules }: Graph, ends: Part, rest: Part): Part => {
  const [from, to] = ends.fields as [Field, Field];
  const line = sequence([ends, rest]);
  const lines = repeat(count, line);
  const { directed } = rules;
  const simple = !rules.multi && !rules.loops;
  return {
    ...lines,
    layout: [{ kind: 'edges', count, fields: line.fields, body: line.layout, vertices, from, to, simple, directed }],
    lengths: [vertices, ...lines.lengths],
    read(reader: Reader, values: Values): void {
      const firstLine = reader.line;
      lines.read(reader, values);
      const edges = { from: values[from.name] as number[], to: values[to.name] as number[] };
      const fault = findFault(rules, evaluateLength(vertices, values), edges);
      if (fault !== undefined) {
        throw new InputError(`${fault.reason} (${source})`, firstLine + (fault.edge ?? 0));
      }
    },
    draw(chooser: Chooser, values: Values): void {
      const edges = chooser.edges(rules, evaluateLength(vertices, values), evaluateLength(count, values));
      let done = 0;
      // A round that meets a dead end runs again with the same edge.
      const draw = (): void => {
        values[from.name] = edges.from[done]!;
        values[to.name] = edges.to[done]!;
        rest.draw(chooser, values);
        done++;
      };
      repeat(count, { ...line, draw }).draw(chooser, values);
    },
  };
};

export const parseGraph = (scope: Scope): Part | undefined => {
  const word = scope.tokens.acceptCall('tree') ?? scope.tokens.acceptCall('graph');
  if (word === undefined) {
    return undefined;
  }
  const graph = parseHeader(scope, word);
  const ends = sequence(declareEnds(scope, word, graph));
  scope.rounds.push(graph.count);
  const part = edgeLines(graph, ends, parseRestOfRow(scope));
  gather(scope, part.fields, scope.rounds.pop()!);
  scope.graphs.push(graph);
  scope.needs.push(...(graph.isTree ? [] : needsOf(graph)));
  return part;
};
