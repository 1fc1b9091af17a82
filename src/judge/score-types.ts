// What differs between formats in turning results into scores. scorer.ts does the rest, the same way for all.

import { aggregationOf, type Group, type ScoreSettings } from '../model/groups.js';
import type { TestResult } from '../model/result.js';
import type { TestCase } from '../model/test-plan.js';
import { roundPoints } from '../model/verdicts.js';

/** A test's place in one group. */
export interface Membership {
  test: TestCase;
  group: Group;
  /** The test's own points, or else its share of the group's. */
  worth: number;
}

export interface ScoreType {
  /** For an accepted result: WA if the checker's points fall short, JE if the format forbids them, or else unchanged. */
  applyCheckerScore(result: TestResult, test: TestCase, memberships: readonly Membership[]): TestResult;
  testScore(result: TestResult, membership: Membership): number;
  /** Whether a rejected test ends a group that stops early. */
  endsGroup(result: TestResult, membership: Membership): boolean;
  /** `aggregated` is made of the scores of the group's children. */
  groupScore(group: Group, aggregated: number, isAccepted: boolean): number;
  /** A submission that is rejected as a whole keeps the points that it earned. */
  hasPartialScores: boolean;
}

/** The part of a test's worth that a result earns, from 0 to 1. */
const earnedShare = ({ verdict, share, points }: TestResult, worth: number): number => {
  if (verdict !== 'AC' && verdict !== 'WA') {
    return 0;
  }
  const byVerdict = verdict === 'AC' ? 1 : 0;
  const earned = share ?? (points !== undefined && worth > 0 ? points / worth : byVerdict);
  return Math.min(1, Math.max(0, earned));
};

/** IOI and Polygon subtasks: a wrong answer may still earn a part of the test's worth. */
const SUBTASKS: ScoreType = {
  applyCheckerScore(result, test, memberships) {
    const worth = roundPoints(test.points ?? Math.max(0, ...memberships.map((membership) => membership.worth)));
    if (result.points === undefined || roundPoints(result.points) >= worth) {
      return result;
    }
    const message = `The checker gave ${result.points} of ${worth} points. ${result.message}`.trim();
    return { ...result, verdict: 'WA', message };
  },
  testScore: (result, { group, worth }) =>
    earnedShare(result, worth) * (group.scoring === 'all' ? group.points : worth),
  endsGroup: (result, { worth }) => earnedShare(result, worth) === 0,
  groupScore: (group, aggregated) => Math.min(aggregated, group.points),
  hasPartialScores: true,
};

/** The checker's scores are ignored. */
const PASS_FAIL: ScoreType = {
  applyCheckerScore: (result) => result,
  testScore: () => 0,
  endsGroup: () => true,
  groupScore: (group, _, isAccepted) => (isAccepted ? group.points : 0),
  hasPartialScores: false,
};

/** Kattis's default grader: the checker's points are taken as they come, and a rejected group scores nothing. */
const KATTIS_LEGACY: ScoreType = {
  ...PASS_FAIL,
  testScore({ verdict, points }, { group }) {
    const { acceptScore, rejectScore } = aggregationOf(group);
    return verdict === 'AC' ? (points ?? acceptScore ?? 0) : rejectScore;
  },
  groupScore: (_, aggregated, isAccepted) => (isAccepted ? aggregated : 0),
};

/** Why the Kattis 2025-09 format forbids the score that a checker gave, if it does. */
const scoreViolation = (group: Group, { points, share }: TestResult): string | undefined => {
  const { method, acceptScore } = aggregationOf(group);
  if (method === 'pass-fail') {
    return (points ?? share) === undefined ? undefined : 'gave a score in a pass-fail group';
  }
  if (points === undefined) {
    return acceptScore === null ? 'wrote no score.txt, which a group with an unbounded score needs' : undefined;
  }
  if (points < 0 || roundPoints(points) > roundPoints(acceptScore ?? points)) {
    const most = acceptScore === null ? 'inf' : roundPoints(acceptScore);
    return `gave ${points} points, outside the test's range of 0 to ${most}`;
  }
  return undefined;
};

/** Kattis 2025-09: the checker's score must fit the test's worth, and a rejected group keeps what it earned. */
const KATTIS_BOUNDED: ScoreType = {
  applyCheckerScore(result, _, [membership]) {
    // An output validator cannot tell a sample from a secret test, so it may score both.
    if (membership === undefined || membership.group.name === 'sample') {
      return result;
    }
    const violation = scoreViolation(membership.group, result);
    if (violation === undefined) {
      return result;
    }
    const message = `The output validator ${violation}. Fix it or the settings of data/${membership.group.name}.`;
    return { ...result, verdict: 'JE', message };
  },
  testScore: ({ verdict, points, share = 1 }, { group }) =>
    verdict === 'AC' ? (points ?? share * (aggregationOf(group).acceptScore ?? 0)) : 0,
  endsGroup: () => true,
  groupScore: (group, aggregated, isAccepted) =>
    aggregationOf(group).method === 'pass-fail' ? PASS_FAIL.groupScore(group, aggregated, isAccepted) : aggregated,
  hasPartialScores: true,
};

export const SCORE_TYPES: Readonly<Record<ScoreSettings['scoreType'], ScoreType>> = {
  subtasks: SUBTASKS,
  'pass-fail': PASS_FAIL,
  'kattis-legacy': KATTIS_LEGACY,
  'kattis-bounded': KATTIS_BOUNDED,
};
