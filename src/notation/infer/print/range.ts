// `1..n`: the bounds of a number, or of a string's length.
import { EVIDENCE } from '../fields/columns.js';
import { type Bound, MAX_FLAG } from '../fields/limits.js';
import type { FieldSeries, Series } from '../fields/model.js';
import type { Tie } from '../fields/ties.js';
import { chooseTie, sizeFieldsOf } from './choose-ties.js';
import type { PrintContext } from './context.js';

const MAX_SHARED_RATIO = 5;
/** Samples are far below a statement's limits. These bounds can show an overflow or a short array, but are a guess. */
const WIDE = { size: { value: 1000, text: '1000' }, value: { value: 1e9, text: '1e9' } };

export const printTie = (context: PrintContext, { to, form, field }: Tie): string =>
  form.text.replaceAll('n', context.refer(to, field.level));

/** Fields side by side, such as coordinates, often share a limit that only one of them reaches. */
export const fixedBound = ({ findings }: PrintContext, field: FieldSeries, side: 'low' | 'high'): Bound => {
  const own = findings.rangeOf(field).bounds[side];
  const fields = [...findings.model.fields.values()];
  const shared = [-1, 1]
    .flatMap((step) => fields[fields.indexOf(field) + step] ?? [])
    .filter((other) => other.level === field.level && findings.of(other).type === findings.of(field).type)
    .map((other) => findings.rangeOf(other).bounds[side])
    .find(
      ({ value }) => Number(value) / Number(own.value) > 1 && Number(value) / Number(own.value) <= MAX_SHARED_RATIO,
    );
  const isOutward = side === 'high' ? own.value > 0 : own.value < 0;
  return shared !== undefined && isOutward && !own.isReached ? { ...shared, isReached: false } : own;
};

/** Flags stay as they are, and so does a lower bound from -1 up. */
const widened = ({ findings }: PrintContext, field: FieldSeries, side: 'low' | 'high', bound: Bound): string => {
  const isSize = findings.of(field).type === 'string' || sizeFieldsOf(findings).includes(field);
  const { value, text } = isSize ? WIDE.size : WIDE.value;
  if (side === 'low') {
    return !isSize && bound.value < -1 && bound.value > -value ? `-${text}` : bound.text;
  }
  return (isSize || bound.value > MAX_FLAG) && bound.value < value ? text : bound.text;
};

export const printSide = (context: PrintContext, field: FieldSeries, side: 'low' | 'high'): string => {
  const { findings, claims } = context;
  const name = context.nameOf(field);
  const statement = (bound: string): string =>
    `${findings.of(field).type === 'string' ? `len(${name})` : name} ${side === 'high' ? '<=' : '>='} ${bound}`;
  const fixed = fixedBound(context, field, side);
  const chosen = chooseTie(findings, field, side);
  if (chosen === undefined || !claims.make(context.keyOf(field, side))) {
    if (!fixed.isReached) {
      claims.unreached.push(statement(fixed.text));
    }
    return context.isWide ? widened(context, field, side, fixed) : fixed.text;
  }
  const text = printTie(context, chosen.tie);
  if (chosen.bits < EVIDENCE.fair) {
    claims.guessed.push(statement(text));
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
