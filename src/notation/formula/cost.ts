// Finds the aggregates that would make checking an input more than linear in its length.
import { greatest, type Int, multiply } from '../exact.js';
import { type Expression, type Field, isPosition, type Loop, type Reference, type Span } from '../field.js';
import { MAX_STEPS } from '../limits.js';
import { containerAt, sizeOf } from './references.js';
import { loopOf, partsOf, referencesIn, slopeOf, type Term, tableUsesOf } from './tree.js';

/** The repeats around an aggregate. */
export interface Surroundings {
  readonly repeats: readonly Expression[];
  /** How many of the repeats give the field a new value in each round. */
  depthOf(field: Field): number;
}

/** Whether each span has an index of its own, so that no two steps read the same element. */
const picksOwnElement = (reference: Reference, spans: Loop): boolean => {
  const levels = spans.map(({ position, size }) =>
    reference.indexes.findIndex(
      (index, level) =>
        (slopeOf(index, position) ?? 0) !== 0 &&
        size.max <= greatest(MAX_STEPS, sizeOf(containerAt(reference, level)).max),
    ),
  );
  return !levels.includes(-1) && new Set(levels).size === levels.length;
};

/** `j in 1..i` has no more steps than `i`, if that runs over the elements of an array. */
const limitByOuter = (span: Span, outer: Loop): Span => {
  const [first, last] = span.ends ?? [];
  const isLimit = ({ position, ends }: Span): boolean =>
    ends === undefined && last !== undefined && slopeOf(last, position) === 1 && last.range.max <= position.range.max;
  const limit = first !== undefined && first.range.min >= 0 ? outer.find(isLimit) : undefined;
  return { ...span, size: limit?.size ?? span.size };
};

const isTooCostly = (term: Term, outer: Loop, { repeats, depthOf }: Surroundings): boolean => {
  // An aggregate is computed again whenever something that it reads has changed.
  const uses = tableUsesOf(term) ?? term.uses;
  const renewing = outer.slice(0, outer.findLastIndex(({ position }) => uses.includes(position)) + 1);
  const depth = Math.max(0, ...uses.map((field) => (isPosition(field) ? repeats.length : depthOf(field))));
  const spans = [...renewing, ...loopOf(term).map((span) => limitByOuter(span, outer))];
  if (referencesIn(term).some((reference) => depthOf(reference.field) >= depth && picksOwnElement(reference, spans))) {
    return false;
  }
  const counts = [...repeats.slice(0, depth).map(({ range }) => range.max), ...spans.map(({ size }) => size.max)];
  return counts.reduce<Int>(multiply, 1) > MAX_STEPS;
};

/** The first aggregate in `term` that is not linear in the input, and can take more than MAX_STEPS steps. */
export const findCostly = (term: Term, surroundings: Surroundings, outer: Loop = []): Term | undefined => {
  const loop = loopOf(term);
  if (loop.length > 0 && isTooCostly(term, outer, surroundings)) {
    return term;
  }
  for (const part of partsOf(term)) {
    const costly = findCostly(part, surroundings, [...outer, ...loop]);
    if (costly !== undefined) {
      return costly;
    }
  }
  return undefined;
};
