// The lines of a notation, from a shape and what the inputs show about its fields.
import { required } from '../../../support/required.js';
import { compareNames } from '../../../support/text.js';
import { EVIDENCE } from '../fields/columns.js';
import { fieldOf, levelOf } from '../fields/model.js';
import type { Item, Kinds, Repeat, Row, Shape, Statement } from '../shape/shape.js';
import { chooseTie } from './choose-ties.js';
import type { PrintContext } from './context.js';
import { printDistinct } from './distinct.js';
import { printField } from './field.js';
import { printEdges } from './graph.js';
import { printRange } from './range.js';
import { printTable } from './tables.js';
import { printTotals } from './totals.js';

const INDENT = '  ';

/** Adds the fields to `start`. Two fixed words that touch become one. */
const printItems = (context: PrintContext, items: readonly Item[], start = ''): string =>
  items.reduce((line, item) => {
    const field = fieldOf(context.findings.model, item);
    const text = printField(context, field);
    if (line !== '' && !context.findings.of(field).spacing.touchesPrevious) {
      return `${line} ${text}`;
    }
    return line.endsWith('"') && text.startsWith('"') ? line.slice(0, -1) + text.slice(1) : line + text;
  }, start);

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

const printRow = (context: PrintContext, { items }: Row, start = ''): string => {
  const fields = printItems(context, items, start);
  const conditions = items.flatMap((item) => printUnequal(context, item));
  return conditions.length > 0 ? `${fields} where ${conditions.join(' and ')}` : fields;
};

const printKinds = (context: PrintContext, { rows }: Kinds): string[] =>
  [...rows]
    .sort(([a], [b]) => compareNames(a, b))
    .map(([word, row]) => `${INDENT}| ${printRow(context, row, `"${word}"`)}`);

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
    return [printItems(context, line.items.slice(2), edges)];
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
  return [`${head}${number}${printDistinct(context, line)}: ${row}`];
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
