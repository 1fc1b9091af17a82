import type { GradeResults } from '../model/grade-results.js';
import { itemAt } from '../support/required.js';

/** Sorts rows, best first. Equal rows share a rank and keep their order, and the next rank is skipped: 1, 1, 3. */
export const withRanks = <Row>(
  rows: readonly Row[],
  compare: (a: Row, b: Row) => number,
): (Row & { rank: number })[] => {
  const ranked: (Row & { rank: number })[] = [];
  for (const row of rows.toSorted(compare)) {
    const above = ranked.at(-1);
    const isTied = above !== undefined && compare(above, row) === 0;
    ranked.push({ rank: isTied ? above.rank : ranked.length + 1, ...row });
  }
  return ranked;
};

/**
 * The rank of each contestant by name, best first. Results from the site carry their scoreboard. Those of `grade` are
 * ranked by final total, and an unknown total has no rank.
 */
export const ranksOf = ({ scoreboard, contestants }: GradeResults): Map<string, number> => {
  const totals = contestants.flatMap(({ name, total: raw, finalTotal: total = raw }) =>
    total === null ? [] : { name, total },
  );
  const rows = scoreboard?.rows ?? withRanks(totals, (a, b) => b.total - a.total);
  return new Map(rows.map(({ name, rank }) => [name, rank]));
};

/** The rank that `withRanks` would give a row, found without a look at most of the others. */
export const rankAmong = <Row>(sorted: readonly Row[], row: Row, compare: (a: Row, b: Row) => number): number => {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compare(itemAt(sorted, middle), row) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low + 1;
};
