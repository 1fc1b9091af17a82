// The words for a scoreboard that shows solved problems, as the ICPC's does. The site and the reports share them.
import type { Scoreboard, ScoreboardCell, ScoreboardRow } from '../model/grade-results.js';
import { rankingRuleOf } from '../scoreboard/rankings/index.js';
import { counted } from '../support/units.js';

export const showsSolves = (scoreboard: Scoreboard | undefined): boolean =>
  scoreboard !== undefined && rankingRuleOf(scoreboard.ranking).shows === 'solves';

export const formatSolveTime = ({ solvedAt }: ScoreboardCell): string => (solvedAt === null ? '' : `${solvedAt} min`);

export const formatTries = ({ tries, pending }: ScoreboardCell): string =>
  [tries > 0 && counted(tries, 'try', 'tries'), pending > 0 && `${pending} pending`].filter(Boolean).join(', ');

/** As in "15 min, 2 tries". */
export const formatCell = (cell: ScoreboardCell): string =>
  [formatSolveTime(cell), formatTries(cell)].filter(Boolean).join(', ') || '–';

export const formatSolves = ({ solved, penalty }: ScoreboardRow): string => `${solved} solved, penalty ${penalty}`;
