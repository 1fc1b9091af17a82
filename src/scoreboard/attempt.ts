import type { CountingRule } from '../model/grade-results.js';
import type { JudgeResult, Verdict } from '../model/result.js';
import type { SubtaskScore } from './subtasks.js';

/** A submission, as far as a scoreboard needs to know it. */
export interface Attempt {
  contestant: string;
  problem: string;
  /** Whole minutes from the start of the contest. */
  minute: number;
  /** Null if the attempt is not judged yet, or if its result is hidden. */
  verdict: Verdict | null;
  score: number | null;
  /** The result's `subtasksOf`. Only a ranking by best subtask reads it. */
  subtasks?: readonly SubtaskScore[] | undefined;
}

/** All that decides which of several attempts counts. The score is null where the judge failed. */
export type Outcome = Pick<JudgeResult, 'verdict' | 'score'> & Partial<Pick<JudgeResult, 'maxScore'>>;

/** Given a contestant's attempts at one problem, oldest first, returns the one that counts. Undefined if there are none. */
export type AttemptSelector = <Item extends Outcome>(attempts: readonly Item[]) => Item | undefined;

/** An attempt that the judge failed on might have had any score short of a full one. Of equal scores, AC is better. */
const worthOf = ({ score, maxScore = 0, verdict }: Outcome): number =>
  (score ?? maxScore - 1e-6) + (verdict === 'AC' ? 1e-7 : 0);

export const ATTEMPT_SELECTORS: Readonly<Record<CountingRule, AttemptSelector>> = {
  // The sort is stable, so of equal attempts the last one counts.
  best: (attempts) => attempts.toSorted((a, b) => worthOf(a) - worthOf(b)).at(-1),
  last: (attempts) => attempts.at(-1),
};

/** Returns a look-up of one contestant's attempts at one problem, in their given order. */
export const indexAttempts = <Item extends Pick<Attempt, 'contestant' | 'problem'>>(
  attempts: readonly Item[],
): ((contestant: string, problem: string) => Item[]) => {
  const index = new Map<string, Item[]>();
  for (const attempt of attempts) {
    const key = JSON.stringify([attempt.contestant, attempt.problem]);
    const own = index.get(key) ?? [];
    own.push(attempt);
    index.set(key, own);
  }
  return (contestant, problem) => index.get(JSON.stringify([contestant, problem])) ?? [];
};
