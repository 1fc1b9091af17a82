// The rounds of one repeat as rows, which can be moved and copied.
import { itemAt } from '../../support/required.js';
import { getArray } from '../field.js';
import { isPresent, isRepeat, type RepeatLayout } from '../layout.js';
import { keyOf } from '../parts/round-order.js';
import type { Value, Values } from '../values.js';

export interface Round {
  /** The round's words, such as its kind of line. */
  readonly kind: string;
  /** A value for each of the repeat's fields. */
  readonly cells: readonly Value[];
  /** The indexes of the cells that hold a single number or string other than a word, in reading order. */
  readonly operands: readonly number[];
}

export const roundsOf = ({ fields, body }: RepeatLayout, scope: Values): Round[] => {
  const columns = fields.map((field) => getArray(scope, field));
  const wordIndexes = fields.flatMap(({ type }, index) => (type === 'word' ? [index] : []));
  const operandsByKind = new Map<string, number[]>();
  const findOperands = (cells: readonly Value[]): number[] => {
    const round = Object.fromEntries(fields.map(({ name }, index) => [name, itemAt(cells, index)]));
    return body.flatMap((layout) =>
      isPresent(layout, round) && !isRepeat(layout) && layout.length === undefined && layout.field.type !== 'word'
        ? [fields.findIndex(({ name }) => name === layout.field.name)]
        : [],
    );
  };
  return itemAt(columns, 0).map((_, round) => {
    const cells = columns.map((column) => itemAt(column, round));
    const kind = wordIndexes.map((index) => cells[index]).join('\n');
    const operands = operandsByKind.get(kind) ?? findOperands(cells);
    operandsByKind.set(kind, operands);
    return { kind, cells, operands };
  });
};

export const columnsOf = ({ fields }: RepeatLayout, rounds: readonly Round[]): Values =>
  Object.fromEntries(fields.map(({ name }, index) => [name, rounds.map(({ cells }) => itemAt(cells, index))]));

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
