// `n times distinct:`, where no field is distinct by itself.
import { countOf, type FieldSeries, fieldOf } from '../fields/model.js';
import { bitsOfDistinct } from '../fields/order.js';
import type { Row } from '../shape/shape.js';
import type { PrintContext } from './context.js';

/** About how many different values the field has. */
const choicesOf = ({ findings }: PrintContext, field: FieldSeries): number => {
  const { type, words } = findings.of(field);
  const { min, max } = findings.rangeOf(field);
  return type === 'integer' ? max - min + 1 : (words?.choices?.size ?? Number.POSITIVE_INFINITY);
};

/** The words for the head of the row's repeat, with a space before them. Empty if rounds may be equal. */
export const printDistinct = (context: PrintContext, { items }: Row): string => {
  const { findings, claims } = context;
  const fields = items.map((item) => fieldOf(findings.model, item)).filter((field) => !findings.requiredWordOf(field));
  const [first] = fields;
  const isDistinct = (field: FieldSeries): boolean =>
    (findings.of(field).order ?? findings.of(field).wordOrder)?.distinct.holds === true;
  if (first === undefined || fields.length < 2 || fields.slice(0, 2).some(isDistinct)) {
    return '';
  }
  const pairs = findings.pairs.get(first.item);
  if (pairs !== undefined) {
    const names = pairs.pair.map((field) => context.nameOf(field)).join(', ');
    const isMade = claims.weigh(
      context.keyOf(first, 'pairs'),
      `the pairs (${names}) are distinct`,
      pairs.distinct.bits,
    );
    return isMade ? ` distinct${items.length > 2 ? `(${names})` : ''}` : '';
  }
  const { of } = countOf(first.level);
  const rounds =
    of && items.every(({ type }) => type === 'single') ? findings.rangeOf(fieldOf(findings.model, of)).max : 0;
  const choices = fields.reduce((product, field) => product * choicesOf(context, field), 1);
  const bits = rounds <= choices ? bitsOfDistinct(rounds, choices) : 0;
  return claims.propose(context.keyOf(first, 'rounds'), bits) ? ' distinct' : '';
};
