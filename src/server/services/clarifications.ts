import pLimit from 'p-limit';
import { printable, quoted } from '../../support/text.js';
import { counted, MINUTE_MS } from '../../support/units.js';
import type { Clarification, ClarificationFilter, ClarificationStore } from '../db/clarifications.js';
import type { Contest } from '../db/contests.js';
import type { Page, PageRequest } from '../db/paging.js';
import type { User } from '../db/users.js';
import { isOrganiser } from './accounts/roles.js';
import { phaseOf, takesPart, teamOf } from './contests/rules.js';
import type { Core } from './core.js';
import { ServiceError } from './service-error.js';

export const MAX_TEXT_LENGTH = 4000;
const MAX_QUESTIONS_A_MINUTE = 5;
const MAX_WAITING_QUESTIONS = 10;

/** A question or an announcement. Without a problem, it is about the whole contest. */
export interface Message {
  problem?: string | null | undefined;
  text: string;
}

const cleanText = (typed: string, what: string): string => {
  const text = printable(typed.replace(/\r\n?/g, '\n')).trim();
  if (text === '') {
    throw new ServiceError('invalid', `The ${what} is empty.`);
  }
  if (text.length > MAX_TEXT_LENGTH) {
    throw new ServiceError('invalid', `The ${what} is over ${counted(MAX_TEXT_LENGTH, 'character')}. Shorten it.`);
  }
  return text;
};

/** Contestants' questions, and organisers' answers and announcements. */
export class ClarificationService {
  readonly #core: Core;
  readonly #store: ClarificationStore;
  /** So that questions which are sent together are all counted. */
  readonly #oneAtATime = pLimit(1);

  constructor(core: Core) {
    this.#core = core;
    this.#store = core.db.clarifications;
  }

  /** The latest question or answer first. Only an organiser and the asker's team are told who asked. */
  async list(
    user: User,
    contest: Contest,
    request: PageRequest,
    filter: Omit<ClarificationFilter, 'contest' | 'reader'> = {},
  ): Promise<Page<Clarification>> {
    if (isOrganiser(user)) {
      return this.#store.list({ ...filter, contest: contest.id }, 'desc', request);
    }
    const teamIds = teamOf(contest, user.id);
    const problems = this.#core.problems.listIn(user, contest).map(({ id }) => id);
    const page = await this.#store.list(
      { ...filter, contest: contest.id, reader: { teamIds, problems } },
      'desc',
      request,
    );
    const isOwn = ({ askerId }: Clarification): boolean => askerId !== null && teamIds.includes(askerId);
    return { ...page, rows: page.rows.map((row) => (isOwn(row) ? row : { ...row, askerId: null, asker: null })) };
  }

  /** For an organiser. The one that has waited longest is first. */
  unanswered(contest: Contest, size: number): Promise<Page<Clarification>> {
    return this.#store.list({ contest: contest.id, isAnswered: false }, 'asc', { number: 1, size });
  }

  /** By contest, for those that have any. */
  countUnanswered(): Promise<Map<string, number>> {
    return this.#store.countUnanswered();
  }

  /** A contestant's number of unread answers, or an organiser's of unanswered questions, and the latest of that kind. */
  async status(user: User, contest: Contest): Promise<{ count: number; latest?: Clarification | undefined }> {
    const first = { number: 1, size: 1 };
    const all = await this.list(user, contest, first, { isAnswered: !isOrganiser(user) });
    if (isOrganiser(user) || all.total === 0) {
      return { count: all.total, latest: all.rows[0] };
    }
    const unread = await this.#unread(user, contest, await this.#store.readAt(contest.id, user.id), 1);
    return { count: unread.total, latest: unread.rows[0] ?? all.rows[0] };
  }

  /** Marks all of a contestant's answers as read. Resolves to the ids of the latest `size` that were not. */
  async markRead(user: User, contest: Contest, size: number): Promise<number[]> {
    const readAt = await this.#store.readAt(contest.id, user.id);
    const { rows } = await this.#unread(user, contest, readAt, size);
    if (rows.length > 0) {
      const start = phaseOf(contest) === 'before' ? 0 : (contest.schedule?.start ?? 0);
      const times = rows.map(({ answeredAt }) => answeredAt ?? 0);
      await this.#store.setReadAt(contest.id, user.id, Math.max(start, readAt, ...times));
    }
    return rows.map(({ id }) => id);
  }

  #unread(user: User, contest: Contest, readAt: number, size: number): Promise<Page<Clarification>> {
    // What was announced about a problem before the start has been hidden until then.
    const withAllAboutProblems = readAt < (contest.schedule?.start ?? 0);
    const filter = { isAnswered: true, answeredAfter: readAt, withAllAboutProblems };
    return this.list(user, contest, { number: 1, size }, filter);
  }

  /** A question that is sent again while it waits is stored once. */
  async ask(user: User, contest: Contest, { problem: given, text }: Message): Promise<Clarification> {
    if (!takesPart(contest, user)) {
      throw new ServiceError('forbidden', 'Only those who take part in the contest can ask a question.');
    }
    const question = cleanText(text, 'question');
    const problem = given ? this.#core.problems.open(user, given, contest.id, 'invalid').problem.id : null;
    return this.#oneAtATime(async () => {
      const since = Date.now() - MINUTE_MS;
      const recent = await this.#store.recentQuestions(contest.id, user.id, since);
      const waiting = recent.filter(({ answer }) => answer === null);
      const same = waiting.find((other) => other.question === question && other.problem === problem);
      if (same !== undefined) {
        return same;
      }
      if (waiting.length >= MAX_WAITING_QUESTIONS) {
        throw new ServiceError(
          'user-queue-full',
          `${waiting.length} of your questions are waiting. Wait for an answer.`,
        );
      }
      if (recent.filter(({ createdAt }) => createdAt > since).length >= MAX_QUESTIONS_A_MINUTE) {
        throw new ServiceError(
          'user-queue-full',
          `You may ask ${MAX_QUESTIONS_A_MINUTE} questions a minute. Wait a little.`,
        );
      }
      return this.#store.add({ contest: contest.id, problem, askerId: user.id, question, answer: null });
    });
  }

  /** An announcement that is sent twice in a row is stored once. */
  async announce(contest: Contest, { problem: given, text }: Message): Promise<Clarification> {
    const answer = cleanText(text, 'announcement');
    const problem = given || null;
    if (problem !== null && !contest.problems.includes(problem)) {
      throw new ServiceError('invalid', `The contest has no problem ${quoted(problem)}.`);
    }
    return this.#oneAtATime(async () => {
      const filter = { contest: contest.id, answeredAfter: Date.now() - MINUTE_MS };
      const [last] = (await this.#store.list(filter, 'desc', { number: 1, size: 1 })).rows;
      return last?.question === null && last.answer === answer && last.problem === problem
        ? last
        : this.#store.add({ contest: contest.id, problem, askerId: null, question: null, answer });
    });
  }

  /** Also replaces an answer or an announcement, which is then unread again. */
  async answer(contest: Contest, id: number, text: string, isPublic: boolean): Promise<Clarification> {
    const clarification = await this.#store.find(id);
    if (clarification?.contest !== contest.id) {
      throw new ServiceError('not-found', 'There is no such question.');
    }
    return this.#store.answer(id, cleanText(text, 'answer'), isPublic || clarification.askerId === null);
  }
}

/** For the log, after an answer or an announcement. */
export const describeAnswer = ({ id, contest, asker, answer, isPublic }: Clarification): string =>
  asker === null
    ? `Announced in ${contest}: ${answer}`
    : `Answered question ${id} of ${asker} in ${contest}, ${isPublic ? 'to everyone' : 'privately'}: ${answer}`;
