import type { GradedContestant, GradeResults } from '../model/grade-results.js';

export interface ContestantResults extends GradeResults {
  contestants: [GradedContestant];
}

/** For each contestant in order, results that hold nothing of anyone else. Warnings may name others, so they are dropped. */
export const splitByContestant = (results: GradeResults): ContestantResults[] => {
  const { scoreboard, deadline, pending } = results;
  const rows = new Map(scoreboard?.rows.map((row) => [row.name, [row]]));
  const parts = results.contestants.map(
    (contestant): ContestantResults => ({
      schema: results.schema,
      rule: results.rule,
      problems: results.problems,
      contestants: [contestant],
      submissions: [],
      ignored: [],
      warnings: [],
      ...(pending && { pending: [] }),
      ...(deadline && { deadline }),
      ...(scoreboard && { scoreboard: { ...scoreboard, rows: rows.get(contestant.name) ?? [] } }),
    }),
  );
  const byName = new Map<string | undefined, GradeResults>(parts.map((part) => [part.contestants[0].name, part]));
  for (const submission of results.submissions) {
    byName.get(submission.contestant)?.submissions.push(submission);
  }
  for (const file of results.ignored) {
    byName.get(file.contestant)?.ignored.push(file);
  }
  for (const submission of pending ?? []) {
    byName.get(submission.contestant)?.pending?.push(submission);
  }
  return parts;
};
