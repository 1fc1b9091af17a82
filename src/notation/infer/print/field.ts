// `a[n]:1..1e9 sorted`: one field.
import { required } from '../../../support/required.js';
import type { Bound } from '../fields/limits.js';
import { countOf, type FieldSeries, isArray } from '../fields/model.js';
import { chooseTie } from './choose-ties.js';
import type { PrintContext } from './context.js';
import { printRange } from './range.js';
import { fixedWord, printString } from './strings.js';

const fromZero = (first: number): string => (first === 0 ? ' from 0' : '');

const printReal = (context: PrintContext, field: FieldSeries, places: number): string => {
  const { low, high } = context.findings.rangeOf(field).bounds;
  const decimal = ({ text, value }: Bound): string => (/^-?[\d.e]+$/.test(text) ? text : `${value}`);
  return context.claims.make(context.keyOf(field, 'real'))
    ? `real(${decimal(low)}..${decimal(high)}, ${places})`
    : `/-?\\d{1,${`${high.value}${low.value}`.length}}(\\.\\d{1,${places}})?/`;
};

/** `perm` or `parents`, if the field is one. */
const printStructure = (context: PrintContext, field: FieldSeries): string | undefined => {
  const { findings, claims } = context;
  const name = context.nameOf(field);
  const permutations = field.item.type === 'array' ? (findings.of(field).order?.permutations ?? []) : [];
  const first = permutations.findIndex(({ bits }) =>
    claims.weigh(context.keyOf(field, 'perm'), `${name} is a permutation`, bits),
  );
  if (first >= 0) {
    return `perm${fromZero(first)}`;
  }
  const high = chooseTie(findings, field, 'high');
  const lowest = findings.rangeOf(field).min;
  const isParents =
    high?.tie.to.type === 'position' &&
    high.tie.to.level === field.level &&
    countOf(field.level).form === 'n-1' &&
    high.tie.form.text === ['n-1', 'n'][lowest];
  return isParents && claims.weigh(context.keyOf(field, 'parents'), `${name} holds the parents of a tree`, high.bits)
    ? `parents${fromZero(lowest)}`
    : undefined;
};

const printInteger = (context: PrintContext, field: FieldSeries): string => {
  const { order } = context.findings.of(field);
  const name = context.nameOf(field);
  const claims = (word: 'distinct' | 'sorted' | 'descending'): boolean =>
    context.claims.weigh(context.keyOf(field, word), `${name} is ${word}`, order?.[word].bits ?? 0);
  const words = [printRange(context, field), ...(['distinct', 'sorted'] as const).filter(claims)];
  if (claims('descending')) {
    context.conditions.push(`all(i: ${name}[i] >= ${name}[i+1])`);
  }
  return words.join(' ');
};

const printKind = (context: PrintContext, field: FieldSeries): string => {
  const { type, real } = context.findings.of(field);
  if (real !== undefined) {
    return printReal(context, field, real.places);
  }
  return type === 'string'
    ? printString(context, field)
    : (printStructure(context, field) ?? printInteger(context, field));
};

export const printField = (context: PrintContext, field: FieldSeries): string => {
  const word = fixedWord(context, field);
  if (word !== undefined) {
    return word;
  }
  const { level } = field;
  const kind = printKind(context, field);
  if (!isArray(level)) {
    return `${context.nameOf(field)}:${kind}`;
  }
  const length =
    level.count === undefined
      ? printRange(context, required(context.findings.model.counts.get(level), 'a count'))
      : context.printLength(level.count, required(level.parent, 'a line'));
  const position = context.numbered.has(level) ? `${context.numberOf(level)} of ` : '';
  return `${context.nameOf(field)}[${position}${length}]:${kind}`;
};
