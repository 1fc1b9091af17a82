import { frozenSince } from '../../services/contests/rules.js';
import type { Site } from '../../services/site.js';
import { ScoreboardPage } from '../../views/scoreboard.js';
import { userOf } from '../access.js';
import { CONTEST_PREFIXES, contestParams } from '../in-contest.js';
import type { App } from '../types.js';
import { pageContext, sendPage } from './send.js';

export const addScoreboardPage = (app: App, site: Site): void => {
  const options = { config: { access: 'user' }, schema: { params: contestParams } } as const;
  for (const prefix of CONTEST_PREFIXES) {
    app.get(`${prefix}/scoreboard`, options, async (request, reply) => {
      const user = userOf(request);
      const contest = site.contests.enter(user, request.params.contest);
      return sendPage(
        reply,
        <ScoreboardPage
          context={pageContext(site, reply, contest)}
          problems={site.problems.listIn(user, contest)}
          scoreboard={await site.scoreboard.get(user, contest)}
          frozenSince={frozenSince(contest)}
        />,
      );
    });
  }
};
