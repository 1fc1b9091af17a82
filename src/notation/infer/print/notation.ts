// The lines of a notation, from a shape and what the inputs show about its fields.
import { required } from '../../../support/required.js';
import { compareNames } from '../../../support/text.js';
import { EVIDENCE } from '../fields/columns.js';
import { fieldOf, levelOf } from '../fields/model.js';
import type { Item, Kinds, Repeat, Row, Shape, Statement } from '../shape/shape.js';
import { chooseTie } from './choose-ties.js';
import type { PrintContext } from './context.js';
import { printField } from './field.js';
import { printEdges } from './graph.js';
import { printRange } from './range.js';
import { printTable } from './tables.js';
import { printTotals } from './totals.js';

const INDENT = '  ';

const printItems = (context: PrintContext, items: readonly Item[]): string[] =>
  items.map((item) => printField(context, fieldOf(context.findings.model, item)));

/** The condition that the item differs from the next, where they count the same things. */
const printUnequal = (context: PrintContext, item: Item): string[] => {
  const { findings, claims } = context;
  const pairs = findings.pairs.get(item);
  if (pairs === undefined) {
    return [];
  }
  const [first, second] = pairs.pair;
  const [firstBound, secondBound] = pairs.pair.map((field) => chooseTie(findings, field, 'high')?.tie.to);
  const condition = `${context.nameOf(first)} != ${context.nameOf(second)}`;
  const isOrdered = chooseTie(findings, second, 'low')?.tie.to === first || secondBound === first;
  // One pair in each input gives little evidence, but a start and a goal nearly always differ.
  const isStartAndGoal = first.level.parent === undefined && firstBound !== undefined && pairs.unequal.holds;
  const ownBits = isStartAndGoal ? Math.min(EVIDENCE.fair, findings.inputCount) : pairs.unequal.bits;
  const bits = firstBound === secondBound && !isOrdered ? ownBits : 0;
  return claims.weigh(context.keyOf(first, 'unequal'), condition, bits) ? [condition] : [];
};

const printRow = (context: PrintContext, { items }: Row): string => {
  const fields = printItems(context, items);
  const conditions = items.flatMap((item) => printUnequal(context, item));
  return [...fields, ...(conditions.length > 0 ? [`where ${conditions.join(' and ')}`] : [])].join(' ');
};

const printKinds = (context: PrintContext, { rows }: Kinds): string[] =>
  [...rows]
    .sort(([a], [b]) => compareNames(a, b))
    .map(([word, row]) => `${INDENT}| "${word}" ${printRow(context, row)}`.trimEnd());

/** Whether no two rounds are equal, where neither of the two fields is distinct by itself. */
const claimDistinct = (context: PrintContext, row: Row): boolean => {
  const { findings, claims } = context;
  const pairs = row.items[0] && findings.pairs.get(row.items[0]);
  if (pairs === undefined || pairs.pair.some((field) => findings.of(field).order?.distinct.holds)) {
    return false;
  }
  const statement = `the pairs (${pairs.pair.map((field) => context.nameOf(field)).join(', ')}) are distinct`;
  return claims.weigh(context.keyOf(pairs.pair[0], 'pairs'), statement, pairs.distinct.bits);
};

const printRepeat = (context: PrintContext, repeat: Repeat): string[] => {
  const { model } = context.findings;
  const level = levelOf(model, repeat);
  const { count, closing, body } = repeat;
  const size = count
    ? context.printLength(count, level)
    : printRange(context, required(model.counts.get(level), 'a count'));
  const head = count ? `${size} times` : `${size} times until ${closing === undefined ? 'end' : `"${closing}"`}`;
  const [line, more] = body;
  if (line === undefined || more !== undefined || line.type === 'repeat') {
    return [`${head} {`, ...printShape(context, body).map((text) => INDENT + text), '}'];
  }
  if (line.type === 'kinds') {
    const kinds = printKinds(context, line);
    return [`${head}${context.numbered.has(level) ? ` ${context.numberOf(level)}` : ''}:`, ...kinds];
  }
  const edges = printEdges(context, line, size);
  if (edges !== undefined) {
    return [[edges, ...printItems(context, line.items.slice(2))].join(' ')];
  }
  const table =
    count &&
    printTable(
      context,
      line.items.map((item) => fieldOf(model, item)),
      size,
    );
  if (table !== undefined) {
    return [table];
  }
  const row = printRow(context, line);
  const number = context.numbered.has(level) ? ` ${context.numberOf(level)}` : '';
  return [`${head}${number}${claimDistinct(context, line) ? ' distinct' : ''}: ${row}`];
};

const printStatement = (context: PrintContext, statement: Statement): string[] => {
  if (statement.type === 'row') {
    return [printRow(context, statement) || '""'];
  }
  return statement.type === 'kinds' ? ['1 times:', ...printKinds(context, statement)] : printRepeat(context, statement);
};

const printShape = (context: PrintContext, shape: Shape): string[] =>
  shape.flatMap((statement) => [
    ...printStatement(context, statement),
    ...context.conditions.splice(0).map((condition) => `where ${condition}`),
  ]);

export const printNotation = (context: PrintContext): string[] => [
  ...printShape(context, context.findings.model.shape),
  ...printTotals(context),
];
