import * as z from 'zod/mini';
import { verdictSchema } from '../../../model/result.js';
import type { User } from '../../db/users.js';
import { isInTime } from '../../services/contests/rules.js';
import type { Site } from '../../services/site.js';
import type { ShownSubmission } from '../../views/result.js';
import { SubmissionPage } from '../../views/submission.js';
import { PENDING, SubmissionsPage } from '../../views/submissions.js';
import { userOf } from '../access.js';
import { fieldsOf, idParams, parseId, textField } from '../fields.js';
import { CONTEST_PREFIXES, contestParams } from '../in-contest.js';
import type { App } from '../types.js';
import { isFromScript } from './from-script.js';
import { asDownload, pageContext, sendPage } from './send.js';

const PAGE_SIZE = 50;

const listQuery = fieldsOf({
  before: z.optional(textField),
  problem: z.optional(textField),
  verdict: z.optional(z.enum(['', PENDING, ...verdictSchema.options], 'is no verdict')),
  account: z.optional(textField),
});

export const showSubmission = async (
  { submissions, failingInputs }: Site,
  user: User,
  id: number,
): Promise<ShownSubmission> => {
  const submission = await submissions.get(user, id);
  return { submission, search: await failingInputs.stateOf(user, submission) };
};

const addListPage = (app: App, site: Site, prefix: string): void => {
  app.get(
    `${prefix}/submissions`,
    { config: { access: 'user' }, schema: { params: contestParams, querystring: listQuery } },
    async (request, reply) => {
      const user = userOf(request);
      const { before, ...filters } = request.query;
      const { problem, verdict, account } = filters;
      const { contest: contestId } = request.params;
      const contest = contestId === undefined ? undefined : site.contests.enter(user, contestId);
      const query = {
        contest: contest?.id,
        problem: problem || undefined,
        account: account?.trim() || undefined,
        before: before === undefined ? undefined : parseId(before),
        // A submission that awaits a rejudge keeps its old verdict, and is shown as pending.
        ...(verdict === PENDING
          ? { statuses: ['queued', 'running'] as const }
          : verdict && { statuses: ['done'] as const, verdict }),
      };
      const rows = await site.submissions.list(user, query, PAGE_SIZE + 1);
      const problems = contest === undefined ? site.problems.list(user) : site.problems.listIn(user, contest);
      return sendPage(
        reply,
        <SubmissionsPage
          context={pageContext(site, reply, contest)}
          submissions={rows.slice(0, PAGE_SIZE)}
          hasOlder={rows.length > PAGE_SIZE}
          hasNewer={before !== undefined}
          filters={filters}
          problemIds={problems.map(({ id }) => id)}
        />,
      );
    },
  );
};

export const addSubmissionPages = (app: App, site: Site): void => {
  for (const prefix of CONTEST_PREFIXES) {
    addListPage(app, site, prefix);
  }

  const options = { config: { access: 'user' }, schema: { params: idParams } } as const;

  app.get('/submissions/:id', options, async (request, reply) => {
    const user = userOf(request);
    const shown = await showSubmission(site, user, parseId(request.params.id));
    const { contest: contestId, userId, createdAt, problem } = shown.submission;
    const contest = site.contests.list(user).find(({ id }) => id === contestId);
    return sendPage(
      reply,
      <SubmissionPage
        context={pageContext(site, reply, contest)}
        {...shown}
        isPractice={contest !== undefined && !isInTime(contest, userId, createdAt)}
        currentVersion={site.catalog.find(problem)?.version}
      />,
    );
  });

  app.get('/submissions/:id/source', options, async (request, reply) => {
    const { filename, bytes } = await site.submissions.getFile(userOf(request), parseId(request.params.id));
    return asDownload(reply, filename).send(bytes);
  });

  app.post('/submissions/:id/failing-input', options, async (request, reply) => {
    const user = userOf(request);
    const submission = await site.submissions.get(user, parseId(request.params.id));
    await site.failingInputs.start(user, submission);
    return isFromScript(request) ? {} : reply.redirect(`/submissions/${submission.id}`, 303);
  });
};
