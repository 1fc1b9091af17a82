// The IOI's rule: each subtask scores the best that any attempt got on it.
import type { JudgeResult } from '../model/result.js';
import { roundPoints } from '../model/verdicts.js';
import { groupBy } from '../support/group-by.js';

/** Short, since one is stored for each subtask of each submission. */
export type SubtaskScore = readonly [name: string, score: number, maxScore: number];

/** Scores are rounded one by one, so their sum may be a little off. */
const TOLERANCE = 0.01;

const sumOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

const addUpTo = (values: readonly number[], total: number): boolean => Math.abs(sumOf(values) - total) < TOLERANCE;

/**
 * A result's groups, if the problem's points are divided among them. They are not if one group is inside another, or if
 * the score is the greatest, the least or the mean of theirs. Then there are no subtasks.
 */
export const subtasksOf = ({ groups, maxScore }: Pick<JudgeResult, 'groups' | 'maxScore'>): SubtaskScore[] => {
  const worths = groups.map((group) => group.maxScore);
  return groups.length > 1 && maxScore > 0 && addUpTo(worths, maxScore)
    ? groups.map((group) => [group.name, group.score, group.maxScore])
    : [];
};

interface Scored {
  score: number | null;
  subtasks?: readonly SubtaskScore[] | undefined;
}

/** An attempt can score less than its subtasks do, as when a package rejects it as a whole. */
const isSumOfSubtasks = ({ score, subtasks = [] }: Scored): boolean =>
  score !== null &&
  addUpTo(
    subtasks.map(([, earned]) => earned),
    score,
  );

const layoutOf = ({ subtasks = [] }: Scored): string =>
  JSON.stringify(subtasks.map(([name, , maxScore]) => `${name} ${maxScore}`).sort());

const sumOfBest = (attempts: readonly Scored[]): number => {
  const best = new Map<string, number>();
  for (const [name, score] of attempts.flatMap(({ subtasks = [] }) => subtasks)) {
    best.set(name, Math.max(score, best.get(name) ?? score));
  }
  return roundPoints(sumOf([...best.values()]));
};

/**
 * Attempts are combined only if their subtasks have the same names and worths, which another version of the problem may
 * have changed. The score is never below that of the best attempt. Undefined if no attempt has a score.
 */
export const bestSubtaskScore = (attempts: readonly Scored[]): number | undefined => {
  const combinable = attempts.filter((attempt) => attempt.subtasks?.length && isSumOfSubtasks(attempt));
  const scores = [
    ...attempts.flatMap(({ score }) => score ?? []),
    ...[...groupBy(combinable, layoutOf).values()].map(sumOfBest),
  ];
  return scores.length === 0 ? undefined : scores.reduce((a, b) => Math.max(a, b));
};
