// What can vary in the inputs of a notation: the patterns of each kind, and the distributions that suit each field.
import { type Field, isText } from '../../field.js';
import type { FieldUsage } from '../../field-usage.js';
import { graphKind } from '../../kinds/graph/index.js';
import type { Graph } from '../../kinds/graph/rules.js';
import { KINDS } from '../../kinds/index.js';
import { flatten, isRoundNumber } from '../../layout.js';
import type { Notation } from '../../notation.js';
import * as plain from '../distributions.js';
import type { Draws } from '../style.js';
import { withinBand } from './bands.js';
import type { CaseDistribution } from './case-context.js';
import { copies } from './copies.js';
import * as curves from './curves.js';
import { fromData } from './from-data.js';
import { cycles, EQUAL_COUNTS, eachOnce, longChain, periodic, skewed } from './multisets.js';
import { PLACE_NAMES } from './places.js';
import { findRangeEnds, rangeDistributions } from './ranges.js';
import * as sequences from './sequences.js';
import * as special from './special-numbers.js';
import { markedAt, namesVertex, verticesAt } from './vertices.js';

/** Distributions of one sort. Fields that share a menu often take the same one from it. */
export type Menu = readonly CaseDistribution[];

export interface Variable {
  readonly field: Field;
  readonly draws: Draws;
  /** A menu that is listed twice is twice as likely. */
  readonly menus: readonly Menu[];
  /** Whether it has one value in each test case. */
  readonly isSingle: boolean;
  readonly isDistinct: boolean;
  /** For a field that names a vertex, the two ends of a long path. For the end of a range, a wide range. For an earlier round, a chain. */
  readonly farApart: CaseDistribution | undefined;
  /** For a field that names vertices of a tree, those far from the root. */
  readonly deep?: CaseDistribution | undefined;
}

export interface Choices {
  /** The names of each kind's patterns, a graph's first. */
  readonly patterns: readonly (readonly string[])[];
  readonly variables: readonly Variable[];
}

const { uniform, minimum, maximum, allEqual, fewDistinct, ascending, descending, extremes, outlier, magnitudes } =
  plain;
const { mountain, valley, zigzag, alternating, nearlySorted, biased, runs, nearPrevious, twoParts } = sequences;

const SPREAD: Menu = [uniform, uniform, uniform, magnitudes, plain.randomScale, plain.nearBound].map(withinBand);
const REPEATS: Menu = [minimum, maximum, allEqual, fewDistinct, extremes, outlier, biased, runs, skewed].map(
  withinBand,
);
const ORDERS: Menu = [ascending, descending, nearlySorted, mountain, valley, zigzag, alternating].map(withinBand);
const SERIES: Menu = [eachOnce, ...EQUAL_COUNTS, periodic, twoParts, sequences.progression, sequences.exponential];
const SUCCESSORS: Menu = [eachOnce, cycles, cycles, longChain];
const ANCESTORS: Menu = [maximum, maximum, plain.nearBound, sequences.chainThenEnds];
const CURVES: Menu = [curves.line, curves.line, curves.nearlyProportional, curves.falling, curves.circle];
const COPIES: Record<Draws, Menu> = { numbers: copies('numbers'), indexes: copies('indexes') };
const SPECIAL: Menu = [
  special.nearPowers,
  special.manyDivisors,
  special.fewDivisors,
  special.nearSquares,
  special.multiples,
];
const RELATED: Menu = [fromData, fromData, nearPrevious];
const BOUNDS: Menu = [minimum, maximum, plain.smallValues, plain.nearBound];
const SMALL: Menu = [3, 5, 12, 30, 100].map(plain.within);
const POSITIONS: Menu = [uniform, uniform, uniform, uniform, magnitudes, fewDistinct, ascending, descending];
const LETTERS: Menu = [uniform, uniform, biased, biased, biased, fewDistinct, plain.smallValues, runs, outlier, skewed];
const LETTER_ORDERS: Menu = [ascending, descending, alternating, mountain, eachOnce, periodic, twoParts];

const MENUS = {
  single: [SPREAD, SPREAD, SPREAD, SMALL, SMALL, BOUNDS, SPECIAL, RELATED, RELATED],
  many: [SPREAD, SPREAD, SPREAD, SPREAD, REPEATS, REPEATS, ORDERS, ORDERS, SERIES, SERIES, SPECIAL, RELATED],
  position: [POSITIONS, POSITIONS, POSITIONS, BOUNDS],
  letters: [LETTERS, LETTERS, LETTERS, LETTERS, LETTER_ORDERS],
};

const patternsOf = (notation: Notation): string[][] =>
  [...new Set([graphKind, ...KINDS.fields, ...KINDS.statements])]
    .map((kind) => kind.patternsFor?.(notation) ?? [])
    .filter(({ length }) => length > 0);

/** As `p` does in `n times i: p:0..i-1`. */
const namesEarlierRound = ({ high }: Field): boolean => high.uses.length > 0 && high.uses.every(isRoundNumber);

/** A length such as `2*n` suggests that the items come in pairs. */
const groupsFor = (length = ''): Menu[] =>
  /^[23] *\*|\* *[23]$/.test(length) ? [EQUAL_COUNTS, EQUAL_COUNTS, EQUAL_COUNTS, EQUAL_COUNTS] : [];

interface GraphMenus {
  graph: Graph;
  vertices: Menu;
  marks: Menu;
}

const variablesOf = (notation: Notation, usage: FieldUsage): Variable[] => {
  const layouts = flatten(notation.body.layout);
  const { graphs } = notation;
  const isData = (field: Field): boolean =>
    !(usage.counts.has(field) && usage.caseScalars.has(field)) && !graphs.some(({ fields }) => fields.includes(field));
  const integers = layouts.flatMap((layout) => (layout.kind === 'integer' && isData(layout.field) ? layout : []));
  const distinct = new Set(integers.filter((layout) => layout.distinct).map(({ field }) => field));
  const ends = findRangeEnds(integers.filter(({ length }) => length === undefined).map(({ field }) => field));
  const ranges = rangeDistributions(ends);
  const rangeMenu = Object.values(ranges);
  const graphMenus = graphs.map(
    (graph): GraphMenus => ({
      graph,
      vertices: PLACE_NAMES.map((name) => verticesAt(graph, name, distinct)),
      marks: PLACE_NAMES.map((name) => markedAt(graph, name)),
    }),
  );

  /** `length` is the number of items, if they may be one for each vertex. */
  const marksFor = (length: string | undefined): Menu[] =>
    graphMenus.flatMap(({ graph, marks }) => (graph.vertexCount.source === length ? [marks, marks, marks] : []));

  const lengthsOf = ({ name }: Field): string[] => notation.names.get(name)?.lengths.map(({ source }) => source) ?? [];
  /** How many arrays and repeats of its test case are around the field. */
  const depthOf = ({ name }: Field): number =>
    notation.names.get(name)?.lengths.filter((length) => !notation.caseCounts.includes(length)).length ?? 0;
  const earlierData = (field: Field): Field[] =>
    notation.body.fields.filter((other) => usage.isDrawnAfter(field, other) && isData(other));

  /** For the lists of numbers that may follow an earlier list. */
  const followersFor = (field: Field): Menu[] => {
    const lists = earlierData(field).filter((other) => !isText(other) && depthOf(other) > 0);
    const hasPartner = lists.slice(-1).some((other) => lengthsOf(other).at(-1) === lengthsOf(field).at(-1));
    const hasOriginal = lists.length > 0 || depthOf(field) > 1;
    return [...(hasPartner ? [CURVES, CURVES] : []), ...(hasOriginal ? [COPIES.numbers, COPIES.numbers] : [])];
  };

  const numbersOf = (field: Field): Variable => {
    const isSingle = usage.caseScalars.has(field);
    const variable = {
      field,
      draws: 'numbers' as const,
      isSingle,
      isDistinct: distinct.has(field),
      farApart: undefined,
    };
    const isInteger = integers.some((layout) => layout.field === field);
    const named = graphMenus.find(({ graph }) => isInteger && namesVertex(graph, field));
    if (named !== undefined) {
      const menus = [...MENUS.position, ...MENUS.position.map(() => named.vertices)];
      const deep = named.graph.isTree ? verticesAt(named.graph, 'deep', distinct) : undefined;
      return { ...variable, menus, deep, farApart: verticesAt(named.graph, 'far-apart', distinct) };
    }
    if (namesEarlierRound(field) && !usage.counts.has(field)) {
      return { ...variable, menus: [...MENUS.position, ANCESTORS, ANCESTORS], farApart: sequences.chainThenEnds };
    }
    if (ends.has(field)) {
      const others = field.high.uses.length > 0 ? [POSITIONS, POSITIONS] : [SPREAD, SPREAD, SPREAD, RELATED];
      return { ...variable, menus: [...others, rangeMenu], farApart: ranges.wide };
    }
    const length = lengthsOf(field).at(-1);
    const related = [...followersFor(field), ...groupsFor(length)];
    if (usage.counts.has(field) || (isInteger && field.high.uses.some((used) => usage.counts.has(used)))) {
      const lists = usage.counts.has(field) ? [] : [SUCCESSORS, SUCCESSORS, SERIES, ...related];
      const menus = [...MENUS.position, POSITIONS, REPEATS, ORDERS, ...lists];
      return { ...variable, menus: isSingle ? MENUS.position : menus };
    }
    const menus = [...MENUS.many, ...related, ...marksFor(length)];
    return { ...variable, menus: isSingle ? MENUS.single : menus };
  };

  const hasLayout = (field: Field, kind: 'string' | 'encoded'): boolean =>
    layouts.some((layout) => layout.kind === kind && layout.field === field);
  const isString = (field: Field): boolean => hasLayout(field, 'string');
  const copiesFor = (field: Field): Menu[] =>
    isString(field) && (depthOf(field) > 0 || earlierData(field).some(isString))
      ? [COPIES.indexes, COPIES.indexes, COPIES.indexes]
      : [];

  const lettersOf = (field: Field): Variable => ({
    field,
    draws: 'indexes',
    menus: [...MENUS.letters, ...copiesFor(field), ...marksFor(field.high.source)],
    isSingle: false,
    isDistinct: false,
    farApart: undefined,
  });

  return notation.body.fields.flatMap((field) => {
    // A date or a time is drawn as one number.
    if (!isText(field) || (field.words === undefined && hasLayout(field, 'encoded'))) {
      return isData(field) ? numbersOf(field) : [];
    }
    return usage.counts.has(field) && isData(field) ? [numbersOf(field), lettersOf(field)] : lettersOf(field);
  });
};

export const choicesOf = (notation: Notation, usage: FieldUsage): Choices => ({
  patterns: patternsOf(notation),
  variables: variablesOf(notation, usage),
});
