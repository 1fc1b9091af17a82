// `p[n-1]:parents`: a rooted tree, as the parent of each vertex.

import { itemAt } from '../../../support/required.js';
import { greatest, least } from '../../exact.js';
import { type Expression, getArray, getValue } from '../../field.js';
import type { IntegerLayout, ShrinkRules } from '../../layout.js';
import { evaluateLength } from '../../length.js';
import type { Part, Sampler } from '../../notation.js';
import type { Reader } from '../../reader.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../../syntax/parse-state.js';
import { constant } from '../../syntax/terms.js';
import type { Tokens } from '../../syntax/tokens.js';
import type { Values } from '../../values.js';
import { shiftedCount } from '../bounds.js';
import { ANY_ORDER, type IntegerField, integerArray, singleInteger } from '../integer.js';
import { type FirstNumber, numberingField, parseFirstNumber } from '../numbering.js';
import { acceptKindName, acceptTrailingWord } from '../options.js';
import { findGraphViolation } from './check.js';
import { drawEdges, withRoot } from './draw.js';
import { type Edges, type GraphHeader, TREE_RULES } from './rules.js';
import { withoutVertices } from './without-vertices.js';

interface Options {
  firstVertex: FirstNumber;
  /** The root's own entry. Without one, the root is the first vertex, and the entries start with the second. */
  marker: number | undefined;
  isUnordered: boolean;
}

interface ParentTree extends GraphHeader, Omit<Options, 'firstVertex'> {
  readonly field: IntegerField;
  /** The vertex whose parent is the first entry. */
  readonly firstChild: number;
}

const parseMarker = (tokens: Tokens): number => {
  const sign = tokens.accept('-') ? -1 : 1;
  const digit = tokens.accept(sign < 0 ? '1' : '0') ?? tokens.expected("0 or -1 for the root's entry");
  return sign * Number(digit.text);
};

const parseOptions = (tokens: Tokens): Options => {
  const options: Options = { firstVertex: 1, marker: undefined, isUnordered: false };
  const nextWord = (): string | undefined => acceptTrailingWord(tokens, 'from', 'root', 'unordered')?.text;
  for (let word = nextWord(); word !== undefined; word = nextWord()) {
    if (word === 'from') {
      options.firstVertex = parseFirstNumber(tokens);
    } else if (word === 'root') {
      options.marker = parseMarker(tokens);
    } else {
      options.isUnordered = true;
    }
  }
  return options.marker === options.firstVertex ? tokens.fail('0 is a vertex here, so write root -1.') : options;
};

const parentField = (field: IntegerField, marker: number | undefined): IntegerField =>
  marker === undefined
    ? field
    : {
        ...field,
        range: { min: marker, max: field.range.max },
        low: constant(marker, `${marker}`),
        rangeIn: (values) => ({ min: marker, max: field.rangeIn(values).max }),
      };

const edgesOf = ({ marker, firstChild }: ParentTree, parents: readonly number[]): Edges => ({
  from: parents.filter((parent) => parent !== marker),
  to: parents.map((_, index) => firstChild + index).filter((_, index) => parents[index] !== marker),
});

const parentsOf = ({ marker, firstChild }: ParentTree, { from, to }: Edges, count: number): number[] => {
  const parents = new Array<number>(count).fill(marker ?? 0);
  for (const [edge, child] of to.entries()) {
    parents[child - firstChild] = itemAt(from, edge);
  }
  return parents;
};

/** Returns a function to call on each entry as it is read. */
const createCheck = (reader: Reader, tree: ParentTree, values: Values, count: number): ((parent: number) => void) => {
  const { field, marker, firstVertex, firstChild, isUnordered } = tree;
  const parents: number[] = [];
  return (parent) => {
    const child = firstChild + parents.length;
    if (parent !== marker && (parent < firstVertex || (parent >= child && !isUnordered))) {
      const rule = child === firstVertex && !isUnordered ? `${marker}, as the root is first` : 'an earlier vertex';
      const wanted = isUnordered ? `a vertex or ${marker}` : rule;
      reader.fail(`the parent of vertex ${child} is ${parent}, but must be ${wanted} (${field.source})`);
    }
    parents.push(parent);
    const violation = parents.length === count ? findGraphViolation(tree, values, edgesOf(tree, parents)) : undefined;
    if (violation !== undefined) {
      reader.fail(`${field.name} is not a tree: ${violation.reason} (${field.source})`);
    }
  };
};

const drawParents = (sampler: Sampler, tree: ParentTree, values: Values, count: number): number[] =>
  parentsOf(tree, drawEdges(sampler, tree, values, evaluateLength(tree.edgeCount, values)), count);

/** A deleted vertex is merged into its parent, or into its first child if it is the root. */
const arrayShrinkRules = (tree: ParentTree, length: Expression): ShrinkRules => ({
  deleteElements(scope, deletion) {
    const parents = getArray(scope, tree.field) as number[];
    const count = evaluateLength(length, scope);
    const size = parents.length - count;
    const start = Number(least(deletion.start, greatest(0, tree.vertexCount.evaluate(scope))));
    const edges = withoutVertices(tree, edgesOf(tree, parents), { ...deletion, start, size, keepIndexes: false });
    scope[tree.field.name] = parentsOf(tree, tree.root ? withRoot(edges, tree.firstVertex) : edges, count);
  },
});

const parentArray = (tree: ParentTree, length: Expression): Part => {
  const { field } = tree;
  const array = integerArray(field, length, ANY_ORDER);
  return {
    ...array,
    layout: [{ kind: 'integer', field, length, ...ANY_ORDER, ranges: [], shrink: arrayShrinkRules(tree, length) }],
    read(reader, values) {
      array.read(reader, values);
      const parents = getArray(values, field) as number[];
      parents.forEach(createCheck(reader, tree, values, parents.length));
    },
    draw(sampler, values) {
      values[field.name] = drawParents(sampler, tree, values, evaluateLength(length, values));
    },
  };
};

/** One entry in each round of a repeat. The shrinker's usual shift of indexes keeps it a tree. */
const parentColumn = (tree: ParentTree, count: Expression): Part => {
  const { field } = tree;
  const layout: IntegerLayout = {
    kind: 'integer',
    field,
    length: undefined,
    ...ANY_ORDER,
    ranges: [],
    shrink: {},
    checkRounds(reader, values) {
      const check = createCheck(reader, tree, values, evaluateLength(count, values));
      return () => check(getValue(values, field) as number);
    },
  };
  return {
    ...singleInteger(field),
    layout: [layout],
    draw(sampler, values) {
      values[field.name] = sampler.column(field, (rounds) => drawParents(sampler, tree, values, rounds));
    },
  };
};

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  const word = acceptKindName(state, 'parents');
  if (word === undefined) {
    return undefined;
  }
  if (tokens.peek().text === '(') {
    tokens.fail('parents take no brackets: write p[n-1]:parents, or p[n-1]:parents from 0.');
  }
  const count =
    head.length ?? state.openRepeats.at(-1) ?? tokens.fail('parents need a length, as in p[n-1]:parents.', word);
  const options = parseOptions(tokens);
  const { firstVertex, marker, isUnordered } = options;
  const source = tokens.since(head.name);
  const hasRootEntry = marker !== undefined;
  const vertexCount = shiftedCount(count, hasRootEntry ? 0 : 1);
  const tree: ParentTree = {
    ...options,
    source,
    isTree: true,
    vertexCount,
    edgeCount: shiftedCount(vertexCount, -1),
    root: hasRootEntry ? undefined : constant(firstVertex, `${firstVertex}`),
    rules: { ...TREE_RULES, rooted: true, increasing: !isUnordered },
    field: parentField(numberingField(head.name.text, source, vertexCount, firstVertex), marker),
    firstChild: hasRootEntry ? firstVertex : firstVertex + 1,
  };
  const { field } = tree;
  declare(state, head, field);
  const edgesIn = (values: Values): Edges => edgesOf(tree, getArray(values, field) as number[]);
  state.graphs.push({ ...tree, fields: [field], edgesIn });
  return head.length === undefined ? parentColumn(tree, count) : parentArray(tree, count);
};

/** Its patterns are those of trees, which `graphKind` lists. */
export const parentsKind: FieldKind = { parse };
