import * as z from 'zod/mini';
import { scoreboardRowSchema } from '../../../model/grade-results.js';
import type { Site } from '../../services/site.js';
import { userOf } from '../access.js';
import { idParams } from '../fields.js';
import type { App } from '../types.js';
import { isoOrNull, NO_CONTEST, pageQuery, pageRequestOf, total } from './contest-schemas.js';
import { BAD_TOKEN, described, errorResponse } from './schemas.js';

const querystring = z.extend(pageQuery, {
  q: z.optional(described(z.string(), 'Gives only the rows with this in their name or organisation')),
  view: z.optional(described(z.literal('public'), 'Gives an organiser what contestants see')),
});

const row = z.extend(scoreboardRowSchema, {
  id: described(z.string(), "The team's or the contestant's, within this contest"),
  organisation: z.nullable(z.string()),
});

const problem = z.object({
  id: z.string(),
  label: z.string(),
  attempted: described(z.number(), 'How many rows have an attempt at it'),
  solved: described(z.number(), 'How many rows have solved it'),
  firstSolver: described(z.nullable(z.string()), 'The id of the row that solved it first'),
});

const response = z.object({
  rows: described(z.array(row), 'The best first. In a freeze, your own has all of your results and its frozen rank'),
  total,
  problems: described(z.array(problem), "Those that you may see, in the order of each row's cells"),
  frozenSince: described(z.nullable(z.iso.datetime()), 'Results from this time on are hidden, and count as pending'),
});

export const addScoreboardApi = (app: App, site: Site): void => {
  app.get(
    '/api/contests/:id/scoreboard',
    {
      config: { access: 'user' },
      schema: {
        summary: "A contest's scoreboard",
        params: idParams,
        querystring,
        response: {
          200: described(response, 'One page of it'),
          400: errorResponse('The query is wrong'),
          401: BAD_TOKEN,
          403: errorResponse('You have to register first'),
          404: NO_CONTEST,
        },
      },
    },
    async (request) => {
      const user = userOf(request);
      const contest = site.contests.enter(user, request.params.id);
      const { q: search, view } = request.query;
      const board = await site.scoreboard.view(user, contest, {
        page: pageRequestOf(request.query),
        search,
        isPublic: view === 'public',
      });
      return {
        rows: board.page.rows.map(({ entrant, rank, name, solved, penalty, score, cells }) => ({
          id: entrant.id,
          rank,
          name,
          organisation: entrant.organisation ?? null,
          solved,
          penalty,
          score,
          cells,
        })),
        total: board.page.total,
        problems: board.problems.map(({ id, label, attempted, solved, firstSolve }) => ({
          id,
          label,
          attempted,
          solved,
          firstSolver: firstSolve?.entrant.id ?? null,
        })),
        frozenSince: isoOrNull(board.frozenSince),
      };
    },
  );
};
