// Lets the forms of a graph that have no line for each edge lose vertices as a list of edges does.
import { getArray } from '../../field.js';
import type { EdgesLayout, ElementDeletion } from '../../layout.js';
import { deleteVertices } from '../../reduce/delete-vertices.js';
import { constant } from '../../syntax/terms.js';
import type { Values } from '../../values.js';
import { numberingField } from '../numbering.js';
import type { Edges, GraphHeader } from './rules.js';

export const withoutVertices = (graph: GraphHeader, edges: Edges, deletion: ElementDeletion): Edges => {
  const { source, vertexCount, firstVertex, rules } = graph;
  const from = numberingField('from', source, vertexCount, firstVertex);
  const to = numberingField('to', source, vertexCount, firstVertex);
  const layout: EdgesLayout = {
    kind: 'edges',
    count: constant(edges.from.length, 'edges'),
    fields: [from, to],
    body: [],
    vertices: vertexCount,
    from,
    to,
    simple: !rules.multi,
    directed: rules.directed,
  };
  const scope: Values = { ...edges };
  deleteVertices(layout, scope, deletion, !deletion.keepIndexes);
  return { from: getArray(scope, from) as number[], to: getArray(scope, to) as number[] };
};
