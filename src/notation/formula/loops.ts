// The positions that an aggregate runs over.
import { NO_ELEMENT } from '../errors.js';
import { add, greatest, least, subtract } from '../exact.js';
import {
  type Expression,
  type Field,
  type Formula,
  fieldsUsedBy,
  isPosition,
  type Loop,
  type Position,
  type Span,
} from '../field.js';
import type { Values } from '../values.js';
import { containerAt, lengthOf } from './references.js';
import { referencesIn, slopeOf, type Term } from './tree.js';

/** An index that moves by a fixed step with a position, and so tells where the position can be. */
interface Indexing {
  /** The length of the array or string that is indexed. */
  readonly length: Expression;
  readonly index: Expression;
  readonly slope: number;
}

const indexingsOf = (position: Position, body: Term, outer: readonly Position[]): Indexing[] => {
  const isKnown = (field: Field): boolean => !isPosition(field) || outer.includes(field);
  return referencesIn(body).flatMap((reference) =>
    reference.indexes.flatMap((index, level) => {
      const slope = Number(slopeOf(index, position) ?? 0);
      const container = containerAt(reference, level);
      const isUsable =
        container.uses.every(isKnown) && index.uses.every((field) => field === position || isKnown(field));
      return slope !== 0 && isUsable ? [{ length: lengthOf(container, container.source), index, slope }] : [];
    }),
  );
};

/** The positions at which every element that `body` names exists. Undefined if no index tells which those are. */
export const spanOverElements = (position: Position, body: Term, outer: readonly Position[]): Span | undefined => {
  const indexings = indexingsOf(position, body, outer);
  if (indexings.length === 0) {
    return undefined;
  }
  const sizes = indexings.map(({ length }) => length.range);
  const isPlain = indexings.every(({ index }) => index.form?.kind === 'position');
  return {
    position,
    uses: fieldsUsedBy(indexings.flatMap(({ length, index }) => [length, index])),
    size: {
      min: isPlain ? sizes.map(({ min }) => min).reduce(least) : 0,
      max: sizes.map(({ max }) => max).reduce(least),
    },
    evaluate(values) {
      let first = Number(position.range.min);
      let last = Number(position.range.max);
      position.current = 0;
      for (const { length, index, slope } of indexings) {
        const start = Number(index.evaluate(values));
        const atFirst = (1 - start) / slope;
        const atLast = (Number(length.evaluate(values)) - start) / slope;
        first = Math.max(first, Math.ceil(slope > 0 ? atFirst : atLast));
        last = Math.min(last, Math.floor(slope > 0 ? atLast : atFirst));
      }
      // Adding zero turns -0 into 0.
      return [first + 0, last + 0];
    },
  };
};

export const spanBetween = (position: Position, first: Expression, last: Expression): Span => ({
  position,
  uses: fieldsUsedBy([first, last]),
  size: {
    min: greatest(0, add(subtract(last.range.min, first.range.max), 1)),
    max: greatest(0, add(subtract(last.range.max, first.range.min), 1)),
  },
  ends: [first, last],
  evaluate: (values: Values) => [Number(first.evaluate(values)), Number(last.evaluate(values))],
});

/** What an aggregate of `body` reads: its own positions are not among that. */
export const usesOfLoop = (loop: Loop, body: Formula<unknown>): Field[] =>
  fieldsUsedBy([...loop, body]).filter((field) => !loop.some(({ position }) => position === field));

const runSpan = (span: Span, values: Values, visit: () => boolean, isBackward: boolean): boolean => {
  const { position, ends } = span;
  const [first, last] = span.evaluate(values);
  position.runs++;
  for (let step = 0; step <= last - first; step++) {
    position.current = isBackward ? last - step : first + step;
    try {
      if (!visit()) {
        return false;
      }
    } catch (error) {
      if (error !== NO_ELEMENT || ends !== undefined) {
        throw error;
      }
    }
  }
  return true;
};

/** Sets the loop's positions to each of their values in turn, until `visit` gives false. Returns whether it never did. */
export const everyPosition = (loop: Loop, values: Values, visit: () => boolean, isBackward = false): boolean =>
  loop.reduceRight((inner, span) => (): boolean => runSpan(span, values, inner, isBackward), visit)();

export const forEachPosition = (loop: Loop, values: Values, visit: () => void, isBackward = false): void => {
  const visitAndGoOn = (): boolean => {
    visit();
    return true;
  };
  everyPosition(loop, values, visitAndGoOn, isBackward);
};
