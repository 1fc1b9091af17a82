// The counts that a repeat may have at some point of a shape.
import { groupBy } from '../../../support/group-by.js';
import { COST } from './costs.js';
import { bitsFrom } from './layout-bits.js';
import { isPlain, lengthsIn, literalLength } from './lengths.js';
import { type Cursor, cheapest, type Length, lengthsOf, type Prefix, type Shape, type Statement } from './shape.js';

const MAX_UNUSUAL_COUNTS = 4;
const MIN_LITERAL_ROUNDS = 3;
const MAX_LITERAL_ROUNDS = 1000;

/** Counts are mostly used in their order, and a field seldom gives two while another gives none. */
export const countsCost = (shape: Shape, statement: Statement): number => {
  const slotsOf = (statements: Shape): number[] =>
    lengthsOf(statements).flatMap(({ variables }) => variables.map(({ of }) => of.slot));
  const earlier = slotsOf(shape);
  return slotsOf([statement]).reduce((cost, slot, index, own) => {
    const isReused = earlier.includes(slot) || own.indexOf(slot) < index;
    const isLate = earlier.some((other) => other > slot);
    return cost + (isLate ? COST.lateCount : Number(isReused) * COST.reusedCount);
  }, 0);
};

export const linesLeft = ({ lines, line }: Cursor): number => Math.max(0, lines.count - line);

/** The counts that every input has lines enough for. Of those that are equal in every input, only the cheapest. */
export const possibleCounts = ({ cursors, scope }: Prefix): Length[] => {
  const valuesOf = (count: Length): number[] => cursors.map(({ lines, slots }) => count.valueIn(lines, slots));
  const possible = lengthsIn(scope).filter((count) =>
    cursors.every((cursor) => {
      const value = count.valueIn(cursor.lines, cursor.slots);
      return value >= 0 && value <= linesLeft(cursor) + 1;
    }),
  );
  return [...groupBy(possible, (count) => valuesOf(count).join()).values()]
    .flatMap((alike) => cheapest(alike, 2))
    .filter((count) => valuesOf(count).some((value) => value > 0));
};

/** The fixed numbers of lines that reach the end of a run of equally wide lines, or of the input. */
const literalCounts = ({ cursors }: Prefix): Length[] => {
  const most = Math.min(MAX_LITERAL_ROUNDS, ...cursors.map(linesLeft));
  let run = 1;
  while (run < most && cursors.every(({ lines, line }) => lines.width(line + run) === lines.width(line))) {
    run++;
  }
  return [...new Set([run, most])].filter((count) => count >= MIN_LITERAL_ROUNDS).map(literalLength);
};

/** The usual counts of a repeated line, and the few others that explain most. */
export const lineCounts = (prefix: Prefix): Length[] => {
  const counts = possibleCounts(prefix);
  const unusual = counts
    .filter((count) => !isPlain(count))
    .map((count) => ({
      count,
      cost: prefix.cursors.reduce(
        (sum, { lines, line, slots }) => sum + bitsFrom(lines, line + count.valueIn(lines, slots)),
        count.cost,
      ),
    }));
  const chosen = [...cheapest(unusual, MAX_UNUSUAL_COUNTS).map(({ count }) => count), ...cheapest(counts, 8)];
  return [...new Set([...counts.filter(isPlain), ...chosen]), ...literalCounts(prefix)];
};
