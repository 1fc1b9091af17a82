import type { Hack, HackChange, Hacking, VerdictAndScore } from '../model/grade-results.js';
import type { ProblemSpec } from '../model/problem.js';
import { isFailure } from '../model/verdicts.js';
import { itemAt } from '../support/required.js';
import { counted } from '../support/units.js';
import { changeProblem } from '../testset/prepare.js';
import { type Batch, type JudgedAttempt, judgeBatch, readResult } from './batch.js';
import { collectHacks, type HackSettings } from './hack-collect.js';
import { storeHacks, testOfHack } from './hack-store.js';

export interface HackedBatch {
  /** The attempts in their order, judged with the hacks among the tests. */
  judged: JudgedAttempt[];
  hacking: Hacking;
  warnings: string[];
}

const explainUnhackable = ({ id, notation, reference }: ProblemSpec): string | undefined => {
  const missing = [notation ? [] : 'an `input` notation', reference ? [] : 'a reference solution'].flat();
  return missing.length === 0
    ? undefined
    : `${id} was graded without hacks: a search needs ${missing.join(' and ')}. Give the problem ${missing.length > 1 ? 'both' : 'one'} in a problem.yaml.`;
};

const explainSearchErrors = ({ id }: ProblemSpec, errors: readonly string[]): string =>
  [
    `The search for hacks in ${id} failed on ${counted(errors.length, 'accepted submission')}, which may yet be wrong. Fix the cause and run the same command again.`,
    ...[...new Set(errors)].slice(0, 3),
  ].join('\n');

const verdictAndScoreOf = ({ verdict, score }: JudgedAttempt): VerdictAndScore => ({ verdict, score });

const changesOf = (batch: Batch, before: JudgedAttempt, after: JudgedAttempt, hacks: readonly Hack[]): HackChange[] => {
  if (before.verdict === after.verdict && before.score === after.score) {
    return [];
  }
  const { contestant, problem, file } = before;
  const names = hacks.filter((hack) => hack.problem === problem).map(({ name }) => name);
  const failed = readResult(batch, after).tests.find((test) => isFailure(test) && names.includes(test.name));
  return [
    {
      contestant,
      problem,
      file,
      before: verdictAndScoreOf(before),
      after: verdictAndScoreOf(after),
      ...(failed && { hack: failed.name }),
    },
  ];
};

/** Stress-tests the accepted attempts, then judges again every attempt at a problem that has gained hacks. */
export const hackBatch = async (
  batch: Batch,
  attempts: readonly JudgedAttempt[],
  settings: HackSettings & { out: string },
): Promise<HackedBatch> => {
  const { out } = settings;
  const problems = new Map(batch.problems);
  const hacks: Hack[] = [];
  const warnings: string[] = [];
  let tried = 0;
  for (const [id, problem] of batch.problems) {
    const reason = explainUnhackable(problem);
    if (reason !== undefined) {
      warnings.push(reason);
      continue;
    }
    const accepted = attempts.filter((attempt) => attempt.problem === id && attempt.verdict === 'AC');
    const collected = await collectHacks(batch, problem, accepted, settings);
    tried += collected.tried;
    if (collected.errors.length > 0) {
      warnings.push(explainSearchErrors(problem, collected.errors));
    }
    const stored = await storeHacks(batch.session.runtime, out, problem, collected.foundHacks);
    hacks.push(...stored);
    const added = await Promise.all(stored.map((hack) => testOfHack(out, hack)));
    problems.set(id, changeProblem(problem, { tests: [...problem.tests, ...added] }));
  }

  const affected = attempts.filter((attempt) => hacks.some(({ problem }) => problem === attempt.problem));
  const withHackTests: Batch = {
    ...batch,
    problems,
    onProgress: (event) => batch.onProgress({ ...event, withHacks: true }),
  };
  const rejudged = await judgeBatch(withHackTests, affected);
  const replacements = new Map(affected.map((attempt, index) => [attempt, itemAt(rejudged, index)]));
  const changes = [...replacements].flatMap(([before, after]) => changesOf(batch, before, after, hacks));
  const judged = attempts.map((attempt) => replacements.get(attempt) ?? attempt);
  return { judged, hacking: { tried, hacks, changes }, warnings };
};
