import type { ScoreboardCell } from '../../../model/grade-results.js';
import { rankingRuleOf } from '../../../scoreboard/rankings/index.js';
import { cellOf } from '../../../scoreboard/scoreboard.js';
import { groupBy } from '../../../support/group-by.js';
import { itemAt } from '../../../support/required.js';
import type { Contest } from '../../db/contests.js';
import type { Page, PageRequest } from '../../db/paging.js';
import { pageOfList } from '../../db/paging.js';
import type { User } from '../../db/users.js';
import { keyOfName } from '../accounts/names.js';
import { isOrganiser } from '../accounts/roles.js';
import { frozenSince, isRanked, teamOf } from '../contests/rules.js';
import type { Core } from '../core.js';
import type { ContestProblem } from '../problems/access.js';
import { BoardCache } from './board-cache.js';
import { attemptsOf } from './contest-scoreboard.js';
import { type EntrantRow, entrantRowOf, type ProblemTotals, type RankedRow, type Standings } from './standings.js';

export interface BoardRequest {
  page: PageRequest;
  /** A part of a name or an organisation. */
  search?: string | undefined;
  /** Gives an organiser the board that contestants see. */
  isPublic?: boolean | undefined;
}

/** A part of a scoreboard, as one user may see it. Cells are in the order of `problems`. */
export interface BoardView {
  problems: (ContestProblem & ProblemTotals)[];
  /** Of the rows that match the search. */
  page: Page<RankedRow>;
  /** The user's row, and its index among all rows. Undefined if they are not ranked. */
  own: { row: RankedRow; index: number } | undefined;
  /** Set if others' results from this time on are hidden. */
  frozenSince: number | undefined;
}

/** A freeze that is still to come is included, since it may begin while the board is being made. */
export const hiddenSince = (contest: Contest): number | undefined => {
  const freeze = contest.schedule?.freeze;
  return freeze !== undefined && Date.now() < freeze ? freeze : frozenSince(contest);
};

/** The scoreboard that each user may see. */
export class ScoreboardService {
  readonly #core: Core;
  readonly #boards: BoardCache;

  constructor(core: Core) {
    this.#core = core;
    this.#boards = new BoardCache(core.db.submissions);
    core.contests.on('change', (id) => {
      if (core.contests.find(id) === undefined) {
        this.#boards.drop(id);
      }
    });
    core.onClose(() => this.#boards.clear());
  }

  /** Every row and every problem, whoever may see them. With `isPublic`, a freeze hides results. */
  async standings(contest: Contest, isPublic: boolean): Promise<Standings> {
    const { frozen, full } = await this.#boards.get(contest.id);
    const problems = this.#core.problems.allIn(contest).map(({ id }) => id);
    const since = isPublic ? hiddenSince(contest) : undefined;
    const board = since === undefined ? full : frozen;
    return board.standings({ contest, problems, frozenSince: since }, await this.#core.db.users.all());
  }

  /** In a freeze, the user's row has all of their results and its frozen rank. */
  async view(user: User, contest: Contest, { page: wanted, search = '', isPublic }: BoardRequest): Promise<BoardView> {
    const isLimited = isPublic === true || !isOrganiser(user);
    const standings = await this.standings(contest, isLimited);
    const { submissions } = await this.#boards.get(contest.id);
    // An organiser's public view is that of a contestant who takes part.
    const [viewer, seen]: [User, Contest] =
      isOrganiser(user) && isPublic
        ? [
            { ...user, role: 'contestant' },
            { ...contest, registration: 'everyone' },
          ]
        : [user, contest];
    // A problem that the user may not see has no cell. Ranks and totals are everyone's, so it still counts in those.
    const columns = this.#core.problems
      .listIn(viewer, seen)
      .map((problem) => ({ problem, index: standings.problems.indexOf(problem.id) }))
      .filter(({ index }) => index !== -1);
    const ownIndex = standings.indexOfUser(user.id);
    const ownRow = standings.rows[ownIndex];
    const show = (row: EntrantRow): RankedRow => {
      const settings = { contest, problems: standings.problems, frozenSince: undefined };
      const shown = row === ownRow ? entrantRowOf(settings, row.entrant, submissions.of(row.entrant.memberIds)) : row;
      return {
        ...shown,
        rank: standings.rankOf(row),
        cells: columns.map(({ index }) => itemAt(shown.cells, index)),
        solveTimes: columns.map(({ index }) => shown.solveTimes[index]),
      };
    };
    const text = keyOfName(search);
    const found =
      text === '' ? standings.rows : standings.rows.filter(({ entrant }) => entrant.searchKey.includes(text));
    const page = pageOfList(found, wanted);
    return {
      problems: columns.map(({ problem, index }) => ({ ...problem, ...itemAt(standings.totals, index) })),
      page: { ...page, rows: page.rows.map(show) },
      own: ownRow && { row: show(ownRow), index: ownIndex },
      frozenSince: isLimited ? frozenSince(contest) : undefined,
    };
  }

  /**
   * The results of the user's row by problem, or undefined if they are not ranked. No board is made for this, so looking
   * through a year's contests fills no memory.
   */
  async ownCells(user: User, contest: Contest): Promise<Map<string, ScoreboardCell> | undefined> {
    if (!isRanked(contest, user)) {
      return undefined;
    }
    const submissions = await this.#core.db.submissions.all({ contest: contest.id, userIds: teamOf(contest, user.id) });
    const byProblem = groupBy(attemptsOf(contest, user.name, submissions), ({ problem }) => problem);
    const rule = rankingRuleOf(contest.ranking, contest.bestSubtask);
    return new Map([...byProblem].map(([problem, attempts]) => [problem, cellOf(attempts, rule)]));
  }
}
