// `tree(n)` and `graph(n, m, connected)`, for a repeated line that starts with two vertices.
import { EVIDENCE } from '../fields/columns.js';
import type { Findings } from '../fields/findings.js';
import { countOf } from '../fields/model.js';
import type { GraphObserver, GraphProperty } from '../fields/pairs.js';
import type { Row } from '../shape/shape.js';
import { chooseTie } from './choose-ties.js';
import type { PrintContext } from './context.js';

/** A count of n-1 seldom means anything but a tree. */
const TREE_SIZE_BITS = 9;
/** Nor does a field that only bounds both ends, and stands just before the count. */
const HEADER_BITS = 8;

const bitsOf = (graph: GraphObserver, ...names: GraphProperty[]): number =>
  Math.max(...names.map((name) => graph.property(name).bits));

const said = (words: Record<string, boolean>): string[] => Object.keys(words).filter((word) => words[word]);

const isIncreasing = (context: PrintContext, { pair: [from, to] }: GraphObserver): boolean => {
  const order = chooseTie(context.findings, to, 'low');
  return order?.tie.to === from && context.claims.propose(context.keyOf(from, 'increasing'), order.bits);
};

const printTree = (context: PrintContext, graph: GraphObserver): string | undefined => {
  const { claims } = context;
  const [from] = graph.pair;
  const connected = graph.property('connected');
  const bits = connected.holds && graph.hasTreeSize ? TREE_SIZE_BITS + 2 * Math.ceil(connected.bits) : 0;
  if (!claims.weigh(context.keyOf(from, 'tree'), 'the pairs are the edges of a tree', bits)) {
    return undefined;
  }
  const isRooted = claims.propose(context.keyOf(from, 'rooted'), graph.rooted.bits);
  const words = { rooted: isRooted, increasing: isIncreasing(context, graph), 'from 0': graph.first === 0 };
  return `tree(${[context.nameOf(graph.vertices), ...said(words)].join(', ')})`;
};

const isOrdered = (findings: Findings, { pair: [from, to] }: GraphObserver): boolean =>
  chooseTie(findings, to, 'low')?.tie.to === from;

/** Whether the count of the pairs comes just after that of the vertices, and no tree has those vertices. */
const hasHeader = (findings: Findings, { pair: [from], vertices }: GraphObserver): boolean => {
  const fields = [...findings.model.fields.values()];
  const trees = [...findings.graphs.values()].flat().filter(({ hasTreeSize, holds }) => hasTreeSize && holds);
  const isNext = fields[fields.indexOf(vertices) + 1]?.item === countOf(from.level).of;
  return isNext && !trees.some((tree) => tree.vertices === vertices);
};

/** Ranges with the lower end first have no cycle either. */
const isDag = (findings: Findings, graph: GraphObserver): boolean =>
  !isOrdered(findings, graph) && bitsOf(graph, 'dag') >= EVIDENCE.fair;

/** The evidence that the pairs are edges, and not queries. */
const bitsOfGraph = (findings: Findings, graph: GraphObserver): number => {
  const [isHeaded, isRange] = [hasHeader(findings, graph), isOrdered(findings, graph)];
  const isOnlyVertices = isHeaded && !findings.counts.has(graph.vertices.item);
  const rules = [graph.property('noLoops'), graph.property('noRepeatedArcs')].filter(({ holds }) => holds);
  // With loops and repeats, a graph allows any pairs of vertices, so it needs no evidence beyond its header.
  if (isOnlyVertices && !isRange && rules.length === 0) {
    return EVIDENCE.strong;
  }
  const isSimple = rules.length === 2;
  return (
    (isOnlyVertices && isSimple ? HEADER_BITS : 0) +
    (isHeaded && (!isRange || isSimple) ? bitsOf(graph, 'noLoops') : 0) +
    (isDag(findings, graph) ? EVIDENCE.fair : 0) +
    bitsOf(graph, 'noRepeats', 'noRepeatedArcs') +
    bitsOf(graph, 'connected', 'forest')
  );
};

const printGraph = (context: PrintContext, graph: GraphObserver, count: string): string | undefined => {
  const { claims, findings } = context;
  const { pair, vertices } = graph;
  const [from] = pair;
  if (!claims.weigh(context.keyOf(from, 'graph'), 'the pairs are the edges of a graph', bitsOfGraph(findings, graph))) {
    return undefined;
  }
  const keeps = (name: GraphProperty): boolean => graph.property(name).holds && claims.make(context.keyOf(from, name));
  const shows = (name: GraphProperty, statement: string): boolean =>
    claims.weigh(context.keyOf(from, name), `the graph ${statement}`, graph.property(name).bits);
  const isForest = shows('forest', 'is a forest');
  const isAcyclic = !isForest && isDag(findings, graph) && shows('dag', 'has no directed cycle');
  const isPlain = isForest || keeps('noRepeats');
  const hasArcsOnce = !isPlain && keeps('noRepeatedArcs');
  const isMulti = !isPlain && !hasArcsOnce;
  const isDirected = hasArcsOnce || (isMulti && graph.direction.isDirected && !isOrdered(findings, graph));
  if (isMulti && !isAcyclic) {
    claims.guessed.push(`the graph is ${isDirected ? 'directed' : 'undirected'}`);
  }
  const words = {
    connected: shows('connected', 'is connected'),
    acyclic: isForest,
    dag: isAcyclic,
    directed: isDirected && !isAcyclic,
    multi: isMulti,
    loops: !isForest && !isAcyclic && !keeps('noLoops'),
    increasing: graph.property('noLoops').holds && isIncreasing(context, graph),
    'from 0': graph.first === 0,
  };
  return `graph(${[context.nameOf(vertices), count, ...said(words)].join(', ')})`;
};

/** The head of the line that stands for the row's first two fields, if they are the ends of edges. */
export const printEdges = (context: PrintContext, row: Row, count: string): string | undefined => {
  const { findings, claims } = context;
  const graphs = (findings.graphs.get(row) ?? []).filter(({ holds }) => holds);
  const boundsEnds = ({ pair, vertices }: GraphObserver): boolean =>
    pair.some((field) => chooseTie(findings, field, 'high')?.tie.to === vertices);
  const graph = graphs.find(({ hasTreeSize }) => hasTreeSize) ?? graphs.find(boundsEnds);
  const head = graph && (graph.hasTreeSize ? printTree(context, graph) : printGraph(context, graph, count));
  if (graph === undefined || head === undefined) {
    return undefined;
  }
  const [from, to] = graph.pair;
  context.rename(from, 'from');
  context.rename(to, 'to');
  for (const [side, sign] of [['low', '<'] as const, ['high', '>'] as const]) {
    const order = head.includes('increasing') ? undefined : chooseTie(findings, to, side);
    if (order?.tie.to === from && claims.propose(context.keyOf(from, 'ordered'), order.bits)) {
      const operator = order.tie.form.text === 'n' ? `${sign}=` : sign;
      context.conditions.push(`all(${context.nameOf(from)} ${operator} ${context.nameOf(to)})`);
    }
  }
  return head;
};
