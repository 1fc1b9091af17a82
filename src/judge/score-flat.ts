// Scores groups that lie side by side. A test may be in several.
import type { Group, Test } from '../model/problem.js';
import type { GroupResult, TestResult } from '../model/result.js';
import { isFailure, roundPoints } from '../model/verdicts.js';
import type { Standing } from './score-standing.js';

/** What each of a group's tests is worth in it. Samples are public, so by default they earn nothing among others. */
const worthsIn = (group: Group, tests: readonly Test[]): Map<Test, number> => {
  const own = tests.filter(({ groups }) => groups.includes(group.name));
  const open = own.filter(({ points }) => points === undefined);
  const sharing = new Set(own.some(({ sample }) => !sample) ? open.filter(({ sample }) => !sample) : open);
  const left = Math.max(0, group.points - own.reduce((sum, { points = 0 }) => sum + points, 0));
  return new Map(own.map((test) => [test, test.points ?? (sharing.has(test) ? left / sharing.size : 0)]));
};

/** The part of a test's worth that a result earns. */
const shareOf = ({ verdict, share, points }: TestResult, worth: number): number => {
  if (verdict !== 'AC' && verdict !== 'WA') {
    return 0;
  }
  const part = share ?? (points !== undefined && worth > 0 ? points / worth : Number(verdict === 'AC'));
  return Math.min(1, Math.max(0, part));
};

export const flatStanding = (groups: readonly Group[], tests: readonly Test[]): Standing => {
  const byName = new Map(groups.map((group) => [group.name, { group, worths: worthsIn(group, tests) }]));
  const results = new Map<Test, TestResult>();
  /** Groups with a test that did not pass, and those with one that earned nothing. */
  const [failed, zeroed] = [new Set<string>(), new Set<string>()];
  const isBlocked = ({ needs }: Group): boolean => needs.some((name) => failed.has(name));
  const worthIn = (name: string, test: Test): number => byName.get(name)!.worths.get(test)!;

  const scoreGroup = (group: Group): GroupResult => {
    const own = [...byName.get(group.name)!.worths].map(([test, worth]) => ({ worth, ...results.get(test)! }));
    const earned =
      group.scoring === 'all'
        ? group.points * own.reduce((least, one) => Math.min(least, shareOf(one, one.worth)), 1)
        : own.reduce((sum, one) => sum + one.worth * shareOf(one, one.worth), 0);
    const unfinished = isBlocked(group) || own.some(({ verdict }) => verdict === 'SKIPPED');
    return {
      name: group.name,
      verdict: own.find(isFailure)?.verdict ?? (unfinished ? 'SKIPPED' : 'AC'),
      score: isBlocked(group) ? 0 : roundPoints(Math.min(earned, group.points)),
      maxScore: group.points,
    };
  };

  return {
    rule(test, result) {
      const { verdict, points, message } = result;
      const worth = test.points ?? Math.max(0, ...test.groups.map((name) => worthIn(name, test)));
      return verdict === 'AC' && points !== undefined && roundPoints(points) < roundPoints(worth)
        ? {
            ...result,
            verdict: 'WA',
            message: `The checker gave ${points} of ${roundPoints(worth)} points. ${message}`.trim(),
          }
        : result;
    },
    record(test, result) {
      results.set(test, result);
      if (!isFailure(result)) {
        return;
      }
      for (const name of test.groups) {
        failed.add(name);
        if (shareOf(result, worthIn(name, test)) === 0) {
          zeroed.add(name);
        }
      }
      // A group's needs come before it, so one pass carries a failure down every chain.
      for (const group of groups) {
        if (isBlocked(group)) {
          failed.add(group.name);
        }
      }
    },
    matters(test) {
      const isOpen = (group: Group): boolean =>
        !isBlocked(group) && (group.scoring === 'each' || !zeroed.has(group.name));
      return test.groups.length === 0 || test.groups.some((name) => isOpen(byName.get(name)!.group));
    },
    score() {
      const scored = groups.map(scoreGroup);
      const score = roundPoints(scored.reduce((sum, group) => sum + group.score, 0));
      return { score, groups: scored, failure: [...results.values()].find(isFailure), isAcceptedInPart: score > 0 };
    },
  };
};
