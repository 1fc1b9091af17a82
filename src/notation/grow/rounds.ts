// The rounds of one repeat as rows, which can be moved and copied.
import { itemAt } from '../../support/required.js';
import { keyOf } from '../parts/round-order.js';
import type { Value } from '../values.js';

/** Yields each candidate, and is told whether it is valid. */
export type Search<Candidate, Result> = Generator<Candidate, Result, boolean>;

export interface Round {
  /** What tells the round's kind, such as its fixed word. */
  readonly kind: string;
  /** A value for each of the repeat's fields. */
  readonly cells: readonly Value[];
  /** The indexes of the cells that hold a single number or string that may change, in reading order. */
  readonly operands: readonly number[];
}

/** `items` over and over, up to `length`. */
export const cycle = <Item>(items: readonly Item[], length: number): Item[] =>
  Array.from({ length }, (_, index) => itemAt(items, index % items.length));

/** The first `count` operands. */
export const operandsOf = ({ cells, operands }: Round, count = operands.length): Value[] =>
  operands.slice(0, count).map((index) => itemAt(cells, index));

/** A copy of `round` whose operands start with as many of `values` as it has room for. */
export const withOperands = (round: Round, values: readonly Value[]): Round => ({
  ...round,
  cells: round.cells.map((cell, index) => values[round.operands.indexOf(index)] ?? cell),
});

/**
 * A copy of `rounds` in which each subject, such as a key that is added and later removed, is replaced by one that
 * `taken` does not have. A subject is a round's first `width` operands, and the new ones come from `donors`.
 */
export const withNewSubjects = (
  rounds: readonly Round[],
  width: number,
  taken: readonly Round[],
  donors: readonly Round[],
): Round[] => {
  const subjectOf = (round: Round): string => keyOf(operandsOf(round, width));
  const used = new Set(taken.map(subjectOf));
  const unused = donors.filter(
    (donor) => donor.operands.length >= width && used.size < used.add(subjectOf(donor)).size,
  );
  const replacements = new Map<string, Round | undefined>();
  return rounds.flatMap((round) => {
    if (round.operands.length < width) {
      return round;
    }
    const subject = subjectOf(round);
    if (!replacements.has(subject)) {
      replacements.set(subject, unused.pop());
    }
    const donor = replacements.get(subject);
    return donor === undefined ? [] : withOperands(round, operandsOf(donor, width));
  });
};
