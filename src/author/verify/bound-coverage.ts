// Tells which bounds an input reaches, and edits it toward one that it does not.
import { type Int, sameTypeAs } from '../../notation/exact.js';
import { getValue } from '../../notation/field.js';
import { isRepeat, type Layout } from '../../notation/layout.js';
import type { Notation } from '../../notation/notation.js';
import { rewrite } from '../../notation/reduce/walk.js';
import type { Value, Values } from '../../notation/values.js';

export interface BoundCoverage {
  /** `forced`: reached only where the range holds a single value, as `k:1..n` does when n is 1, which tests little. */
  status: 'missed' | 'forced' | 'reached';
  /** The bound's value at the first place in the input where the range holds more than one value. */
  boundValue?: Int;
}

/** Something that some test should have. */
export interface Bound {
  /** Like "n = 100". */
  readonly text: string;
  /** The part of the notation that sets it. */
  readonly source: string;
  /** `coverageIn` runs after each occurrence of this layout, or if there is none, on the whole input. */
  readonly place: Layout | undefined;
  /** Set if missing it is only a warning. */
  readonly isOptional?: true;
  coverageIn(scope: Values): BoundCoverage;
}

/** Which items of an array to change. */
const POSITIONS = ['first', 'last', 'all'] as const;

/** No string is padded beyond this length to reach a bound. */
const MAX_PADDED_LENGTH = 1e7;

export const coverageOf = (notation: Notation, bounds: Iterable<Bound>, input: Values): Map<Bound, BoundCoverage> => {
  const coverage = new Map([...bounds].map((bound): [Bound, BoundCoverage] => [bound, { status: 'missed' }]));
  const entries = [...coverage];
  const byPlace = new Map(entries.map(([{ place }]) => [place, entries.filter(([bound]) => bound.place === place)]));
  const visit = (place: Layout | undefined, scope: Values): void => {
    for (const [bound, best] of byPlace.get(place) ?? []) {
      if (best.status !== 'reached') {
        const { status, boundValue } = bound.coverageIn(scope);
        best.status = status === 'missed' ? best.status : status;
        best.boundValue ??= boundValue;
      }
    }
  };
  rewrite(notation, input, () => undefined, visit);
  visit(undefined, input);
  return coverage;
};

const replaceValue = (value: Value, position: (typeof POSITIONS)[number], change: (item: Value) => Value): Value => {
  if (!Array.isArray(value)) {
    return change(value);
  }
  const changedIndex = position === 'first' ? 0 : value.length - 1;
  return value.map((item, index) =>
    position === 'all' || index === changedIndex ? replaceValue(item, position, change) : item,
  );
};

const moveTo = (place: Layout, item: Value, target: Int): Value => {
  if (place.kind === 'encoded') {
    return place.decode(target);
  }
  if (typeof item === 'string') {
    return target > MAX_PADDED_LENGTH ? item : item.padEnd(Number(target), item).slice(0, Number(target));
  }
  return sameTypeAs(item, target);
};

/** Copies of an input with the first, the last or every value of a field set to the bound. They may be invalid. */
export const editsToReach = (notation: Notation, bound: Bound, input: Values): Values[] => {
  const { place } = bound;
  const boundValue = coverageOf(notation, [bound], input).get(bound)?.boundValue;
  if (boundValue === undefined || place === undefined || isRepeat(place)) {
    return [];
  }
  const { field } = place;
  return POSITIONS.map((position) => ({
    ...input,
    [field.name]: replaceValue(getValue(input, field), position, (item) => moveTo(place, item, boundValue)),
  }));
};
