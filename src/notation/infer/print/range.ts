// `1..n`: the bounds of a number, or of a string's length.
import { EVIDENCE } from '../fields/columns.js';
import type { FieldSeries, Series } from '../fields/model.js';
import type { Tie } from '../fields/ties.js';
import { chooseTie } from './choose-ties.js';
import type { PrintContext } from './context.js';

export const printTie = (context: PrintContext, { to, form, field }: Tie): string =>
  form.text.replaceAll('n', context.refer(to, field.level));

const printSide = (context: PrintContext, field: FieldSeries, side: 'low' | 'high'): string => {
  const { findings, claims } = context;
  const name = context.nameOf(field);
  const fixed = findings.rangeOf(field).bounds[side];
  const chosen = chooseTie(findings, field, side);
  if (chosen === undefined || !claims.make(context.keyOf(field, side))) {
    if (side === 'high' && !fixed.isReached) {
      claims.unreached.push(name);
    }
    return fixed.text;
  }
  const text = printTie(context, chosen.tie);
  if (chosen.bits < EVIDENCE.fair) {
    const subject = findings.of(field).type === 'string' ? `len(${name})` : name;
    claims.guessed.push(`${subject} ${side === 'high' ? '<=' : '>='} ${text}`);
  }
  return chosen.isCapped ? `${side === 'high' ? 'min' : 'max'}(${text}, ${fixed.text})` : text;
};

export const printRange = (context: PrintContext, series: Series): string => {
  if (series.type === 'field') {
    return `${printSide(context, series, 'low')}..${printSide(context, series, 'high')}`;
  }
  const { low, high } = context.findings.rangeOf(series).bounds;
  return `${low.text}..${high.text}`;
};
