// The objects that a contest brings about: submissions, judgements, clarifications and awards.
import type { Clarification } from '../../db/clarifications.js';
import type { Contest } from '../../db/contests.js';
import type { SubmissionRow } from '../../db/submissions.js';
import { labelAt } from '../contests/rules.js';
import type { Standings } from '../scoreboard/standings.js';
import { hasPenalty, languageIdOf } from './configuration.js';
import { absoluteTime, contestTime, idOf } from './format.js';
import { type ApiObject, type Audience, type Item, narrowed, plainItem } from './item.js';

/** What these objects take from their contest. */
export interface Setting {
  contestId: string;
  start: number | undefined;
  isScored: boolean;
}

/**
 * Clients make an ICPC scoreboard from the submissions, and it shows much the same. Elsewhere, as in a school's
 * assignment, they would tell everyone when each student worked and what each attempt scored.
 */
export const hasPublicSubmissions = ({ start, isScored }: Setting): boolean => start !== undefined && !isScored;

export type KeptSubmission = Pick<
  SubmissionRow,
  | 'id'
  | 'userId'
  | 'problem'
  | 'language'
  | 'createdAt'
  | 'judgements'
  | 'judgedAt'
  | 'verdict'
  | 'score'
  | 'groupScores'
>;

export interface SubmissionFacts {
  submission: KeptSubmission;
  team: string;
  setting: Setting;
}

const showSubmission = ({ submission, team, setting }: SubmissionFacts, isInsider: boolean): ApiObject => {
  const { id, language, problem, createdAt } = submission;
  const href = `contests/${setting.contestId}/submissions/${id}/files`;
  return {
    id: String(id),
    language_id: languageIdOf(language),
    problem_id: idOf(problem),
    team_id: team,
    time: absoluteTime(createdAt),
    contest_time: contestTime(createdAt, setting.start),
    entry_point: null,
    files: isInsider ? [{ href, filename: 'files.zip', mime: 'application/zip' }] : [],
  };
};

/** A judgement may not change, so each rejudge makes one with a new id. */
export const judgementIdOf = ({ id, judgements }: KeptSubmission): string => `${id}-${judgements}`;

/** The site stores only when judging ended. */
const showJudgement = ({ submission, setting }: SubmissionFacts, isInsider: boolean): ApiObject => {
  const { id, verdict, score, judgedAt, createdAt } = submission;
  const time = absoluteTime(judgedAt ?? createdAt);
  const sinceStart = contestTime(judgedAt ?? createdAt, setting.start);
  return {
    id: judgementIdOf(submission),
    submission_id: String(id),
    judgement_type_id: !isInsider && verdict !== null && hasPenalty(verdict) ? 'RE' : verdict,
    score: setting.isScored ? Math.max(0, score ?? 0) : undefined,
    start_time: time,
    start_contest_time: sinceStart,
    end_time: time,
    end_contest_time: sinceStart,
  };
};

export const submissionItemOf = (facts: SubmissionFacts, audience: Audience): Item => ({
  type: 'submissions',
  id: String(facts.submission.id),
  audience,
  team: facts.team,
  facts,
  show: showSubmission,
});

export const judgementItemOf = (facts: SubmissionFacts, audience: Audience): Item => ({
  type: 'judgements',
  id: judgementIdOf(facts.submission),
  audience,
  team: facts.team,
  facts,
  show: showJudgement,
});

const showMessage = (object: ApiObject, isInsider: boolean): ApiObject =>
  isInsider ? object : { ...object, reply_to_id: null };

/**
 * A question and its answer are two objects. Other teams get only a public answer, which quotes the question and does not
 * say who asked. `team` is the asker's, if they are ranked. `widest` is the audience of the problem that it is about.
 */
export const clarificationItemsOf = (
  { id, problem, question, createdAt, answer, answeredAt, isPublic }: Clarification,
  team: string | undefined,
  widest: Audience,
  { start }: Setting,
): Item[] => {
  const itemOf = (messageId: string, isForAll: boolean, time: number, fields: ApiObject): Item => ({
    type: 'clarifications',
    id: messageId,
    audience: narrowed(widest, isForAll),
    team,
    facts: {
      id: messageId,
      from_team_id: null,
      to_team_ids: null,
      reply_to_id: null,
      problem_id: problem === null ? null : idOf(problem),
      time: absoluteTime(time),
      contest_time: contestTime(time, start),
      ...fields,
    },
    show: showMessage,
  });
  const items = team === undefined ? [] : [itemOf(`q${id}`, false, createdAt, { from_team_id: team, text: question })];
  if (answer === null || (!isPublic && team === undefined)) {
    return items;
  }
  const quote = question === null ? '' : `${question.replace(/^/gm, '> ')}\n\n`;
  // Version 2023-06 has `to_team_id`.
  const fields = isPublic ? { text: quote + answer } : { text: answer, to_team_ids: [team], to_team_id: team };
  const reply = { ...fields, reply_to_id: items[0]?.id ?? null };
  return [...items, itemOf(`a${id}`, isPublic, answeredAt ?? createdAt, reply)];
};

/** The medals are the ICPC's. The resolver would add the same, but only to a contest that has no awards at all. */
const AWARDS_BY_RANK = [
  { id: 'winner', citation: 'Winner', first: 1, last: 1 },
  { id: 'gold-medal', citation: 'Gold medal', first: 1, last: 4 },
  { id: 'silver-medal', citation: 'Silver medal', first: 5, last: 8 },
  { id: 'bronze-medal', citation: 'Bronze medal', first: 9, last: 12 },
];

/** `problems` are by the site's ids. */
export const awardItemsOf = (
  standings: Standings,
  problems: ReadonlyMap<string, Item>,
  contest: Contest,
  audience: Audience,
): Item[] => {
  const scorers = standings.rows.filter((row) => row.solved + row.score > 0);
  const byRank = AWARDS_BY_RANK.map(({ id, citation, first, last }) => {
    const rows = scorers.filter((row) => standings.rankOf(row) >= first && standings.rankOf(row) <= last);
    return plainItem('awards', { id, citation, team_ids: rows.map(({ entrant }) => entrant.id) }, audience);
  });
  const firsts = standings.problems.map((problem, index) => {
    const first = standings.totals[index]?.firstSolve;
    const object = {
      id: idOf(`first-to-solve-${idOf(problem)}`),
      citation: `First to solve problem ${labelAt(contest.problems.indexOf(problem))}`,
      team_ids: first === undefined ? [] : [first.entrant.id],
    };
    return plainItem('awards', object, problems.get(problem)?.audience === 'everyone' ? audience : 'organisers');
  });
  return [...byRank, ...firsts];
};
