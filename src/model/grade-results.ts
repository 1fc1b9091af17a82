// The one definition of results.json. Users keep these files, so fields may be added, and none may change.
import * as z from 'zod/mini';
import { contestantMarkFields, resultMarkFields, submissionMarkFields } from './marks.js';
import { excerptSchema, judgeResultSchema, limitsSchema } from './result.js';
import { similarityFields } from './similarity.js';
import { roundPoints } from './verdicts.js';

const score = judgeResultSchema.shape.score;

const problemSchema = z.object({
  id: z.string(),
  title: z.string(),
  maxScore: judgeResultSchema.shape.maxScore,
  /** As the problem states them. Each submission has its own, after its language's time factor. */
  limits: limitsSchema,
});

const submissionSchema = z.extend(judgeResultSchema, {
  contestant: z.string(),
  /** Relative to the graded folder or zip. A folder, for a program of several files. */
  file: z.string(),
  /** Exactly one attempt counts for each contestant and problem that has any. */
  counts: z.boolean(),
  sources: z.readonly(z.array(z.object({ path: z.string(), text: z.string() }))),
  ...submissionMarkFields,
});

const ignoredFileSchema = z.object({
  file: z.string(),
  reason: z.string(),
  /** Whose file it is, if that is clear. */
  contestant: z.exactOptional(z.string()),
});

const contestantSchema = z.object({
  name: z.string(),
  /** By problem id, for the problems attempted. Null where the judge failed: unknown, not zero. */
  scores: z.record(z.string(), score),
  /** Null if any score is. */
  total: score,
  ...contestantMarkFields,
});

const hackSchema = z.object({
  problem: z.string(),
  /** The hack's name among each submission's tests. */
  name: z.string(),
  groups: z.readonly(z.array(z.string())),
  /** The submission whose search found it. */
  foundIn: z.object({ contestant: z.string(), file: z.string() }),
  input: excerptSchema,
  answer: excerptSchema,
  /** Relative to the folder of the results. */
  inputFile: z.string(),
  answerFile: z.string(),
  /** Set if only a guess at the input's rules says that it is valid. */
  checkedBy: z.exactOptional(z.literal('guess')),
});

const verdictAndScoreSchema = z.pick(judgeResultSchema, { verdict: true, score: true });

const hackChangeSchema = z.object({
  contestant: z.string(),
  problem: z.string(),
  file: z.string(),
  before: verdictAndScoreSchema,
  after: verdictAndScoreSchema,
  /** The first hack that the submission fails. A score can change without one, as where tests share the points. */
  hack: z.exactOptional(z.string()),
});

const uncountedHackSchema = z.extend(hackSchema, {
  /** The accepted submissions that were seen to fail on it. */
  failedBy: z.array(z.object({ contestant: z.string(), file: z.string() })),
});

const hackingSchema = z.object({
  /** How many distinct accepted submissions were stress-tested. */
  tried: z.number().check(z.nonnegative()),
  hacks: z.array(hackSchema),
  changes: z.array(hackChangeSchema),
  /** Inputs that were only checked against a guess, and so changed no score. */
  uncounted: z.exactOptional(z.array(uncountedHackSchema)),
  /** For each problem whose inputs were made from its tests. `notation` is null if none fits them. */
  inferred: z.exactOptional(z.array(z.object({ problem: z.string(), notation: z.nullable(z.string()) }))),
});

const count = z.int().check(z.nonnegative());

const scoreboardCellSchema = z.object({
  /** Judged attempts, up to and including the first accepted one. An attempt that does not compile is not counted. */
  tries: count,
  /** Attempts before the first accepted one whose result is not known or not shown. */
  pending: count,
  /** Of the attempts whose result is known. */
  score: z.number(),
  /** Minutes from the start to the first accepted attempt. */
  solvedAt: z.nullable(count),
});

export const scoreboardRowSchema = z.object({
  rank: count,
  name: z.string(),
  solved: count,
  /** In minutes. */
  penalty: count,
  score: z.number(),
  /** In the order of the problems. */
  cells: z.array(scoreboardCellSchema),
});

const scoreboardSchema = z.object({
  /** The name of a rule in src/scoreboard/rankings/. */
  ranking: z.string(),
  /** Set if each subtask's best score counts, from whichever attempt. A cell's score may then be above every attempt's. */
  bestSubtask: z.exactOptional(z.literal(true)),
  /** The best first. */
  rows: z.array(scoreboardRowSchema),
});

export const gradeResultsSchema = z.object({
  schema: z.literal(1),
  rule: z.enum(['best', 'last']),
  problems: z.array(problemSchema),
  /** By name. Someone whose every file was ignored is here too. */
  contestants: z.array(contestantSchema),
  /** By contestant, then problem, then attempt. */
  submissions: z.array(submissionSchema),
  ignored: z.array(ignoredFileSchema),
  warnings: z.array(z.string()),
  /** Only in a grading with `hack`. The submissions and scores are then those with the hacks among the tests. */
  hacking: z.exactOptional(hackingSchema),
  /** Only in results from the site: the organiser's scoreboard. Its ranking then decides which attempts count. */
  scoreboard: z.exactOptional(scoreboardSchema),
  /** Only in results from the site: the submissions that waited to be judged, or to be judged again. */
  pending: z.exactOptional(z.array(z.object({ contestant: z.string(), problem: z.string(), file: z.string() }))),
  ...resultMarkFields,
  ...similarityFields,
});

export interface GradeResults extends z.infer<typeof gradeResultsSchema> {}

/** Which of a contestant's attempts at a problem counts. `best`: the highest score, and of equals the last. */
export type CountingRule = GradeResults['rule'];

export interface GradedProblem extends z.infer<typeof problemSchema> {}

export interface GradedSubmission extends z.infer<typeof submissionSchema> {}

export interface IgnoredFile extends z.infer<typeof ignoredFileSchema> {}

export interface GradedContestant extends z.infer<typeof contestantSchema> {}

export interface ScoreboardCell extends z.infer<typeof scoreboardCellSchema> {}

export interface ScoreboardRow extends z.infer<typeof scoreboardRowSchema> {}

export interface Scoreboard extends z.infer<typeof scoreboardSchema> {}

/** A counterexample that became a secret test of this grading. */
export interface Hack extends z.infer<typeof hackSchema> {}

export interface UncountedHack extends z.infer<typeof uncountedHackSchema> {}

export interface VerdictAndScore extends z.infer<typeof verdictAndScoreSchema> {}

/** A submission whose verdict or score is not what the problem's own tests gave. */
export interface HackChange extends z.infer<typeof hackChangeSchema> {}

/** What hacking adds to results.json. It names contestants and shows secret inputs, so no contestant may see it. */
export interface Hacking extends z.infer<typeof hackingSchema> {}

export const maxTotalOf = ({ problems }: { problems: readonly GradedProblem[] }): number =>
  roundPoints(problems.reduce((sum, { maxScore }) => sum + maxScore, 0));
