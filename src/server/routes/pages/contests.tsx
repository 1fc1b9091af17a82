import type { FastifyReply } from 'fastify';
import type { Contest } from '../../db/contests.js';
import type { Site } from '../../services/site.js';
import { ContestPage } from '../../views/contest.js';
import { ContestsPage } from '../../views/contests.js';
import { userOf } from '../access.js';
import { contestParams } from '../in-contest.js';
import type { App } from '../types.js';
import { pageContext, sendPage } from './send.js';

export const addContestPages = (app: App, site: Site): void => {
  const config = { access: 'user' } as const;

  const sendContest = async (reply: FastifyReply, contest: Contest): Promise<FastifyReply> => {
    const user = userOf(reply.request);
    const problems = site.problems.listIn(user, contest);
    const ownRow = await site.scoreboard.ownRow(user, contest);
    const context = pageContext(site, reply, contest);
    return sendPage(reply, <ContestPage context={context} contest={contest} problems={problems} ownRow={ownRow} />);
  };
  const sendContests = (reply: FastifyReply, contests: readonly Contest[]): FastifyReply =>
    sendPage(reply, <ContestsPage context={pageContext(site, reply)} contests={contests} />);

  app.get('/', { config }, (request, reply) => {
    const contests = site.contests.list(userOf(request));
    const [only] = contests;
    return only !== undefined && contests.length === 1 ? sendContest(reply, only) : sendContests(reply, contests);
  });

  app.get('/contests', { config }, (request, reply) => sendContests(reply, site.contests.list(userOf(request))));

  app.get('/contests/:contest', { config, schema: { params: contestParams } }, (request, reply) =>
    sendContest(reply, site.contests.get(userOf(request), request.params.contest)),
  );
};
