import * as z from 'zod/mini';
import type { Site } from '../../services/site.js';
import { SubmissionPage } from '../../views/submission.js';
import { SubmissionsPage } from '../../views/submissions.js';
import { userOf } from '../access.js';
import { fieldsOf, idParams, parseSubmissionId, textField } from '../fields.js';
import { CONTEST_PREFIXES, contestParams } from '../in-contest.js';
import type { App } from '../types.js';
import { pageContext, sendPage } from './send.js';

const PAGE_SIZE = 50;

const listQuery = fieldsOf({ before: z.optional(textField), problem: z.optional(textField) });

export const addSubmissionPages = (app: App, site: Site): void => {
  const config = { access: 'user' } as const;

  for (const prefix of CONTEST_PREFIXES) {
    app.get(
      `${prefix}/submissions`,
      { config, schema: { params: contestParams, querystring: listQuery } },
      async (request, reply) => {
        const { problem, before } = request.query;
        const { contest: contestId } = request.params;
        const contest = contestId === undefined ? undefined : site.contests.enter(userOf(request), contestId);
        const filter = {
          contest: contest?.id,
          problem,
          before: before === undefined ? undefined : parseSubmissionId(before),
        };
        const rows = await site.submissions.list(userOf(request), filter, PAGE_SIZE + 1);
        return sendPage(
          reply,
          <SubmissionsPage
            context={pageContext(site, reply, contest)}
            submissions={rows.slice(0, PAGE_SIZE)}
            hasOlder={rows.length > PAGE_SIZE}
            problem={problem}
          />,
        );
      },
    );
  }

  app.get('/submissions/:id', { config, schema: { params: idParams } }, async (request, reply) => {
    const submission = await site.submissions.get(userOf(request), parseSubmissionId(request.params.id));
    const contest = site.contests.list(userOf(request)).find(({ id }) => id === submission.contest);
    return sendPage(reply, <SubmissionPage context={pageContext(site, reply, contest)} submission={submission} />);
  });
};
