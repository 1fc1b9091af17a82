// Parses what stands in the brackets of `tree(...)` and `graph(...)`.

import type { Expression } from '../../field.js';
import { parseExpression, parseLength } from '../../syntax/expression.js';
import type { ParseState } from '../../syntax/parse-state.js';
import { constant } from '../../syntax/terms.js';
import type { Token, Tokens } from '../../syntax/tokens.js';
import { shiftedCount } from '../bounds.js';
import { type FirstNumber, parseFirstNumber } from '../numbering.js';
import { acceptTrailingWord, parseOptions } from '../options.js';
import { type GraphHeader, type GraphRules, isForest, TREE_RULES } from './rules.js';

const SHARED_WORDS = ['increasing', 'from', 'lists', 'matrix', 'undirected'];
const TREE_WORDS = ['rooted', ...SHARED_WORDS];
const GRAPH_WORDS = ['connected', 'directed', 'acyclic', 'dag', 'multi', 'loops', 'simple', ...SHARED_WORDS];

/** Words that only say what holds anyway, and those that they rule out. */
const OPPOSITES = [
  ['undirected', ['directed', 'dag', 'rooted']],
  ['simple', ['multi', 'loops']],
] as const;

const ANY_EDGE_COUNT = { edgeCount: constant(0, '0'), maxEdgeCount: constant(Number.MAX_SAFE_INTEGER, '2^53 - 1') };

export interface GraphStatement extends GraphHeader {
  readonly word: Token;
  readonly form: 'edges' | 'lists' | 'matrix';
  /** The characters for no edge and for an edge, in a matrix whose rows are strings. */
  readonly letters?: readonly string[];
}

type EdgeCounts = Pick<GraphHeader, 'edgeCount' | 'maxEdgeCount'>;

const parseEdgeCounts = (state: ParseState): EdgeCounts => {
  const { tokens } = state;
  const next = tokens.peek(1).text;
  const isFormNext = next === 'lists' || next === 'matrix';
  if (GRAPH_WORDS.includes(next) && (!state.names.has(next) || (isFormNext && state.names.get(next)?.lengths.length))) {
    return ANY_EDGE_COUNT;
  }
  tokens.expect(',', '"," and the number of edges, as in graph(n, m)');
  const edgeCount = parseLength(state);
  return { edgeCount, maxEdgeCount: tokens.accept('..') && parseLength(state) };
};

const parseLetters = (tokens: Tokens): string[] => {
  const token = tokens.next();
  const letters = [...token.text.slice(1, -1)];
  return letters.length === 2 && letters[0] !== letters[1] && /^[!-~]+$/.test(token.text)
    ? letters
    : tokens.fail('expected two characters, for no edge and for an edge, as in matrix "01".', token);
};

const graphRules = (words: ReadonlySet<string>): GraphRules => {
  const directed = words.has('directed') || words.has('dag');
  const increasing = words.has('increasing');
  return {
    connected: words.has('connected'),
    directed,
    acyclic: words.has('acyclic') || words.has('dag') || (directed && increasing),
    multi: words.has('multi'),
    loops: words.has('loops'),
    increasing,
  };
};

/** Why the words cannot go together, if they cannot. */
const findConflict = ({ form, rules, maxEdgeCount }: GraphStatement): string | undefined => {
  if (rules.increasing && rules.loops) {
    return 'a loop has equal ends, so this cannot be increasing.';
  }
  if ((rules.acyclic && rules.loops) || (isForest(rules) && rules.multi)) {
    return `${rules.loops ? 'a loop' : 'a repeated undirected edge'} is a cycle, so this cannot be acyclic.`;
  }
  if (form === 'edges' && maxEdgeCount !== undefined) {
    return 'a list of edges needs their exact number, as in graph(n, m). Only lists and matrix can do without.';
  }
  if (form === 'matrix' && rules.multi) {
    return 'a matrix has no room for a repeated edge. Leave out multi, or write matrix(n, 0..9) for counts.';
  }
  if (form !== 'edges' && rules.increasing && !rules.directed && !rules.rooted) {
    return `an edge stands under both its ends here, so increasing needs ${isForest(rules) ? 'rooted' : 'directed'} too.`;
  }
  return undefined;
};

export const parseHeader = (state: ParseState, word: Token): GraphStatement => {
  const { tokens } = state;
  const first = tokens.peek();
  const vertexCount = parseLength(state);
  if (vertexCount.range.max > Number.MAX_SAFE_INTEGER) {
    tokens.fail('the number of vertices must stay below 2^53.', first);
  }
  const isTree = word.text === 'tree';
  const edgeCounts = isTree ? { edgeCount: shiftedCount(vertexCount, -1) } : parseEdgeCounts(state);
  let form: GraphStatement['form'] = 'edges';
  let firstVertex: FirstNumber = 1;
  let root: Expression | undefined;
  let letters: string[] | undefined;
  const words = parseOptions(tokens, word.text, isTree ? TREE_WORDS : GRAPH_WORDS, (option, token) => {
    if (option === 'from') {
      firstVertex = parseFirstNumber(tokens);
    } else if (option === 'rooted' && tokens.accept('at')) {
      root = parseExpression(state);
    } else if (option === 'lists' || option === 'matrix') {
      form = form === 'edges' ? option : tokens.fail('choose one of lists and matrix.', token);
      letters = option === 'matrix' && tokens.peek().type === 'string' ? parseLetters(tokens) : undefined;
    }
  });
  for (const [usual, others] of OPPOSITES) {
    const other = others.find((one) => words.has(one));
    if (words.has(usual) && other !== undefined) {
      tokens.fail(`choose one of ${usual} and ${other}.`, word);
    }
  }
  if (acceptTrailingWord(tokens, ...GRAPH_WORDS, ...TREE_WORDS)) {
    tokens.fail('this goes inside the brackets, as in graph(n, m, connected, from 0).', tokens.peek(-1));
  }
  const rules = isTree
    ? { ...TREE_RULES, rooted: words.has('rooted'), increasing: words.has('increasing') }
    : graphRules(words);
  const source = tokens.since(word);
  const graph = { word, source, isTree, vertexCount, firstVertex, ...edgeCounts, root, rules, form, letters };
  const conflict = findConflict(graph);
  return conflict === undefined ? graph : tokens.fail(conflict, word);
};
