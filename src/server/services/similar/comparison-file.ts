// A contest's latest comparison of sources: a summary on the first line, then a line for each pair, the most similar first.
import { existsSync, openSync } from 'node:fs';
import type { Match } from '../../../model/similarity.js';
import { writeLinesAtomically } from '../../../support/files.js';
import { JsonLinesFile } from '../../../support/json-lines.js';
import { itemAt } from '../../../support/required.js';

export interface PairSide {
  /** The name of the author's row on the scoreboard. */
  contestant: string;
  submission: number;
  userId: number;
}

export interface StoredPair {
  problem: string;
  score: number;
  a: PairSide;
  b: PairSide;
  matches: Match[];
}

export interface ComparisonSummary {
  startedAt: number;
  /** The number of submissions. */
  compared: number;
  /** What the list of pairs may lack, and why. */
  notes: string[];
}

export interface Comparison extends ComparisonSummary {
  /** Enough of each pair to filter and find it. */
  pairs: PairKey[];
}

export interface PairKey {
  /** Made of its submissions' ids, so that its address outlasts a new comparison. */
  id: string;
  problem: string;
  line: number;
}

export const idOfPair = ({ a, b }: StoredPair): string => `${a.submission}-${b.submission}`;

export const writeComparison = (path: string, summary: ComparisonSummary, pairs: readonly StoredPair[]): void => {
  const keys = pairs.map((pair, index): PairKey => ({ id: idOfPair(pair), problem: pair.problem, line: index + 1 }));
  writeLinesAtomically(
    path,
    [{ ...summary, pairs: keys }, ...pairs].map((value) => JSON.stringify(value)),
  );
};

/** Undefined if there is no such file. */
export const readComparison = <Result>(
  path: string,
  work: (comparison: Comparison, readPair: (key: PairKey) => StoredPair) => Result,
): Result | undefined => {
  if (!existsSync(path)) {
    return undefined;
  }
  const file = new JsonLinesFile(openSync(path, 'r'), path);
  try {
    const lines = [...file.lines()];
    return work(file.read(itemAt(lines, 0)) as Comparison, ({ line }) => file.read(itemAt(lines, line)) as StoredPair);
  } finally {
    file.close();
  }
};
