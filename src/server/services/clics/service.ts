import { quoted } from '../../../support/text.js';
import { MINUTE_MS } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { isOrganiser } from '../accounts/roles.js';
import { entrantOf, isRanked, mayEnter } from '../contests/rules.js';
import type { Core } from '../core.js';
import type { ScoreboardService } from '../scoreboard/service.js';
import { ServiceError } from '../service-error.js';
import { jsonArrayOf } from './batches.js';
import { contestObjectOf } from './configuration.js';
import { EventFeed, type FeedSource, POLL_MS, type Progress } from './event-feed.js';
import { idOf } from './format.js';
import { type ApiObject, type Collection, type ItemType, type Reader, showTo } from './item.js';
import { KeptContest } from './kept-contest.js';
import { PROPERTIES } from './properties.js';
import { scoreboardText } from './scoreboard.js';

/** How long a contest is kept after it was last read. The specification wants a token to last 15 minutes. */
const IDLE_MS = 20 * MINUTE_MS;
/** Beyond this many, the contest that was read longest ago is dropped. */
const MAX_CONTESTS = 16;

const readerOf = (user: User, contest: Contest): Reader => ({
  isOrganiser: isOrganiser(user),
  team: isRanked(contest, user) ? entrantOf(contest, user).id : undefined,
});

/** Contests as the ICPC Contest API shows them to each user. Replies that may be long come in pieces. */
export class ClicsService {
  readonly #core: Core;
  readonly #scoreboard: ScoreboardService;
  /** By contest id, the most recently read last. */
  readonly #kept = new Map<string, { kept: KeptContest; readAt: number }>();

  constructor(core: Core, scoreboard: ScoreboardService) {
    this.#core = core;
    this.#scoreboard = scoreboard;
    core.db.submissions.on('change', (row) => this.#kept.get(row.contest ?? '')?.kept.noteSubmission(row));
    core.db.clarifications.on('change', ({ contest }) => this.#kept.get(contest)?.kept.noteClarification());
    core.contests.on('change', (id) => {
      if (core.contests.find(id) === undefined) {
        this.#kept.delete(id);
      }
    });
    const timer = setInterval(() => this.#dropUnused(), MINUTE_MS).unref();
    core.onClose(() => clearInterval(timer));
  }

  contests(user: User): ApiObject[] {
    const contests = this.#core.contests.list(user);
    return contests.filter((contest) => mayEnter(contest, user)).map(contestObjectOf);
  }

  /** `id` is the API's, which differs from the site's if that is too long. The other methods take the result. */
  enter(user: User, id: string): Contest {
    const { contests } = this.#core;
    return contests.enter(user, contests.list(user).find((contest) => idOf(contest.id) === id)?.id ?? id);
  }

  account(user: User, contest: Contest): ApiObject {
    const { isOrganiser: isAdmin, team = null } = readerOf(user, contest);
    return { id: `u${user.id}`, username: user.name, type: isAdmin ? 'admin' : team && 'team', team_id: team };
  }

  async find(user: User, contest: Contest, type: ItemType, id?: string): Promise<ApiObject> {
    const object = await this.#read(contest, ({ log }) => showTo(readerOf(user, contest), log.find(type, id)));
    if (object === undefined) {
      throw new ServiceError('not-found', `There is no ${quoted(id ?? '')} among the ${type}.`);
    }
    return object;
  }

  /** `query` may give a value for any property that refers to another object. An empty one means null. */
  async list(
    user: User,
    contest: Contest,
    type: Collection,
    query: Readonly<Record<string, string>>,
  ): Promise<AsyncIterable<string>> {
    const reader = readerOf(user, contest);
    const filters = PROPERTIES[type].filter((name) => name.endsWith('_id') && query[name] !== undefined);
    const items = await this.#read(contest, ({ log }) => log.itemsAt(log.position, [type]));
    return jsonArrayOf(items, (item) => {
      const object = showTo(reader, item);
      return filters.every((name) => (object?.[name] ?? '') === query[name]) ? object : undefined;
    });
  }

  async scoreboard(user: User, contest: Contest): Promise<AsyncIterable<string>> {
    const standings = await this.#scoreboard.standings(contest, !isOrganiser(user));
    return this.#read(contest, (kept) => scoreboardText(contest, standings, kept, readerOf(user, contest)));
  }

  /** Without a connection to follow, the feed ends once it has caught up. */
  async feed(
    user: User,
    contest: Contest,
    sinceToken: string | undefined,
    connection: Omit<FeedSource, 'poll'> | undefined,
  ): Promise<AsyncIterable<string>> {
    const reader = readerOf(user, contest);
    const [first, feed] = await this.#read(
      contest,
      (kept) => [kept, new EventFeed(kept.log, reader, sinceToken)] as const,
    );
    const check = (kept: KeptContest): Progress | undefined => {
      const current = this.#core.contests.find(contest.id);
      const seesTheSame = current && mayEnter(current, user) && readerOf(user, current).team === reader.team;
      return kept === first && seesTheSame ? { position: kept.log.position, isComplete: kept.isComplete } : undefined;
    };
    return feed.lines(connection && { ...connection, poll: () => this.#read(contest, check, POLL_MS) });
  }

  async #read<Result>({ id }: Contest, read: (kept: KeptContest) => Result, maxAgeMs?: number): Promise<Result> {
    const kept = this.#kept.get(id)?.kept ?? new KeptContest(this.#core, this.#scoreboard, id);
    this.#kept.delete(id);
    this.#kept.set(id, { kept, readAt: Date.now() });
    this.#dropUnused();
    try {
      return await kept.read(() => read(kept), maxAgeMs);
    } catch (error) {
      if (!(error instanceof ServiceError)) {
        // An update that failed halfway has lost changes.
        this.#kept.delete(id);
      }
      throw error;
    }
  }

  #dropUnused(): void {
    for (const [id, { readAt }] of this.#kept) {
      if (this.#kept.size > MAX_CONTESTS || readAt < Date.now() - IDLE_MS) {
        this.#kept.delete(id);
      }
    }
  }
}
