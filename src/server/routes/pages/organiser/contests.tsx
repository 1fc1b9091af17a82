import type { Site } from '../../../services/site.js';
import { userOf } from '../../access.js';
import { addContestApi } from '../../api/contests.js';
import { CONTEST_PREFIXES, contestParams } from '../../in-contest.js';
import type { App } from '../../types.js';

export const addOrganiserContestPages = (app: App, site: Site): void => {
  addContestApi(app, site);
  for (const prefix of CONTEST_PREFIXES) {
    app.post(`/organiser${prefix}/reveal`, { schema: { params: contestParams } }, async (request, reply) => {
      const contest = site.contests.get(userOf(request), request.params.contest);
      await site.contests.reveal(contest);
      await site.audit.record(userOf(request), `Revealed the results of ${contest.id}`);
      return reply.redirect(`/contests/${contest.id}/scoreboard`, 303);
    });
  }
};
