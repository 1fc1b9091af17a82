import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { rankingRuleOf } from '../../../scoreboard/rankings/index.js';
import type { User } from '../../db/users.js';
import { extraMsOf } from '../contests/rules.js';
import { entrantsOf, type RankedEntrant } from './entrants.js';
import { type BoardSettings, type EntrantRow, entrantRowOf, Standings } from './standings.js';
import type { SubmissionIndex } from './submission-index.js';

/** The server answers other requests between two batches of rows. */
const ROWS_PER_BATCH = 200;

interface Entry {
  entrant: RankedEntrant;
  /** Its place among the entrants, which orders those who share a rank. */
  order: number;
  /** Differs when an edit has changed something that the row depends on. */
  key: string;
  /** Undefined if it has to be made again. */
  row: EntrantRow | undefined;
}

/** One view of a contest, frozen or not. It makes again only the rows that a judgement or an edit has changed. */
export class KeptBoard {
  readonly #submissions: SubmissionIndex;
  readonly #oneAtATime = pLimit(1);
  /** In the order of the latest standings, so that sorting them again costs little. */
  #entries: Entry[] = [];
  #entryByUser = new Map<number, Entry>();
  #changedUsers = new Set<number>();
  #latest: { contest: unknown; users: unknown; rules: string; standings: Standings } | undefined;

  constructor(submissions: SubmissionIndex) {
    this.#submissions = submissions;
    submissions.on('change', (userId) => this.#changedUsers.add(userId));
  }

  /** `users` are all accounts. The same array means the same accounts. */
  standings(settings: BoardSettings, users: readonly User[]): Promise<Standings> {
    return this.#oneAtATime(() => this.#update(settings, users));
  }

  async #update(settings: BoardSettings, users: readonly User[]): Promise<Standings> {
    const { contest, problems, frozenSince } = settings;
    const rules = JSON.stringify([contest.ranking, contest.bestSubtask, contest.schedule, problems, frozenSince]);
    const latest = this.#latest;
    this.#latest = undefined;
    if (latest?.contest !== contest || latest.users !== users || latest.rules !== rules) {
      this.#setEntrants(settings, users, latest?.rules === rules);
    } else if (this.#changedUsers.size === 0) {
      this.#latest = latest;
      return latest.standings;
    }
    const entries = await this.#makeRows(settings);
    const rule = rankingRuleOf(contest.ranking, contest.bestSubtask);
    this.#entries = entries.sort((a, b) => rule.compare(a.row, b.row) || a.order - b.order);
    const rows = entries.map(({ row }) => row);
    const standings = new Standings(problems, rows, rule);
    this.#latest = { contest, users, rules, standings };
    return standings;
  }

  #setEntrants({ contest }: BoardSettings, users: readonly User[], hasSameRules: boolean): void {
    const rows = new Map(hasSameRules ? this.#entries.map(({ key, row }) => [key, row]) : []);
    this.#entries = entrantsOf(contest, users).map((entrant, order) => {
      const key = JSON.stringify([entrant, extraMsOf(contest, entrant.memberIds[0])]);
      return { entrant, order, key, row: rows.get(key) };
    });
    this.#entryByUser = new Map(this.#entries.flatMap((entry) => entry.entrant.memberIds.map((id) => [id, entry])));
  }

  async #makeRows(settings: BoardSettings): Promise<(Entry & { row: EntrantRow })[]> {
    for (const entry of [...this.#changedUsers].flatMap((id) => this.#entryByUser.get(id) ?? [])) {
      entry.row = undefined;
    }
    this.#changedUsers.clear();
    for (const [index, entry] of this.#entries.filter(({ row }) => row === undefined).entries()) {
      if ((index + 1) % ROWS_PER_BATCH === 0) {
        await setImmediate();
      }
      entry.row = entrantRowOf(settings, entry.entrant, this.#submissions.of(entry.entrant.memberIds));
    }
    return this.#entries.filter((entry): entry is Entry & { row: EntrantRow } => entry.row !== undefined);
  }
}
