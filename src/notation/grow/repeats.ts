// Finds a notation's repeat of queries, and edits it and the repeats of test cases around it.
import { itemAt } from '../../support/required.js';
import { type Int, subtract } from '../exact.js';
import { type Field, getArray, getInteger, getValue, withInteger } from '../field.js';
import { bisect } from '../generate/bisect.js';
import { isRepeat, type Layout, type RepeatLayout } from '../layout.js';
import { evaluateLength } from '../length.js';
import type { Values } from '../values.js';
import { cycle } from './rounds.js';

/** A first number with at most this many values tells the kind of its line, as in `t:1..2 x:1..9`. */
const MAX_NUMBERED_KINDS = 5;

type SingleLayout = Extract<Layout, { field: Field }>;

export const isSingle = (layout: Layout): layout is SingleLayout => !isRepeat(layout) && layout.length === undefined;

const isKindNumber = ({ kind, field }: SingleLayout): boolean =>
  kind === 'integer' && field.high.uses.length === 0 && subtract(field.range.max, field.range.min) < MAX_NUMBERED_KINDS;

/** The fields that tell what kind of query a round is. */
export const kindFieldsOf = ({ body }: RepeatLayout): Field[] => {
  const singles = body.filter(isSingle);
  const words = singles.filter(({ field }) => field.type === 'word');
  return (words.length > 0 ? words : singles.slice(0, 1).filter(isKindNumber)).map(({ field }) => field);
};

/** Whether each round names two of some things, as an edge does. */
const hasPairs = ({ body, fields }: RepeatLayout): boolean =>
  body.every(isSingle) && fields.filter(({ high }) => high.uses.some((used) => !fields.includes(used))).length >= 2;

/** The last repeat of queries, after the repeats around it. Empty if there is none. */
export const findQueries = (layouts: readonly Layout[]): RepeatLayout[] => {
  for (const layout of layouts.toReversed()) {
    if (layout.kind === 'repeat' && layout.onlyIn === undefined) {
      const inner = findQueries(layout.body);
      if (inner.length > 0 || kindFieldsOf(layout).length > 0 || hasPairs(layout)) {
        return [layout, ...inner];
      }
    }
  }
  return [];
};

/** `scope` with the least count that gives the repeat `length` rounds or more. */
export const withRoomFor = ({ count }: RepeatLayout, scope: Values, length: number): Values => {
  const [field, ...others] = count.uses;
  if (field?.type !== 'integer' || others.length > 0 || Array.isArray(scope[field.name] ?? [])) {
    return scope;
  }
  const hasRoom = (value: Int): boolean => count.evaluate({ [field.name]: value }) >= length;
  const start = {
    passing: hasRoom(getInteger(scope, field)) ? getInteger(scope, field) : field.range.max,
    failing: subtract(field.low.evaluate(scope), 1),
  };
  return withInteger(scope, field, bisect(start, hasRoom).passing);
};

/** Each name's value in each round of a repeat of test cases. */
export const casesOf = ({ fields, position }: RepeatLayout, scope: Values): Values[] =>
  getArray(scope, itemAt(fields, 0)).map((_, round) => ({
    ...scope,
    ...(position && { [position.name]: round + 1 }),
    ...Object.fromEntries(fields.map((field) => [field.name, itemAt(getArray(scope, field), round)])),
  }));

/** Where the repeat must have more rounds than `cases`, they come again. */
export const withCases = (layout: RepeatLayout, scope: Values, cases: readonly Values[]): Values => {
  const sized = withRoomFor(layout, scope, cases.length);
  const all = cycle(cases, evaluateLength(layout.count, sized));
  return {
    ...sized,
    ...Object.fromEntries(layout.fields.map((field) => [field.name, all.map((one) => getValue(one, field))])),
  };
};
