import type { Contest } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { keyOfName } from '../accounts/names.js';
import { type Entrant, entrantOf, isRanked } from '../contests/rules.js';

export interface RankedEntrant extends Entrant {
  organisation: string | undefined;
  memberIds: number[];
  /** The `keyOfName` of its name and of its organisation, on a line each. */
  searchKey: string;
}

/**
 * Everyone who has a row, by name. Their names differ, since the reports know
 * rows by name: a team that is named like a contestant with no team gets a suffix.
 */
export const entrantsOf = (contest: Contest, users: readonly User[]): RankedEntrant[] => {
  const entrants = new Map<string, RankedEntrant>();
  const teams: RankedEntrant[] = [];
  const soloKeys = new Set<string>();
  for (const user of users.filter((one) => isRanked(contest, one))) {
    const { id, name } = entrantOf(contest, user);
    const team = contest.participants.get(user.id)?.team;
    const organisation = team?.organisation;
    const searchKey = `${keyOfName(name)}\n${organisation === undefined ? '' : keyOfName(organisation)}`;
    const entrant = entrants.get(id) ?? { id, name, organisation, memberIds: [], searchKey };
    entrants.set(id, entrant);
    entrant.memberIds.push(user.id);
    if (team === undefined) {
      soloKeys.add(keyOfName(name));
    } else {
      teams.push(entrant);
    }
  }
  for (const team of teams) {
    while (soloKeys.has(keyOfName(team.name))) {
      team.name += ` (team ${team.id.slice(1)})`;
    }
  }
  return [...entrants.values()].sort((a, b) => (a.searchKey < b.searchKey ? -1 : Number(a.searchKey > b.searchKey)));
};
