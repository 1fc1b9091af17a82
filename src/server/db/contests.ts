import type { Selectable } from 'kysely';
import type { Ranking } from '../../scoreboard/rankings/index.js';
import { inBatches } from '../../support/in-batches.js';
import { type Connection, write } from './connection.js';
import type { Registration } from './enums.js';
import type { Tables } from './schema.js';

/** In milliseconds since 1970. */
export interface Schedule {
  start: number;
  end: number;
  freeze: number | undefined;
}

/** What an organiser sets on a contest's form. */
export interface ContestSettings {
  id: string;
  title: string;
  /** Undefined if the contest is always open, for practice. */
  schedule: Schedule | undefined;
  /** The IANA name of the zone that its times are typed in. */
  zone: string;
  ranking: Ranking;
  /** Whether each subtask's best score counts, from whichever attempt. If not, the best attempt counts. */
  bestSubtask: boolean;
  registration: Registration;
  /** Whether its problems take submissions after the end. Those do not count. */
  practice: boolean;
  /** Their ids, in order. */
  problems: readonly string[];
}

export interface Team {
  id: number;
  name: string;
  organisation: string | undefined;
  memberIds: readonly number[];
}

export interface Participant {
  userId: number;
  team: Team | undefined;
  extraMs: number;
  isDisqualified: boolean;
}

/** Never changed: an edit gives a new object, so a cache can be keyed by it. */
export interface Contest extends ContestSettings {
  /** By user id. If everyone takes part, only those with a team, extra time or a disqualification are here. */
  participants: ReadonlyMap<number, Participant>;
  /** The most extra time that anyone has. */
  maxExtraMs: number;
  /** The freeze that was lifted, and when. */
  revealed: { freeze: number; at: number } | undefined;
}

/** A participant as it is written. Teams are known by their names, and one that is left empty is removed. */
export interface ParticipantRow extends Omit<Participant, 'team'> {
  team: Pick<Team, 'name' | 'organisation'> | undefined;
}

/** SQLite limits the number of parameters. */
const BATCH_SIZE = 500;

/** Resolves to their ids by name. */
const writeTeams = async (
  transaction: Connection,
  contestId: string,
  participants: readonly ParticipantRow[],
): Promise<Map<string, number>> => {
  const teams = new Map(participants.flatMap(({ team }) => (team === undefined ? [] : [[team.name, team]])));
  const written: { id: number; name: string }[] = [];
  for (const batch of inBatches([...teams.values()], BATCH_SIZE)) {
    const query = transaction
      .insertInto('teams')
      .values(batch.map(({ name, organisation = null }) => ({ contest_id: contestId, name, organisation })))
      .onConflict((conflict) =>
        conflict.columns(['contest_id', 'name']).doUpdateSet(({ ref }) => ({
          organisation: ref('excluded.organisation'),
        })),
      );
    written.push(...(await query.returning(['id', 'name']).execute()));
  }
  return new Map(written.map(({ id, name }) => [name, id]));
};

const deleteEmptyTeams = async (transaction: Connection, contestId: string): Promise<void> => {
  const inUse = transaction
    .selectFrom('participants')
    .select('team_id')
    .where('contest_id', '=', contestId)
    .where('team_id', 'is not', null);
  await transaction.deleteFrom('teams').where('contest_id', '=', contestId).where('id', 'not in', inUse).execute();
};

const writeParticipants = async (
  transaction: Connection,
  contestId: string,
  participants: readonly ParticipantRow[],
): Promise<void> => {
  const teamIds = await writeTeams(transaction, contestId, participants);
  for (const batch of inBatches(participants, BATCH_SIZE)) {
    const rows = batch.map(({ userId, team, extraMs, isDisqualified }) => ({
      contest_id: contestId,
      user_id: userId,
      team_id: (team && teamIds.get(team.name)) ?? null,
      extra_ms: extraMs,
      disqualified: isDisqualified ? (1 as const) : (0 as const),
    }));
    await transaction.replaceInto('participants').values(rows).execute();
  }
  await deleteEmptyTeams(transaction, contestId);
};

const readParticipants = async (connection: Connection, contestId: string): Promise<Map<number, Participant>> => {
  const teamRows = await connection.selectFrom('teams').selectAll().where('contest_id', '=', contestId).execute();
  const teams = new Map(
    teamRows.map(({ id, name, organisation }) => [
      id,
      { id, name, organisation: organisation ?? undefined, memberIds: [] as number[] },
    ]),
  );
  const participants = new Map<number, Participant>();
  // The row of someone who has been made an organiser is kept, in case they become a contestant again.
  const rows = await connection
    .selectFrom('participants')
    .innerJoin('users', 'users.id', 'user_id')
    .selectAll('participants')
    .where('contest_id', '=', contestId)
    .where('role', '=', 'contestant')
    .execute();
  for (const row of rows) {
    const team = row.team_id === null ? undefined : teams.get(row.team_id);
    team?.memberIds.push(row.user_id);
    participants.set(row.user_id, {
      userId: row.user_id,
      team,
      extraMs: row.extra_ms,
      isDisqualified: row.disqualified === 1,
    });
  }
  return participants;
};

const readContest = async (connection: Connection, row: Selectable<Tables['contests']>): Promise<Contest> => {
  const { id, start_at: start, end_at: end, revealed_freeze: revealedFreeze } = row;
  const problems = await connection
    .selectFrom('contest_problems')
    .select('problem')
    .where('contest_id', '=', id)
    .orderBy('position')
    .execute();
  const participants = await readParticipants(connection, id);
  return {
    id,
    title: row.title,
    schedule: start === null || end === null ? undefined : { start, end, freeze: row.freeze_at ?? undefined },
    zone: row.zone,
    ranking: row.ranking,
    bestSubtask: row.best_subtask === 1,
    registration: row.registration,
    practice: row.practice === 1,
    problems: problems.map(({ problem }) => problem),
    participants,
    maxExtraMs: [...participants.values()].reduce((most, { extraMs }) => Math.max(most, extraMs), 0),
    revealed: revealedFreeze === null ? undefined : { freeze: revealedFreeze, at: row.revealed_at ?? end ?? 0 },
  };
};

export class ContestStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async all(): Promise<Contest[]> {
    const rows = await this.#connection.selectFrom('contests').selectAll().execute();
    return Promise.all(rows.map((row) => readContest(this.#connection, row)));
  }

  async find(id: string): Promise<Contest | undefined> {
    const row = await this.#connection.selectFrom('contests').selectAll().where('id', '=', id).executeTakeFirst();
    return row && readContest(this.#connection, row);
  }

  /** Adds the contest, or changes the one with its id. Participants who are not given stay as they are. */
  save(
    { id, schedule, problems, ...settings }: ContestSettings,
    participants: readonly ParticipantRow[],
  ): Promise<void> {
    const values = {
      title: settings.title,
      start_at: schedule?.start ?? null,
      end_at: schedule?.end ?? null,
      freeze_at: schedule?.freeze ?? null,
      zone: settings.zone,
      ranking: settings.ranking,
      best_subtask: settings.bestSubtask ? 1 : 0,
      registration: settings.registration,
      practice: settings.practice ? 1 : 0,
    } as const;
    return write(this.#connection, async (transaction) => {
      await transaction
        .insertInto('contests')
        .values({ id, ...values })
        .onConflict((conflict) => conflict.column('id').doUpdateSet(values))
        .execute();
      await transaction.deleteFrom('contest_problems').where('contest_id', '=', id).execute();
      for (const [position, problem] of problems.entries()) {
        await transaction.insertInto('contest_problems').values({ contest_id: id, position, problem }).execute();
      }
      await writeParticipants(transaction, id, participants);
    });
  }

  saveParticipants(id: string, participants: readonly ParticipantRow[]): Promise<void> {
    return write(this.#connection, (transaction) => writeParticipants(transaction, id, participants));
  }

  removeParticipant(id: string, userId: number): Promise<void> {
    return write(this.#connection, async (transaction) => {
      await transaction.deleteFrom('participants').where('contest_id', '=', id).where('user_id', '=', userId).execute();
      await deleteEmptyTeams(transaction, id);
    });
  }

  /** The ids of the contests that have any of these users among their participants, whatever their role is now. */
  async idsListing(userIds: readonly number[]): Promise<string[]> {
    const query = this.#connection.selectFrom('participants').select('contest_id').distinct();
    return (await query.where('user_id', 'in', userIds).execute()).map((row) => row.contest_id);
  }

  /** The users who have submitted in it. */
  async submitterIds(id: string): Promise<Set<number>> {
    const query = this.#connection.selectFrom('submissions').select('user_id').distinct().where('contest_id', '=', id);
    return new Set((await query.execute()).map((row) => row.user_id));
  }

  /** Resolves to false, and deletes nothing, if the contest has a submission. */
  delete(id: string): Promise<boolean> {
    return write(this.#connection, async (transaction) => {
      const submissions = transaction.selectFrom('submissions').select('id').where('contest_id', '=', id);
      if ((await submissions.limit(1).executeTakeFirst()) !== undefined) {
        return false;
      }
      await transaction.deleteFrom('contests').where('id', '=', id).execute();
      return true;
    });
  }

  async reveal(id: string): Promise<void> {
    await write(this.#connection, (transaction) =>
      transaction
        .updateTable('contests')
        .set(({ ref }) => ({ revealed_freeze: ref('freeze_at'), revealed_at: Date.now() }))
        .where('id', '=', id)
        .execute(),
    );
  }
}
