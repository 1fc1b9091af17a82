// Distributions that follow a tree or graph: for fields that name its vertices, and for data with an item for each.
import { itemAt } from '../../../support/required.js';
import { unlessInvalid } from '../../errors.js';
import { clamp } from '../../exact.js';
import type { Field } from '../../field.js';
import type { Graph } from '../../kinds/graph/rules.js';
import { MAX_GENERATED } from '../../limits.js';
import type { Values } from '../../values.js';
import { ascending, uniform } from '../distributions.js';
import type { CaseContext, CaseDistribution } from './case-context.js';
import { findPlace, type Place, type PlaceName } from './places.js';

/** Whether the field's bounds are those of the labels, or nearly, as in `v:2..n`. */
export const namesVertex = ({ vertexCount, firstVertex }: Graph, { high, range }: Field): boolean =>
  high.source.replaceAll(' ', '') === vertexCount.source.replaceAll(' ', '') + (firstVertex === 0 ? '-1' : '') &&
  range.min >= firstVertex - 1;

/** Undefined if the values are not those of one graph, as for a field outside the test cases. */
const neighboursIn = (graph: Graph, values: Values): number[][] | undefined => {
  const { vertexCount, firstVertex, fields } = graph;
  const isOneGraph =
    fields.every(({ name }) => values[name] !== undefined) &&
    vertexCount.uses.every(({ name }) => !Array.isArray(values[name] ?? []));
  const size = isOneGraph ? (unlessInvalid(() => Number(vertexCount.evaluate(values))) ?? 0) : 0;
  if (size < 1 || size > MAX_GENERATED) {
    return undefined;
  }
  const { from, to } = graph.edgesIn(values);
  const neighbours = Array.from({ length: size }, (): number[] => []);
  const isVertex = (label: number): boolean => Number.isInteger(label) && label - firstVertex in neighbours;
  if (!from.every(isVertex) || !to.every(isVertex)) {
    return undefined;
  }
  for (const [edge, start] of from.entries()) {
    const end = itemAt(to, edge);
    itemAt(neighbours, start - firstVertex).push(end - firstVertex);
    itemAt(neighbours, end - firstVertex).push(start - firstVertex);
  }
  return neighbours;
};

const placeIn = (graph: Graph, name: PlaceName, context: CaseContext): Place | undefined => {
  const draft = context.draft();
  const neighbours = draft && neighboursIn(graph, draft);
  return neighbours && findPlace(name, neighbours);
};

/** Vertices in the place. Fields in `distinct` go on to the next best when it is full. */
export const verticesAt =
  (graph: Graph, name: PlaceName, distinct: ReadonlySet<Field>): CaseDistribution =>
  (random, context, field) => {
    const place = placeIn(graph, name, context);
    if (place === undefined) {
      return uniform(random);
    }
    const { ranking, count } = place;
    let order: number[] | undefined;
    return (low, high, index, length) => {
      if (distinct.has(field)) {
        order ??= random.shuffle(ranking.slice(0, Math.max(count, length)));
        return clamp(itemAt(order, index % order.length) + graph.firstVertex, low, high);
      }
      const rank = (2 * random.int(0, (count - 1) >> 1) + (context.turn++ % 2)) % count;
      return clamp(itemAt(ranking, rank) + graph.firstVertex, low, high);
    };
  };

/** Each vertex's item is at one bound in the place and at the other elsewhere, or rises or falls with its rank. */
export const markedAt =
  (graph: Graph, name: PlaceName): CaseDistribution =>
  (random, context) => {
    const place = placeIn(graph, name, context);
    if (place === undefined) {
      return uniform(random);
    }
    const { ranking, count } = place;
    const ranks = new Map(ranking.map((vertex, rank) => [vertex, rank]));
    const isHighThere = random.chance(0.7);
    const slope = random.chance(0.3) ? ascending(random) : undefined;
    return (low, high, index) => {
      const rank = ranks.get(index) ?? 0;
      if (slope !== undefined) {
        return slope(low, high, isHighThere ? ranking.length - 1 - rank : rank, ranking.length);
      }
      return rank < count === isHighThere ? high : low;
    };
  };
