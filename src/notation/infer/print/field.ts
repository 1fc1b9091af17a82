// `a[n]:1..1e9 sorted`: one field.
import { required } from '../../../support/required.js';
import { isPrime, MAX_TESTED } from '../../kinds/prime/primality.js';
import { EVIDENCE } from '../fields/columns.js';
import { countOf, type FieldSeries, isArray } from '../fields/model.js';
import { chooseTie } from './choose-ties.js';
import type { PrintContext } from './context.js';
import { fixedBound, printRange, printSide } from './range.js';
import { fixedWord, printString } from './strings.js';

const fromZero = (first: number): string => (first === 0 ? ' from 0' : '');

const printReal = (context: PrintContext, field: FieldSeries, places: number): string => {
  const [low = '', high = ''] = (['low', 'high'] as const)
    .map((side) => fixedBound(context, field, side))
    .map(({ text, value }) => (/^-?[\d.e]+$/.test(text) ? text : `${value}`));
  const digits = `${BigInt(Math.max(-Number(low), Number(high), 1))}`.length;
  return context.claims.make(context.keyOf(field, 'real'))
    ? `real(${low}..${high}, ${places})`
    : `/${Number(low) <= 0 ? '-?' : ''}\\d{1,${digits}}(\\.\\d{1,${places}})?/`;
};

const printPermutation = (context: PrintContext, field: FieldSeries): string | undefined => {
  const permutations = field.item.type === 'array' ? (context.findings.of(field).order?.permutations ?? []) : [];
  const first = permutations.findIndex(({ bits }) =>
    context.claims.weigh(context.keyOf(field, 'perm'), `${context.nameOf(field)} is a permutation`, bits),
  );
  return first < 0 ? undefined : `perm${fromZero(first)}`;
};

/** The forms of `parents`, by the number of entries and the least of them. */
const PARENTS = new Map([
  ['n-1 1', ['parents']],
  ['n-1 0', ['parents from 0']],
  ['n 0', ['parents root 0']],
  ['n -1', ['parents from 0 root -1', 'parents root -1']],
]);

const printParents = (context: PrintContext, field: FieldSeries): string | undefined => {
  const { findings, claims } = context;
  const { of, form } = countOf(field.level);
  const to = chooseTie(findings, field, 'high')?.tie.to;
  const isIndex = to?.type === 'position' ? to.level === field.level : to?.type === 'field' && to.item === of;
  const forms = isIndex ? (PARENTS.get(`${form} ${findings.rangeOf(field).min}`) ?? []) : [];
  return forms
    .map((text) => (to?.type === 'position' ? text : `${text} unordered`))
    .find((text) => claims.propose(context.keyOf(field, text), context.sizeBitsOf(field.level)));
};

/** How unlikely it is that the least and the greatest value of every input are primes. */
const bitsOfPrimes = ({ findings }: PrintContext, field: FieldSeries): number => {
  const extremes = [...findings.rangeOf(field).extremes];
  return extremes.every((value) => value > 1 && value <= MAX_TESTED && isPrime(value))
    ? extremes.reduce<number>((bits, value) => bits + Math.max(0, Math.log2(Math.log(Number(value)))), 0)
    : 0;
};

const claimEnds = (context: PrintContext, field: FieldSeries): void => {
  const name = context.nameOf(field);
  for (const { side, fixed, nonZero, value } of context.findings.of(field).ends) {
    const end = `${name}[${side === 'first' ? 1 : `len(${name})`}]`;
    const [condition, bits] = fixed.holds ? [`${end} == ${value}`, fixed.bits] : [`${end} != 0`, nonZero.bits];
    if (bits >= EVIDENCE.fair && context.claims.weigh(context.keyOf(field, side), condition, bits)) {
      context.conditions.push(condition);
    }
  }
};

const printInteger = (context: PrintContext, field: FieldSeries): string => {
  const { order } = context.findings.of(field);
  const name = context.nameOf(field);
  const claims = (word: 'distinct' | 'sorted' | 'descending'): boolean =>
    context.claims.weigh(context.keyOf(field, word), `${name} is ${word}`, order?.[word].bits ?? 0);
  const isPrimes = context.claims.propose(context.keyOf(field, 'prime'), bitsOfPrimes(context, field));
  const startsAtTwo = isPrimes && context.findings.rangeOf(field).bounds.low.value < 2;
  const range = startsAtTwo ? `2..${printSide(context, field, 'high')}` : printRange(context, field);
  const words = [isPrimes ? `prime(${range})` : range, ...(['distinct', 'sorted'] as const).filter(claims)];
  const isDescending = claims('descending');
  if (isDescending && field.item.type === 'array' && !isPrimes) {
    words.push('descending');
  } else if (isDescending) {
    context.conditions.push(`all(i: ${name}[i] >= ${name}[i+1])`);
  }
  claimEnds(context, field);
  return words.join(' ');
};

const printKind = (context: PrintContext, field: FieldSeries): string => {
  const { type, real } = context.findings.of(field);
  if (real !== undefined) {
    return printReal(context, field, real.places);
  }
  return type === 'string'
    ? printString(context, field)
    : (printPermutation(context, field) ?? printParents(context, field) ?? printInteger(context, field));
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
