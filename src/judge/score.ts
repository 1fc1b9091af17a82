import type { Group, Test } from '../problem/problem.js';
import type { GroupResult, TestResult } from './result.js';

export const isFailure = ({ verdict }: Pick<TestResult, 'verdict'>): boolean =>
  verdict !== 'AC' && verdict !== 'SKIPPED';

/** Points are shown and summed to four places, so that thirds add up. */
export const roundPoints = (points: number): number => Math.round(points * 1e4) / 1e4;

/** Follows results in test order, and knows which tests can still change the score. */
export class Standing {
  readonly #groups: ReadonlyMap<string, Group>;
  readonly #failed = new Set<string>();

  constructor(groups: readonly Group[]) {
    this.#groups = new Map(groups.map((group) => [group.name, group]));
  }

  record(test: Test, result: TestResult): void {
    for (const name of isFailure(result) ? test.groups : []) {
      this.#failed.add(name);
    }
    // A group's needs come before it, so one pass carries a failure down every chain.
    for (const group of isFailure(result) ? this.#groups.values() : []) {
      if (this.isBlocked(group)) {
        this.#failed.add(group.name);
      }
    }
  }

  isBlocked(group: Group): boolean {
    return group.needs.some((name) => this.#failed.has(name));
  }

  /** Once false for a test, it stays false. */
  matters(test: Test): boolean {
    const isOpen = (group: Group): boolean =>
      !this.isBlocked(group) && (group.scoring === 'each' || !this.#failed.has(group.name));
    return test.groups.length === 0 || test.groups.some((name) => isOpen(this.#groups.get(name)!));
  }
}

const earnedShare = (group: Group, results: readonly TestResult[]): number => {
  if (group.scoring === 'all') {
    return Number(results.every(({ verdict }) => verdict === 'AC'));
  }
  // Samples are public, so they earn nothing unless there is nothing else.
  const secret = results.filter(({ sample }) => !sample);
  const counted = secret.length > 0 ? secret : results;
  return counted.filter(({ verdict }) => verdict === 'AC').length / Math.max(1, counted.length);
};

/** `results` are those of `tests`, in the same order. */
export const scoreGroups = (
  groups: readonly Group[],
  tests: readonly Test[],
  results: readonly TestResult[],
): GroupResult[] => {
  const standing = new Standing(groups);
  for (const [index, test] of tests.entries()) {
    standing.record(test, results[index]!);
  }
  return groups.map((group) => {
    const own = results.filter((_, index) => tests[index]!.groups.includes(group.name));
    const isBlocked = standing.isBlocked(group);
    const unfinished = isBlocked || own.some(({ verdict }) => verdict === 'SKIPPED');
    return {
      name: group.name,
      verdict: own.find(isFailure)?.verdict ?? (unfinished ? 'SKIPPED' : 'AC'),
      score: isBlocked ? 0 : roundPoints(group.points * earnedShare(group, own)),
      maxScore: group.points,
    };
  });
};
