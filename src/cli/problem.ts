import { listedGroups } from '../model/groups.js';
import type { Problem } from '../model/problem.js';
import type { ProblemSummary } from '../report/terminal/problem.js';
import { KIB } from '../support/units.js';
import type { Flag, FlagValues } from './command.js';
import type { PROBLEM_FLAGS } from './flags.js';

export const PROBLEM_OPERAND = { '<problem>': 'A built-in id (see assize list) or a path' };

export const PROBLEMS_FLAG: Flag<readonly string[]> = {
  describe: 'A built-in id or a path. Repeat it for each problem: they become A, B, C (required)',
  alias: 'p',
  read: (texts) => texts,
};

/** Loads a problem with the changes that flags ask for. */
export const openProblem = async (
  idOrPath: string,
  { checker, timeLimit, memoryLimit, outputLimit, scoring }: Partial<FlagValues<typeof PROBLEM_FLAGS>> = {},
): Promise<Problem> => {
  const { loadProblem } = await import('../formats/load.js');
  const limits = { timeLimitMs: timeLimit, memoryLimitBytes: memoryLimit, outputLimitBytes: outputLimit };
  return loadProblem(idOrPath, { ...limits, checker, scoring });
};

export const summarise = ({ id, title, limits, groups }: Problem): ProblemSummary => ({
  id,
  title,
  limits: { timeMs: limits.timeMs, memoryKiB: limits.memoryBytes / KIB },
  groups: listedGroups({ groups }).map(({ name, points, needs }) => ({ name, points, needs })),
});
