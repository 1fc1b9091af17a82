import type { FastifyReply } from 'fastify';
import * as z from 'zod/mini';
import { quoted, shorten } from '../../../support/text.js';
import type { Clarification } from '../../db/clarifications.js';
import type { Contest } from '../../db/contests.js';
import { pageOfList } from '../../db/paging.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import { clockOf } from '../../services/contests/clock.js';
import { mayEnter } from '../../services/contests/rules.js';
import type { Site } from '../../services/site.js';
import { ContestPage } from '../../views/contest.js';
import { ContestsPage } from '../../views/contests.js';
import { contestPath } from '../../views/paths.js';
import { userOf } from '../access.js';
import { contestParams } from '../in-contest.js';
import { pageField } from '../list-fields.js';
import type { App } from '../types.js';
import { pageContext, redirectWithNotice, sendPage } from './send.js';

const PAGE_SIZE = 60;
const MAX_NEWS_LENGTH = 240;

const newsOf = ({ question, answer, createdAt, answeredAt }: Clarification): { at: number; text: string } => {
  const answerKind = question === null ? 'New announcement' : `New answer to ${quoted(question)}`;
  const text = answer === null ? `New question: ${question}` : `${answerKind}: ${answer}`;
  return { at: answeredAt ?? createdAt, text: shorten(text, MAX_NEWS_LENGTH) };
};

export const addContestPages = (app: App, site: Site): void => {
  const config = { access: 'user' } as const;
  const inContest = { config, schema: { params: contestParams } };
  const { participants } = site;

  const sendContest = async (reply: FastifyReply, contest: Contest): Promise<FastifyReply> => {
    const user = userOf(reply.request);
    const problems = site.problems.listIn(user, contest);
    const ownCells = problems.length === 0 ? undefined : await site.scoreboard.ownCells(user, contest);
    const hasTeam = contest.participants.get(user.id)?.team !== undefined;
    const members = hasTeam ? await participants.membersWith(contest, user.id) : [];
    return sendPage(
      reply,
      <ContestPage
        context={pageContext(site, reply, contest)}
        user={user}
        contest={contest}
        problems={problems}
        ownCells={ownCells}
        members={members.map(({ name }) => name)}
      />,
    );
  };
  const sendContests = (reply: FastifyReply, contests: readonly Contest[], number: number): FastifyReply =>
    sendPage(
      reply,
      <ContestsPage context={pageContext(site, reply)} page={pageOfList(contests, { number, size: PAGE_SIZE })} />,
    );

  app.get('/', { config }, (request, reply) => {
    const contests = site.contests.list(userOf(request));
    const [only] = contests;
    return only !== undefined && contests.length === 1 ? sendContest(reply, only) : sendContests(reply, contests, 1);
  });

  app.get('/contests', { config, schema: { querystring: z.object({ page: pageField }) } }, (request, reply) =>
    sendContests(reply, site.contests.list(userOf(request)), request.query.page),
  );

  app.get('/contests/:contest', inContest, (request, reply) =>
    sendContest(reply, site.contests.get(userOf(request), request.params.contest)),
  );

  app.post('/contests/:contest/register', inContest, async (request, reply) => {
    const contest = site.contests.get(userOf(request), request.params.contest);
    await site.contests.register(userOf(request), contest.id);
    return redirectWithNotice(reply, contestPath(contest), 'You are registered.');
  });

  // For the script of the contest's bar, which would otherwise fetch a whole page for each announcement.
  app.get('/contests/:contest/status', inContest, async (request) => {
    const user = userOf(request);
    const contest = site.contests.get(user, request.params.contest);
    const { count, latest } = mayEnter(contest, user) ? await site.clarifications.status(user, contest) : { count: 0 };
    return {
      now: Date.now(),
      clock: clockOf(contest, user),
      count,
      counts: isOrganiser(user) ? 'unanswered' : 'unread',
      news: latest && newsOf(latest),
    };
  });
};
