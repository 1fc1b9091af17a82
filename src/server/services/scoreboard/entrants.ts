import type { Contest } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { keyOfName } from '../accounts/names.js';
import { type Entrant, entrantOf, isRanked } from '../contests/rules.js';

export interface RankedEntrant extends Entrant {
  organisation: string | undefined;
  memberIds: number[];
}

/**
 * Everyone who has a row, by name, which `users` must be too. Their names differ, since the reports know
 * rows by name: a team that is named like a contestant with no team gets a suffix.
 */
export const entrantsOf = (contest: Contest, users: readonly User[]): RankedEntrant[] => {
  const entrants = new Map<string, RankedEntrant>();
  const teams: RankedEntrant[] = [];
  const soloNames = new Set<string>();
  for (const user of users.filter((one) => isRanked(contest, one))) {
    const { id, name } = entrantOf(contest, user);
    const team = contest.participants.get(user.id)?.team;
    const entrant = entrants.get(id) ?? { id, name, organisation: team?.organisation, memberIds: [] };
    entrants.set(id, entrant);
    entrant.memberIds.push(user.id);
    if (team === undefined) {
      soloNames.add(name);
    } else {
      teams.push(entrant);
    }
  }
  for (const team of teams) {
    while (soloNames.has(team.name)) {
      team.name += ` (team ${team.id.slice(1)})`;
    }
  }
  if (teams.length === 0) {
    return [...entrants.values()];
  }
  const keyed = [...entrants.values()].map((entrant) => ({ entrant, key: keyOfName(entrant.name) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ entrant }) => entrant);
};
