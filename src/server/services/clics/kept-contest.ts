import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { Contest } from '../../db/contests.js';
import type { SubmissionRow } from '../../db/submissions.js';
import type { User } from '../../db/users.js';
import { extraMsOf, isInTime } from '../contests/rules.js';
import type { Core } from '../core.js';
import { entrantsOf } from '../scoreboard/entrants.js';
import { hiddenSince, type ScoreboardService } from '../scoreboard/service.js';
import {
  awardItemsOf,
  clarificationItemsOf,
  hasPublicSubmissions,
  judgementIdOf,
  judgementItemOf,
  type KeptSubmission,
  type Setting,
  submissionItemOf,
} from './activity.js';
import { inBatches } from './batches.js';
import { ChangeLog } from './change-log.js';
import {
  contestObjectOf,
  isScored,
  JUDGEMENT_TYPE_ITEMS,
  languageIdOf,
  languageItemOf,
  organisationItemsOf,
  problemItemsOf,
  teamItemOf,
} from './configuration.js';
import { idOf } from './format.js';
import { type Item, narrowed, plainItem } from './item.js';
import { type State, stateItemOf, stateOf } from './state.js';

/** All that the objects depend on, besides submissions and clarifications. */
interface Basis {
  contest: Contest;
  users: readonly User[];
  setting: Setting;
  /** By the site's ids. */
  problems: ReadonlyMap<string, Item>;
  hiddenSince: number | undefined;
  /** By user id, for those who are ranked. */
  teams: ReadonlyMap<number, string>;
}

const haveSameRules = (a: Basis, b: Basis): boolean =>
  isDeepStrictEqual(
    [a.setting, a.problems, a.hiddenSince, a.contest.schedule],
    [b.setting, b.problems, b.hiddenSince, b.contest.schedule],
  );

const teamIfCounted = ({ contest, problems, teams }: Basis, submission: KeptSubmission): string | undefined => {
  const { userId, problem, createdAt } = submission;
  return problems.has(problem) && isInTime(contest, userId, createdAt) ? teams.get(userId) : undefined;
};

/** One contest as the Contest API shows it. It makes again only the objects that a change can have touched. */
export class KeptContest {
  readonly log: ChangeLog = new ChangeLog();
  readonly #core: Core;
  readonly #scoreboard: ScoreboardService;
  readonly #id: string;
  readonly #oneAtATime = pLimit(1);
  /** Those that do not count too, since an edit can make them count. */
  readonly #submissions = new Map<number, KeptSubmission>();
  readonly #submissionsByUser = new Map<number, number[]>();
  /** Those that wait for the judge, or that it failed on. */
  readonly #unjudged = new Map<number, KeptSubmission>();
  readonly #changedRows = new Map<number, SubmissionRow>();
  #hasNewClarifications = true;
  #lastJudgedAt = 0;
  #basis: Basis | undefined;
  #state: State = {};
  #latestUpdate: { startedAt: number; done: Promise<void> } | undefined;

  constructor(core: Core, scoreboard: ScoreboardService, id: string) {
    this.#core = core;
    this.#scoreboard = scoreboard;
    this.#id = id;
  }

  /** Whether the state has `end_of_updates`. */
  get isComplete(): boolean {
    return this.#state.end_of_updates !== undefined;
  }

  /** The oldest first. */
  submissionsOf(userIds: readonly number[]): KeptSubmission[] {
    const ids = userIds.flatMap((id) => this.#submissionsByUser.get(id) ?? []).sort((a, b) => a - b);
    return ids.flatMap((id) => this.#submissions.get(id) ?? []);
  }

  noteSubmission(row: SubmissionRow): void {
    this.#changedRows.set(row.id, row);
  }

  noteClarification(): void {
    this.#hasNewClarifications = true;
  }

  /** Calls `read` while no update is under way, after one that began at most `maxAgeMs` ago. */
  async read<Result>(read: () => Result, maxAgeMs = 0): Promise<Result> {
    const now = performance.now();
    if (this.#latestUpdate === undefined || now - this.#latestUpdate.startedAt >= maxAgeMs) {
      this.#latestUpdate = { startedAt: now, done: this.#oneAtATime(() => this.#update()) };
    }
    // Many readers may be waiting, and the server answers other requests between two of them.
    const reading = this.#oneAtATime(() => setImmediate().then(read));
    const [, result] = await Promise.all([this.#latestUpdate.done, reading]);
    return result;
  }

  async #update(): Promise<void> {
    const { log } = this;
    const { position } = log;
    const old = this.#basis;
    if (old === undefined) {
      await this.#load();
    }
    const users = await this.#core.db.users.all();
    const contest = this.#core.contests.find(this.#id);
    if (contest === undefined) {
      return;
    }
    // Taken at the same moment as the contest, so that no result is shown under a freeze that is out of date.
    const rows = [...this.#changedRows.values()].sort((a, b) => a.id - b.id);
    this.#changedRows.clear();
    const basis = await this.#updateConfiguration(contest, users);
    this.#basis = basis;
    await this.#updateSubmissions(basis, old, rows);
    if (basis !== old || this.#hasNewClarifications) {
      await this.#updateClarifications(basis);
    }

    const isWaiting = [...this.#unjudged.values()].some((submission) => teamIfCounted(basis, submission) !== undefined);
    const state = stateOf(contest, isWaiting ? undefined : this.#lastJudgedAt);
    if (basis !== old || rows.length > 0 || !isDeepStrictEqual(state, this.#state)) {
      await this.#updateAwards(basis, state);
    }
    log.settle();
    log.put(stateItemOf(state));
    // No event may follow `end_of_updates`, so a later rejudge or edit makes a new feed.
    if (old === undefined || (this.isComplete && log.position !== position)) {
      log.forgetChanges();
    }
    this.#state = state;
  }

  async #load(): Promise<void> {
    this.log.putAll('judgement-types', JUDGEMENT_TYPE_ITEMS);
    this.log.putAll('languages', this.#core.judging.languages.map(languageItemOf));
    for await (const rows of this.#core.db.submissions.read({ contest: this.#id })) {
      for (const row of rows) {
        this.#keep(row);
      }
    }
  }

  /** Returns it if it is new, or has a new result. */
  #keep(row: SubmissionRow): KeptSubmission | undefined {
    const { id, userId, problem, language, createdAt, judgements, judgedAt, verdict, score, groupScores } = row;
    if (row.status === 'done' && verdict !== 'JE') {
      this.#unjudged.delete(id);
    } else {
      this.#unjudged.set(id, row);
    }
    const known = this.#submissions.get(id);
    if (known === undefined) {
      const own = this.#submissionsByUser.get(userId) ?? [];
      own.push(id);
      this.#submissionsByUser.set(userId, own);
    } else if (known.judgements >= judgements) {
      return undefined;
    } else {
      this.log.removeAtOnce('judgements', judgementIdOf(known));
    }
    const kept = { id, userId, problem, language, createdAt, judgements, judgedAt, verdict, score, groupScores };
    this.#submissions.set(id, kept);
    return kept;
  }

  /** Resolves to the same basis as before if nothing has changed. */
  async #updateConfiguration(contest: Contest, users: readonly User[]): Promise<Basis> {
    const { log } = this;
    const old = this.#basis;
    const basis: Basis = {
      contest,
      users,
      setting: { contestId: idOf(contest.id), start: contest.schedule?.start, isScored: isScored(contest) },
      problems: problemItemsOf(this.#core, contest),
      hiddenSince: hiddenSince(contest),
      teams: new Map(),
    };
    if (old?.contest === contest && old.users === users && haveSameRules(old, basis)) {
      return old;
    }
    const entrants = entrantsOf(contest, users);
    await setImmediate();
    log.put(plainItem('contest', contestObjectOf(contest)));
    log.putAll('problems', [...basis.problems.values()]);
    log.putAll('organizations', organisationItemsOf(entrants));
    log.putAll('teams', entrants.map(teamItemOf));
    await setImmediate();
    return { ...basis, teams: new Map(entrants.flatMap(({ id, memberIds }) => memberIds.map((user) => [user, id]))) };
  }

  async #updateSubmissions(basis: Basis, old: Basis | undefined, rows: readonly SubmissionRow[]): Promise<void> {
    const changed = rows.flatMap((row) => this.#keep(row) ?? []);
    const due =
      old === undefined || (basis !== old && !haveSameRules(old, basis))
        ? [...this.#submissions.values()]
        : [...new Set([...this.submissionsOf(this.#movedUsers(old, basis)), ...changed])];
    for await (const batch of inBatches(due)) {
      for (const submission of batch) {
        this.#updateSubmission(basis, submission);
      }
    }
  }

  /** Those whose team or extra time has changed. */
  #movedUsers(old: Basis, basis: Basis): number[] {
    const hasMoved = (id: number): boolean =>
      old.teams.get(id) !== basis.teams.get(id) || extraMsOf(old.contest, id) !== extraMsOf(basis.contest, id);
    return old === basis ? [] : [...this.#submissionsByUser.keys()].filter(hasMoved);
  }

  #updateSubmission(basis: Basis, submission: KeptSubmission): void {
    const { log } = this;
    const { id, language, createdAt, judgedAt, verdict } = submission;
    const team = teamIfCounted(basis, submission);
    const widest = basis.problems.get(submission.problem)?.audience;
    if (team === undefined || widest === undefined) {
      log.remove('submissions', String(id));
      log.remove('judgements', judgementIdOf(submission));
      return;
    }
    if (log.find('languages', languageIdOf(language)) === undefined) {
      // Answer files, or a language that the judge no longer has.
      log.put(languageItemOf({ id: language, name: language, extensions: [] }));
    }
    const facts = { submission, team, setting: basis.setting };
    const audience = narrowed(widest, hasPublicSubmissions(basis.setting));
    log.put(submissionItemOf(facts, audience));
    if (verdict !== null) {
      const isFrozen = createdAt >= (basis.hiddenSince ?? Number.POSITIVE_INFINITY);
      log.put(judgementItemOf(facts, narrowed(audience, !isFrozen)));
      this.#lastJudgedAt = Math.max(this.#lastJudgedAt, judgedAt ?? 0);
    }
  }

  async #updateClarifications({ problems, teams, setting }: Basis): Promise<void> {
    this.#hasNewClarifications = false;
    const all = await this.#core.db.clarifications.all(this.#id);
    const items = all.reverse().flatMap((clarification) => {
      const { problem, askerId } = clarification;
      const widest = problem === null ? 'everyone' : problems.get(problem)?.audience;
      const team = askerId === null ? undefined : teams.get(askerId);
      return widest === undefined ? [] : clarificationItemsOf(clarification, team, widest, setting);
    });
    this.log.putAll('clarifications', items);
  }

  /** There are awards once the results are final. */
  async #updateAwards({ contest, problems }: Basis, state: State): Promise<void> {
    const standings = state.finalized === undefined ? undefined : await this.#scoreboard.standings(contest, false);
    const audience = state.end_of_updates === undefined ? 'organisers' : 'everyone';
    this.log.putAll('awards', standings === undefined ? [] : awardItemsOf(standings, problems, contest, audience));
  }
}
