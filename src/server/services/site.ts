// What a signed-in user may see and do. Pages and the API both go through here, so each rule stands once.
import { basename } from 'node:path';
import type { Language } from '../../languages/language.js';
import type { Problem } from '../../model/problem.js';
import { AssizeError } from '../../support/errors.js';
import { suggest } from '../../support/suggest.js';
import { printableLine, shorten } from '../../support/text.js';
import type { Database } from '../db/database.js';
import type { Submission, Submissions } from '../db/submissions.js';
import { Refusal } from '../refusal.js';
import type { User, Users } from './accounts/users.js';
import { type Contest, phaseOf } from './contest.js';
import { type Dispatcher, REJUDGE_LANE } from './dispatcher.js';
import { decodeSource, type Judging, MAX_SOURCE_BYTES } from './judging.js';
import { RateLimit, type ServerLimits } from './limits.js';
import { rankContestants, type Scoreboard } from './standings.js';

export interface SiteParts {
  title: string;
  problems: readonly Problem[];
  languages: readonly Language[];
  detectLanguage: Judging['detectLanguage'];
  contest: Contest | undefined;
  limits: ServerLimits;
  db: Database;
  users: Users;
  submissions: Submissions;
  dispatcher: Dispatcher;
}

export interface Entry {
  problem: string;
  filename: string;
  source: Buffer;
  language?: string | undefined;
}

export const isOrganiser = (user: User): boolean => user.role === 'organiser';

const LEAST_USER_QUEUE = 30;

export class Site {
  readonly parts: SiteParts;
  readonly #rate: RateLimit;
  readonly #boards = new Map<boolean, { key: string; board: Scoreboard }>();

  constructor(parts: SiteParts) {
    this.parts = parts;
    this.#rate = new RateLimit(parts.limits.submissionsPerMinute);
  }

  /** Before the start a contestant sees none, not even their names. */
  problemsFor(user: User): readonly Problem[] {
    return isOrganiser(user) || phaseOf(this.parts.contest) !== 'before' ? this.parts.problems : [];
  }

  problemFor(user: User, id: string, statusIfUnknown = 404): Problem {
    const problems = this.problemsFor(user);
    if (problems.length === 0) {
      throw new Refusal(403, 'The contest has not started.');
    }
    const problem =
      problems.find((known) => known.id === id) ??
      problems.find((known) => known.id.toLowerCase() === id.toLowerCase());
    if (problem === undefined) {
      throw new Refusal(
        statusIfUnknown,
        `Unknown problem "${shorten(id, 60)}". ${suggest(
          id,
          problems.map((known) => known.id),
        )}`,
      );
    }
    return problem;
  }

  /** Another's submission is answered like one that does not exist. */
  submissionFor(user: User, id: number): Submission {
    const submission = this.parts.submissions.find(id);
    if (submission === undefined || !(isOrganiser(user) || submission.userId === user.id)) {
      throw new Refusal(404, 'You have no such submission.');
    }
    return submission;
  }

  canSubmit(user: User): boolean {
    return isOrganiser(user) || ['practice', 'running'].includes(phaseOf(this.parts.contest));
  }

  #admit(user: User): void {
    const {
      limits,
      dispatcher: { queue },
    } = this.parts;
    const wait = this.#rate.waitFor(String(user.id));
    if (wait > 0) {
      throw new Refusal(
        429,
        `The limit is ${limits.submissionsPerMinute} submissions a minute. Try again in ${wait} s.`,
        wait,
      );
    }
    // A rejudge must not shut contestants out.
    if (queue.size - queue.sizeOf(REJUDGE_LANE) >= limits.queueLength) {
      throw new Refusal(503, 'The queue is full. Try again shortly.', 10);
    }
    if (queue.sizeOf(user.id) >= Math.max(LEAST_USER_QUEUE, limits.queueLength / 10)) {
      throw new Refusal(429, 'Too many of your submissions are waiting. Try again when some are judged.', 10);
    }
  }

  #languageOf(filename: string, text: string, id: string | undefined): string {
    try {
      return this.parts.detectLanguage(filename, text, id);
    } catch (error) {
      throw error instanceof AssizeError
        ? new Refusal(400, error.message.replace('use --language', 'choose the language'))
        : error;
    }
  }

  /** Returns its id, once it is safely stored. */
  submit(user: User, entry: Entry): number {
    const createdAt = Date.now();
    const problem = this.problemFor(user, entry.problem, 400).id;
    if (!this.canSubmit(user)) {
      throw new Refusal(403, 'The contest is over.');
    }
    if (entry.source.length > MAX_SOURCE_BYTES) {
      throw new Refusal(413, 'A source may be at most 1 MiB.');
    }
    const text = decodeSource(entry.source);
    if (text.trim() === '') {
      throw new Refusal(400, 'The source is empty. Paste a program or choose its file.');
    }
    const filename = printableLine(basename(entry.filename.replaceAll('\\', '/'))).slice(-100);
    const language = this.#languageOf(filename, text, entry.language);
    this.#admit(user);
    const id = this.parts.submissions.add({ userId: user.id, problem, filename, language, createdAt }, text);
    this.#rate.add(String(user.id));
    this.parts.dispatcher.enqueue(user.id, id);
    return id;
  }

  rejudge(submissions: readonly Submission[]): void {
    this.parts.dispatcher.requeue(submissions, REJUDGE_LANE);
  }

  /** The freeze outlasts the end, until the organiser reveals the results. */
  get isFrozen(): boolean {
    const freeze = this.parts.contest?.freeze?.getTime();
    const revealed = this.parts.db.one<{ value: string }>("SELECT value FROM settings WHERE name = 'revealed'")?.value;
    // A contest that is extended after its results were revealed is frozen again.
    const isRevealed = revealed === String(freeze) && phaseOf(this.parts.contest) === 'over';
    return freeze !== undefined && Date.now() >= freeze && !isRevealed;
  }

  reveal(): void {
    const { contest, db } = this.parts;
    if (phaseOf(contest) !== 'over') {
      throw new Refusal(409, 'The results can be revealed once the contest is over.');
    }
    db.run("INSERT OR REPLACE INTO settings VALUES ('revealed', ?)", String(contest?.freeze?.getTime()));
  }

  scoreboardFor(user: User): Scoreboard {
    const { users, submissions, contest, db } = this.parts;
    const isFrozen = this.isFrozen && !isOrganiser(user);
    const problems = this.problemsFor(user).map(({ id }) => id);
    // `data_version` changes when another process, such as `assize user add`, writes.
    const key = [
      submissions.version,
      db.one<{ data_version: number }>('PRAGMA data_version')!.data_version,
      problems.length,
    ].join();
    if (this.#boards.get(isFrozen)?.key !== key) {
      this.#boards.set(isFrozen, {
        key,
        board: rankContestants(users.all(), problems, submissions.all(), contest, isFrozen),
      });
    }
    return this.#boards.get(isFrozen)!.board;
  }
}
