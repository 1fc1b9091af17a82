import type { Site } from '../../services/site.js';
import { ScoreboardPage } from '../../views/scoreboard.js';
import { userOf } from '../access.js';
import type { App } from '../types.js';
import { pageContext, sendPage } from './send.js';

export const addScoreboardPage = (app: App, site: Site): void => {
  app.get('/scoreboard', { config: { access: 'user' } }, async (request, reply) => {
    const user = userOf(request);
    const scoreboard = await site.scoreboard.get(user);
    const frozenSince = await site.scoreboard.frozenSince();
    return sendPage(
      reply,
      <ScoreboardPage
        context={pageContext(site, reply)}
        problems={site.problems.list(user)}
        scoreboard={scoreboard}
        frozenSince={frozenSince}
      />,
    );
  });
};
