// The families that are built against well-known algorithms. Each is there only where the bounds give it room to work.
import { itemAt } from '../../../support/required.js';
import { clamp, greatest, multiply, subtract } from '../../exact.js';
import { isInteger } from '../../field.js';
import { type EdgesLayout, flatten } from '../../layout.js';
import type { Notation } from '../../notation.js';
import type { CaseDistribution } from '../combine/case-context.js';
import type { Variable } from '../combine/choices.js';
import { recipeWith } from '../combine/recipe.js';
import { mountain, ranked } from '../combine/sequences.js';
import { type Distribution, maximum, minimum } from '../distributions.js';
import * as hashTables from '../killers/hash-tables.js';
import { againstMedianOfThree, againstMiddlePivot } from '../killers/quicksort.js';
import { SHORTEST_PATH_KILLERS, type ShortestPathKiller } from '../killers/shortest-paths.js';
import { THUE_MORSE_BLOCK, thueMorse } from '../killers/thue-morse.js';
import { type DerivedFamily, recipeFamily, type SharedSettings } from './derived-family.js';

/** Below this many items, quadratic time is quick enough. */
const MIN_LENGTH = 20_000;

const HASH_ATTACKERS = Object.entries({
  'anti-hash-gcc': hashTables.againstGcc,
  'anti-hash-older-gcc': hashTables.againstOlderGcc,
  'anti-hash-python-dict': hashTables.againstPythonDict,
  'anti-hash-python-set': hashTables.againstPythonSet,
});

/** An attack of fewer steps does not show in a running time. */
const MIN_STEPS = 2e8;

const inOrderOf =
  (ranksOf: (length: number) => number[]): Distribution =>
  (random) => {
    let ranks: number[] = [];
    const rankAt = (index: number, length: number): number => {
      ranks = ranks.length === length ? ranks : ranksOf(length);
      return itemAt(ranks, index);
    };
    return ranked(rankAt)(random);
  };

const SORTING_ORDERS = Object.entries({
  'anti-quicksort-middle': inOrderOf(againstMiddlePivot),
  'anti-quicksort-median': inOrderOf(againstMedianOfThree),
  'organ-pipe': mountain,
});

/** Integers that may be keys: many of them, and no positions. */
const isKey = ({ field, isSingle, farApart }: Variable, { usage }: SharedSettings): boolean =>
  isInteger(field) && !isSingle && farApart === undefined && !usage.counts.has(field);

const edgeLayouts = ({ body }: Notation): EdgesLayout[] =>
  flatten(body.layout).filter((layout) => layout.kind === 'edges');

const keyFamilies = (shared: SharedSettings): DerivedFamily[] => {
  const { notation, choices, planner } = shared;
  const onEdges = edgeLayouts(notation).flatMap(({ fields }) => fields);
  const keys = choices.variables.filter((variable) => isKey(variable, shared) && !onEdges.includes(variable.field));
  const familyOf = (name: string, distributionOf: (key: Variable) => CaseDistribution | undefined): DerivedFamily[] => {
    const recipe = recipeWith(choices, undefined, (variable) =>
      keys.includes(variable) ? distributionOf(variable) : undefined,
    );
    return keys.some(distributionOf) ? [recipeFamily(shared, name, recipe, [planner.full])] : [];
  };
  return [
    ...HASH_ATTACKERS.flatMap(([name, attacker]) =>
      familyOf(name, ({ field, isDistinct }) =>
        (attacker(field.range, planner.full, isDistinct)?.steps ?? 0) >= MIN_STEPS
          ? () => hashTables.attackSource(attacker, isDistinct)
          : undefined,
      ),
    ),
    ...SORTING_ORDERS.flatMap(([name, order]) =>
      familyOf(name, ({ field: { range } }) => (subtract(range.max, range.min) >= MIN_LENGTH ? order : undefined)),
    ),
  ];
};

const thueMorseFamilies = (shared: SharedSettings): DerivedFamily[] => {
  const { choices, planner } = shared;
  const isLong = ({ field, draws }: Variable): boolean => draws === 'indexes' && field.range.max >= THUE_MORSE_BLOCK;
  const recipe = recipeWith(choices, undefined, (variable) => (isLong(variable) ? thueMorse : undefined));
  return choices.variables.some(isLong) ? [recipeFamily(shared, 'thue-morse', recipe, [planner.full])] : [];
};

const weightsFor =
  ({ vertices, from, to }: EdgesLayout, { weightOf }: ShortestPathKiller): CaseDistribution =>
  (_random, { values }) =>
  (low, high) => {
    const first = Number(from.range.min);
    const ends = [from, to].map(({ name }) => Number(values[name]) - first);
    const weight = weightOf(itemAt(ends, 0), itemAt(ends, 1), Number(vertices.evaluate(values)));
    return weight === undefined ? high : clamp(multiply(greatest(1, low), weight), low, high);
  };

const shortestPathFamilies = (shared: SharedSettings): DerivedFamily[] => {
  const { notation, choices, planner } = shared;
  const graph = edgeLayouts(notation).find(({ fields }) =>
    fields.some((field) => choices.variables.some((one) => one.field === field && isKey(one, shared))),
  );
  if (graph === undefined || notation.graphs.every(({ isTree }) => isTree)) {
    return [];
  }
  const [source, target] = choices.variables.filter(({ isSingle, farApart }) => isSingle && farApart !== undefined);
  return [...SHORTEST_PATH_KILLERS].map(([name, killer]) => {
    const recipe = recipeWith(choices, name, (variable) => {
      if (variable === source || variable === target) {
        return variable === source ? minimum : maximum;
      }
      return graph.fields.includes(variable.field) ? weightsFor(graph, killer) : undefined;
    });
    return recipeFamily(shared, name, recipe, [planner.full]);
  });
};

export const killerFamilies = (shared: SharedSettings): DerivedFamily[] => [
  ...(shared.planner.full >= MIN_LENGTH ? [...keyFamilies(shared), ...shortestPathFamilies(shared)] : []),
  ...thueMorseFamilies(shared),
];
