// Pairs of fields that bound a range, as in `l:1..n r:l..n`, and the distributions that place the two together.
import { add, clamp, divide, subtract } from '../../exact.js';
import type { Field } from '../../field.js';
import { ascending, between } from '../distributions.js';
import type { CaseDistribution } from './case-context.js';

export type RangeEnd = 'start' | 'end';

/**
 * Among `fields`, one that is in another's lower bound starts a range, and that other ends it. So do two neighbours
 * with the same upper bound, if that is not a constant.
 */
export const findRangeEnds = (fields: readonly Field[]): Map<Field, RangeEnd> => {
  const ends = new Map<Field, RangeEnd>();
  const pair = (start: Field | undefined, end: Field): void => {
    if (start !== undefined && fields.includes(start) && !ends.has(start) && !ends.has(end)) {
      ends.set(start, 'start').set(end, 'end');
    }
  };
  for (const field of fields) {
    pair(field.low.uses[0], field);
  }
  for (const [index, field] of fields.entries()) {
    const previous = fields[index - 1];
    if (field.high.uses.length > 0 && previous?.high.source === field.high.source) {
      pair(previous, field);
    }
  }
  return ends;
};

export const rangeDistributions = (
  ends: ReadonlyMap<Field, RangeEnd>,
): Record<'whole' | 'wide' | 'short' | 'single' | 'sliding', CaseDistribution> => {
  const isEnd = (field: Field): boolean => ends.get(field) === 'end';
  const atMost =
    (width: number): CaseDistribution =>
    (random, context, field) =>
    (low, high) =>
      isEnd(field) ? clamp(add(context.previous, random.int(0, width)), low, high) : between(random, low, high);
  return {
    whole: (_random, _context, field) => (low, high) => (isEnd(field) ? high : low),
    wide: (random, _context, field) => (low, high) => {
      const distance = between(random, 0, divide(subtract(high, low), 20));
      return isEnd(field) ? subtract(high, distance) : add(low, distance);
    },
    short: atMost(3),
    single: atMost(0),
    // As pairs of vertices, these make one long chain.
    sliding: (random, context, field) => {
      const start = ascending(random);
      return (low, high, index, length) =>
        isEnd(field) ? clamp(add(context.previous, 1), low, high) : start(low, high, index, length);
    },
  };
};
