// The lines of a notation, from a shape and what the inputs show about its fields.
import { required } from '../../../support/required.js';
import { compareNames } from '../../../support/text.js';
import { fieldOf, type Level, levelOf } from '../fields/model.js';
import type { Item, Kinds, Repeat, Row, Shape, Statement } from '../shape/shape.js';
import { chooseTie } from './choose-ties.js';
import type { PrintContext } from './context.js';
import { printField } from './field.js';
import { printEdges } from './graph.js';
import { printRange } from './range.js';
import { printTotals } from './totals.js';

const INDENT = '  ';

const printItems = (context: PrintContext, items: readonly Item[]): string[] =>
  items.map((item) => printField(context, fieldOf(context.findings.model, item)));

/** The condition that the row's first two fields differ, where they count the same things. */
const printUnequal = (context: PrintContext, row: Row): string[] => {
  const { findings, claims } = context;
  const pairs = findings.pairs.get(row);
  if (pairs === undefined) {
    return [];
  }
  const [first, second] = pairs.pair;
  const [firstBound, secondBound] = pairs.pair.map((field) => chooseTie(findings, field, 'high')?.tie.to);
  const condition = `${context.nameOf(first)} != ${context.nameOf(second)}`;
  const isOrdered = chooseTie(findings, second, 'low')?.tie.to === first || secondBound === first;
  const bits = firstBound === secondBound && !isOrdered ? pairs.unequal.bits : 0;
  return claims.weigh(context.keyOf(first, 'unequal'), condition, bits) ? [`where ${condition}`] : [];
};

const printRow = (context: PrintContext, row: Row): string =>
  [...printItems(context, row.items), ...printUnequal(context, row)].join(' ');

const printKinds = (context: PrintContext, { rows }: Kinds): string[] =>
  [...rows]
    .sort(([a], [b]) => compareNames(a, b))
    .map(([word, row], index) => `${index === 0 ? '' : `${INDENT}| `}"${word}" ${printRow(context, row)}`.trimEnd());

/** Whether no two rounds are equal, where neither of the two fields is distinct by itself. */
const claimDistinct = (context: PrintContext, row: Row): boolean => {
  const { findings, claims } = context;
  const pairs = findings.pairs.get(row);
  if (pairs === undefined || pairs.pair.some((field) => findings.of(field).order?.distinct.holds)) {
    return false;
  }
  const statement = `no two lines have the same ${pairs.pair.map((field) => context.nameOf(field)).join(' and ')}`;
  return claims.weigh(context.keyOf(pairs.pair[0], 'pairs'), statement, pairs.distinct.bits);
};

const printCount = (context: PrintContext, { count, closing }: Repeat, level: Level): string =>
  count === undefined
    ? `${printRange(context, required(context.findings.model.counts.get(level), 'a count'))} times until ${closing === undefined ? 'end' : `"${closing}"`}`
    : `${context.printLength(count, level)} times`;

const printRepeat = (context: PrintContext, repeat: Repeat): string[] => {
  const level = levelOf(context.findings.model, repeat);
  const head = printCount(context, repeat, level);
  const [line, more] = repeat.body;
  if (line === undefined || more !== undefined || line.type === 'repeat') {
    return [`${head} {`, ...printShape(context, repeat.body).map((text) => INDENT + text), '}'];
  }
  const edges = line.type === 'row' ? printEdges(context, line, head.replace(/ times$/, '')) : undefined;
  if (line.type === 'row' && edges !== undefined) {
    return [[edges, ...printItems(context, line.items.slice(2))].join(' ')];
  }
  const [first, ...others] = printStatement(context, line);
  const number = context.numbered.has(level) ? ` ${context.numberOf(level)}` : '';
  const distinct = line.type === 'row' && claimDistinct(context, line) ? ' distinct' : '';
  return [`${head}${number}${distinct}: ${first}`, ...others];
};

const printStatement = (context: PrintContext, statement: Statement): string[] => {
  if (statement.type === 'row') {
    return [printRow(context, statement) || '""'];
  }
  return statement.type === 'kinds' ? printKinds(context, statement) : printRepeat(context, statement);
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
