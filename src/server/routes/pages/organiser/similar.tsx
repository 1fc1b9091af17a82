import * as z from 'zod/mini';
import type { Site } from '../../../services/site.js';
import { SimilarPage, similarPath } from '../../../views/organiser/similar.js';
import { SimilarPairPage } from '../../../views/organiser/similar-pair.js';
import { userOf } from '../../access.js';
import { contestParams, idInContestParams } from '../../in-contest.js';
import { pageField, searchField } from '../../list-fields.js';
import type { App } from '../../types.js';
import { pageContext, sendPage } from '../send.js';

const PAGE_SIZE = 50;
const PATH = '/organiser/contests/:contest/similar';

export const addSimilarPages = (app: App, site: Site): void => {
  const { similarity } = site.downloads;
  const schema = { params: contestParams };

  const querystring = z.object({ problem: searchField, page: pageField });
  app.get(PATH, { schema: { ...schema, querystring } }, (request, reply) => {
    const contest = site.contests.get(userOf(request), request.params.contest);
    const { problem, page } = request.query;
    return sendPage(
      reply,
      <SimilarPage
        context={pageContext(site, reply)}
        contest={contest}
        problems={site.problems.allIn(contest)}
        problem={problem}
        state={similarity.stateOf(contest)}
        list={similarity.list(contest, problem, { number: page, size: PAGE_SIZE })}
      />,
    );
  });

  app.post(PATH, { schema }, async (request, reply) => {
    const contest = site.contests.get(userOf(request), request.params.contest);
    similarity.start(contest);
    await site.audit.record(userOf(request), `Started a comparison of the sources of ${contest.id}`);
    return reply.redirect(similarPath(contest), 303);
  });

  app.post(`${PATH}/stop`, { schema }, async (request, reply) => {
    const contest = site.contests.get(userOf(request), request.params.contest);
    similarity.stop(contest);
    await site.audit.record(userOf(request), `Stopped the comparison of the sources of ${contest.id}`);
    return reply.redirect(similarPath(contest), 303);
  });

  app.get(`${PATH}/:id`, { schema: { params: idInContestParams } }, async (request, reply) => {
    const contest = site.contests.get(userOf(request), request.params.contest);
    const pair = similarity.pair(contest, request.params.id);
    const submissions = await similarity.sourcesOf(pair);
    return sendPage(
      reply,
      <SimilarPairPage context={pageContext(site, reply)} contest={contest} pair={pair} submissions={submissions} />,
    );
  });
};
