// What the reports say where a score from the site's scoreboard is not simply that of one attempt.
import { counted } from '../support/units.js';
import type { ScoreRow } from './scores.js';

/** Whether the best subtasks of several attempts add up to more than the best attempt. `at` is the problem's index. */
export const isCombined = ({ scores, countedAttempts }: ScoreRow, at: number): boolean =>
  typeof scores[at] === 'number' && scores[at] !== countedAttempts[at]?.score;

/** A few words, beside the contestant's name. */
export const summarizeStanding = ({ pending, total, standing, solves }: ScoreRow): string =>
  [
    ...(pending.length > 0 ? [`${pending.length} pending`] : []),
    ...(total === null && standing && !solves ? [`ranked by ${standing.score} known points`] : []),
  ].join(', ');

/** What the contestant is told. */
export const explainStanding = (row: ScoreRow): string[] => [
  ...(row.pending.length > 0
    ? [`${counted(row.pending.length, 'submission')} of yours had yet to be judged, so your result may change.`]
    : []),
  ...row.countedAttempts.flatMap((attempt, at) =>
    attempt && isCombined(row, at)
      ? `Your ${row.scores[at]} points for ${attempt.problem} are the sum of your best score on each subtask, from several attempts.`
      : [],
  ),
];
