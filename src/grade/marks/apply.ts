// Turns judged attempts into marks, by a plan that was made before the judging.

import { type GradedContestant, type GradedProblem, type IgnoredFile, maxTotalOf } from '../../model/grade-results.js';
import type { FilledGradebook } from '../../model/marks.js';
import type { ProblemSpec } from '../../model/problem.js';
import { roundPoints } from '../../model/verdicts.js';
import { groupBy } from '../../support/group-by.js';
import { compareNames } from '../../support/text.js';
import { type Attempt, describeProblem, type Tally, tally } from '../tally.js';
import type { Student } from './class-list.js';
import { describeOverride, describeTiming } from './describe.js';
import { feedbackPathsOf } from './feedback-paths.js';
import { fillGradebook, type RowMark } from './gradebook/fill.js';
import type { OpenGradebook } from './gradebook/open.js';
import type { MarkOptions } from './options.js';
import { rememberOverrides } from './overrides.js';
import { scoreAfterPenalty } from './penalty.js';
import type { MarksPlan } from './plan.js';

/** Gives each attempt that has a time its score after the late penalty. */
const withPenalties = <Item extends Attempt>(
  { deadline }: MarksPlan,
  attempts: readonly Item[],
  problems: readonly GradedProblem[],
): Item[] =>
  attempts.map((attempt) => {
    const { timing, score, maxScore } = attempt;
    const after = (points: number): number =>
      deadline?.penalty && timing
        ? scoreAfterPenalty(deadline.penalty, timing.periodsLate, { score: points, maxScore }, maxTotalOf({ problems }))
        : points;
    return timing
      ? { ...attempt, final: { score: score === null ? null : after(score), maxScore: after(maxScore) } }
      : attempt;
  });

interface Marked {
  student: Student;
  contestant: GradedContestant;
  countedAttempts: readonly Attempt[];
}

const markContestant = (plan: MarksPlan, { student, contestant, countedAttempts }: Marked): GradedContestant => {
  const overrides = plan.overrides.get(contestant.name) ?? [];
  const finalScores = Object.fromEntries([
    ...countedAttempts.map(({ problem, score, final }) => [problem, final ? final.score : score] as const),
    ...overrides.flatMap(({ problem, score }) =>
      problem === undefined || score === undefined ? [] : [[problem, score] as const],
    ),
  ]);
  const scores = Object.values(finalScores);
  const sum = scores.every((score) => score !== null) ? roundPoints(scores.reduce((a, b) => a + b, 0)) : null;
  return {
    ...contestant,
    finalScores,
    finalTotal: overrides.find(({ problem }) => problem === undefined)?.score ?? sum,
    ...(overrides.length > 0 && { overrides }),
    ...(student.files.length === 0 && { sentNothing: true }),
  };
};

const hasMark = ({ contestant, countedAttempts }: Marked): boolean =>
  countedAttempts.length > 0 || (contestant.overrides?.some(({ score }) => score !== undefined) ?? false);

const fill = (
  gradebook: OpenGradebook,
  all: readonly Marked[],
  maxTotal: number,
  options: MarkOptions & { out: string },
): FilledGradebook => {
  const byRow = new Map(all.flatMap((marked) => marked.student.gradebookRows.map((row) => [row, marked] as const)));
  const markOf = (marked: Marked | undefined, isMarked: boolean): RowMark => {
    if (marked === undefined) {
      return 'not matched with a contestant';
    }
    const { finalTotal, overrides = [], sentNothing } = marked.contestant;
    if (typeof finalTotal !== 'number') {
      return 'the judge failed';
    }
    // A mark for someone with no judged work is the teacher's own, as for work that came by mail.
    if (!hasMark(marked) && isMarked) {
      return 'nothing judged, so the mark that was there stays';
    }
    if (!hasMark(marked) && !options.zeroMissing) {
      return sentNothing ? 'sent nothing' : 'sent nothing that could be judged';
    }
    const notes = [
      ...marked.countedAttempts
        .filter(({ score, final }) => final && final.score !== score)
        .map(
          (attempt) =>
            `${attempt.problem}: ${describeTiming({ ...attempt, finalScore: attempt.final?.score ?? null })}`,
        ),
      ...overrides.map(describeOverride),
    ];
    return { share: finalTotal / maxTotal, notes };
  };
  return fillGradebook(gradebook, (row, isMarked) => markOf(byRow.get(row), isMarked), options.out);
};

/** Like `tally`, with the final marks. It also writes the gradebook. */
export const tallyMarks = <Item extends Attempt>(
  plan: MarksPlan,
  problems: readonly ProblemSpec[],
  attempts: readonly Item[],
  ignored: IgnoredFile[],
  options: MarkOptions & { out: string },
): Tally<Item> => {
  const { deadline, gradebook, unmatched, overrideMemory } = plan;
  const graded = problems.map(describeProblem);
  const results = tally(graded, withPenalties(plan, attempts, graded), ignored, options.rule);
  const tallied = new Map(results.contestants.map((contestant) => [contestant.name, contestant]));
  const counted = groupBy(
    results.submissions.filter(({ counts }) => counts),
    ({ contestant }) => contestant,
  );
  const all = plan.students.map((student): Marked => {
    const name = student.identity.label;
    const contestant = tallied.get(name) ?? { name, scores: {}, total: 0 };
    const raw = { student, contestant, countedAttempts: counted.get(name) ?? [] };
    const marked = { ...raw, contestant: markContestant(plan, raw) };
    const getsFile = (gradebook || options.feedbackZip) && (student.files.length > 0 || hasMark(marked));
    const feedbackPaths = getsFile ? feedbackPathsOf(student, gradebook?.kind === 'worksheet') : [];
    return feedbackPaths.length === 0 ? marked : { ...marked, contestant: { ...marked.contestant, feedbackPaths } };
  });
  const contestants = all.map(({ contestant }) => contestant).sort((a, b) => compareNames(a.name, b.name));
  const warnings = [...results.warnings, ...plan.warnings];
  if (options.feedbackZip && !contestants.some(({ feedbackPaths }) => feedbackPaths)) {
    warnings.push('There is no zip of feedback: the submissions do not have the names that Moodle or Canvas gives.');
  }
  if (overrideMemory !== undefined) {
    rememberOverrides(options.out, overrideMemory);
  }
  return {
    ...results,
    contestants,
    warnings,
    ...(deadline && { deadline }),
    unmatched,
    ...(gradebook && { gradebook: fill(gradebook, all, maxTotalOf(results), options) }),
  };
};
