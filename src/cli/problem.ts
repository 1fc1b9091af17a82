import type { ProblemOptions } from '../formats/load.js';
import { listedGroups } from '../model/groups.js';
import type { ProblemSpec } from '../model/problem.js';
import type { ProblemSummary } from '../report/terminal/problem.js';
import { KIB } from '../support/units.js';
import { type FlagValues, listFlag, type PROBLEM_FLAGS, requiredFlag } from './flags.js';
import { operand } from './operands.js';

export const PROBLEM_OPERAND = operand('A built-in id (see assize list) or a path');

export const PROBLEM_LIST_FLAG = requiredFlag(
  listFlag('A built-in id or a path. Repeat it for each problem: they become A, B, C', 'p'),
);

type ProblemFlags = Partial<FlagValues<typeof PROBLEM_FLAGS>>;

export const problemOptionsOf = (flags: ProblemFlags): ProblemOptions => {
  const { checker, timeLimit, memoryLimit, outputLimit, scoring, inputFile, outputFile, inputPattern, answerPattern } =
    flags;
  const limits = { timeLimitMs: timeLimit, memoryLimitBytes: memoryLimit, outputLimitBytes: outputLimit };
  return { ...limits, checker, scoring, inputFile, outputFile, inputPattern, answerPattern };
};

/** Loads a problem with the changes that flags ask for. */
export const openProblem = async (idOrPath: string, flags: ProblemFlags = {}): Promise<ProblemSpec> =>
  (await import('../formats/load.js')).loadProblem(idOrPath, problemOptionsOf(flags));

export const summarise = ({ id, title, limits, groups }: ProblemSpec): ProblemSummary => ({
  id,
  title,
  limits: { timeMs: limits.timeMs, memoryKiB: limits.memoryBytes / KIB },
  groups: listedGroups({ groups }).map(({ name, points, needs }) => ({ name, points, needs })),
});
