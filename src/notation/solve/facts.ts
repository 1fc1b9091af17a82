// Lists what holds in every valid input as conditions: the `where`s, the bounds, and the room that structures need.
import { type Condition, type Expression, isInteger } from '../field.js';
import { constant, isConstant, operation } from '../formula/arithmetic.js';
import { comparison, joined } from '../formula/conditions.js';
import { createReference, lengthOf, numberAt } from '../formula/references.js';
import { conjunctsOf, isSolvable } from '../formula/tree.js';
import { type Graph, isForest } from '../kinds/graph/rules.js';
import { isRepeat, type Layout } from '../layout.js';
import type { Notation } from '../notation.js';

export interface Fact {
  readonly condition: Condition;
  /** It holds in each round of the repeats and arrays with these counts. */
  readonly counts: readonly Expression[];
  /** The condition, the field or the graph that it comes from, as written. */
  readonly rule: string;
  /** What is wrong if it cannot hold. */
  readonly fault: string;
  /** Where it is in the notation. */
  readonly offset: number | undefined;
  /** Set on a comparison whose right side only gives a limit, and tells nothing about the fields in it. */
  readonly narrowsOnlyLeft?: true;
}

const ONE = constant(1);

const graphFacts = (
  { source, vertexCount, edgeCount, rules, isTree }: Graph,
  counts: readonly Expression[],
): Fact[] => {
  const fact = (condition: Condition, fault: string): Fact => ({
    condition,
    counts,
    rule: source,
    fault,
    offset: edgeCount.offset,
  });
  const fewer = operation(vertexCount, '-', ONE);
  const arcs = operation(vertexCount, '*', fewer);
  const pairs = rules.directed && !rules.acyclic ? arcs : operation(arcs, '/', constant(2));
  const simpleRoom = rules.loops ? operation(pairs, '+', vertexCount) : pairs;
  const room = isForest(rules)
    ? operation(fewer, 'max', constant(0), fewer.source)
    : { ...simpleRoom, source: 'the most edges' };
  const hasRoom = rules.multi
    ? joined('or', [comparison(edgeCount, '<', ONE), comparison(room, '>=', ONE)], source)
    : comparison(edgeCount, '<=', room);
  const enough = fact(comparison(edgeCount, '>=', fewer), `\`${source}\` has too few edges to be connected`);
  return isTree
    ? []
    : [...(rules.connected ? [enough] : []), fact(hasRoom, `\`${source}\` has too few vertices for its edges`)];
};

const fieldFacts = (layout: Extract<Layout, { field: unknown }>, counts: readonly Expression[]): Fact[] => {
  const { field, length } = layout;
  const { low, high, source } = field;
  if (layout.kind !== 'integer' && layout.kind !== 'string') {
    return [];
  }
  const reference = createReference({ field, lengths: [] }, [], field.name);
  const value = isInteger(field) ? numberAt(reference) : lengthOf(reference, `len(${field.name})`);
  const inside = length === undefined ? counts : [...counts, length];
  const fault = `the range of \`${source}\` is empty`;
  const bounds =
    isConstant(low) && isConstant(high)
      ? []
      : [comparison(low, '<=', high), comparison(low, '<=', value), comparison(value, '<=', high)];
  const facts = bounds.map(
    (condition): Fact => ({ condition, counts: inside, rule: source, fault, offset: low.offset }),
  );
  const count = inside.at(-1);
  if (layout.kind === 'integer' && layout.distinct && count !== undefined) {
    // Over ranges, a field less itself reaches the width of its range, however a condition has narrowed that.
    const spread = { ...operation(value, '-', value), source: 'the range' };
    const limits = length === undefined ? [spread] : [spread, operation(high, '-', low)];
    for (const limit of limits) {
      const room = { ...operation(limit, '+', ONE), source: 'the number of values' };
      const condition = comparison(count, '<=', room);
      const tooFew = `\`${source}\` has too few values to be distinct`;
      facts.push({ condition, counts: inside, rule: source, fault: tooFew, offset: low.offset, narrowsOnlyLeft: true });
    }
  }
  return facts;
};

const layoutFacts = (graphs: readonly Graph[], layouts: readonly Layout[], counts: readonly Expression[]): Fact[] =>
  layouts
    .filter(({ onlyIn }) => onlyIn === undefined)
    .flatMap((layout) => {
      const length = isRepeat(layout) ? layout.count : layout.length;
      const negative = (one: Expression): Fact => ({
        condition: comparison(one, '>=', constant(0)),
        counts,
        rule: `the length ${one.source}`,
        fault: `the length ${one.source} is negative`,
        offset: one.offset,
      });
      const facts = length !== undefined && length.range.min < 0 ? [negative(length)] : [];
      if (!isRepeat(layout)) {
        return [...facts, ...fieldFacts(layout, counts)];
      }
      const graph = graphs.find(({ edgeCount }) => layout.kind === 'edges' && edgeCount === layout.count);
      return [
        ...facts,
        ...(graph ? graphFacts(graph, counts) : []),
        ...layoutFacts(graphs, layout.body, [...counts, layout.count]),
      ];
    });

export const listFacts = ({ body, graphs, conditions, roundConditions }: Notation): Fact[] => {
  const stated = [...roundConditions.filter(({ isInLineKind }) => !isInLineKind), ...conditions].flatMap((whole) =>
    conjunctsOf(whole).map((condition) => ({
      condition,
      counts: whole.repeats ?? [],
      rule: condition.source,
      fault: `\`${condition.source}\` cannot hold`,
      offset: condition.offset ?? whole.offset,
    })),
  );
  return [...layoutFacts(graphs, body.layout, []), ...stated].filter(({ condition }) => isSolvable(condition));
};
