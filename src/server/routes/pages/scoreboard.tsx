import * as z from 'zod/mini';
import type { Site } from '../../services/site.js';
import { ROWS_PER_PAGE, ScoreboardPage } from '../../views/scoreboard.js';
import { userOf } from '../access.js';
import { CONTEST_PREFIXES, contestParams } from '../in-contest.js';
import { listQuery } from '../list-fields.js';
import type { App } from '../types.js';
import { pageContext, sendPage } from './send.js';

const querystring = z.extend(listQuery, { view: z.catch(z.optional(z.literal('public')), undefined) });

export const addScoreboardPage = (app: App, site: Site): void => {
  const options = { config: { access: 'user' }, schema: { params: contestParams, querystring } } as const;
  for (const prefix of CONTEST_PREFIXES) {
    app.get(`${prefix}/scoreboard`, options, async (request, reply) => {
      const user = userOf(request);
      const contest = site.contests.enter(user, request.params.contest);
      const { q, view, page: number } = request.query;
      const page = { number, size: ROWS_PER_PAGE };
      const board = await site.scoreboard.view(user, contest, { page, search: q, isPublic: view === 'public' });
      const context = pageContext(site, reply, contest);
      return sendPage(reply, <ScoreboardPage context={context} contest={contest} board={board} query={{ q, view }} />);
    });
  }
};
