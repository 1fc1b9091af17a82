import * as z from 'zod/mini';
import { counted } from '../../../../support/units.js';
import type { RejudgePreview } from '../../../services/problems/rejudge-previews.js';
import type { Site } from '../../../services/site.js';
import { EVERY_CONTEST } from '../../../views/organiser/problem.js';
import { RejudgePage, rejudgePath } from '../../../views/organiser/rejudge.js';
import { organiserProblemPath } from '../../../views/paths.js';
import { userOf } from '../../access.js';
import { fieldsOf, idParams, parseId, textField } from '../../fields.js';
import { pageField } from '../../list-fields.js';
import type { App } from '../../types.js';
import { pageContext, redirectWithNotice, sendPage } from '../send.js';

const PAGE_SIZE = 100;

const schema = { params: idParams };

const addImmediateRejudges = (app: App, site: Site): void => {
  app.post('/organiser/submissions/:id/rejudge', { schema }, async (request, reply) => {
    const submission = await site.submissions.get(userOf(request), parseId(request.params.id));
    await site.rejudges.rejudge(submission);
    await site.audit.record(userOf(request), `Rejudged submission ${submission.id}`);
    return reply.redirect(`/submissions/${submission.id}`, 303);
  });

  app.post('/organiser/problems/:id/rejudge', { schema }, async (request, reply) => {
    const { id } = site.problems.get(userOf(request), request.params.id);
    await site.rejudges.rejudgeProblem(id);
    await site.audit.record(userOf(request), `Rejudged the problem ${id}`);
    return reply.redirect(`/submissions?problem=${encodeURIComponent(id)}`, 303);
  });

  app.post('/organiser/rejudge-failed', async (request, reply) => {
    await site.rejudges.rejudgeFailed();
    await site.audit.record(userOf(request), 'Rejudged the submissions that the judge had failed on');
    return reply.redirect('/submissions', 303);
  });
};

const describe = ({ problem, version, contest }: Pick<RejudgePreview, 'problem' | 'version' | 'contest'>): string =>
  `rejudge of ${problem} on version ${version}, in ${contest === null ? 'every contest' : `the contest ${contest}`}`;

const addPreviews = (app: App, site: Site): void => {
  const { previews } = site.rejudges;
  const path = '/organiser/problems/:id/rejudges/:rejudge';
  const params = z.extend(idParams, { rejudge: z.string() });
  const find = ({ id, rejudge }: z.infer<typeof params>): Promise<RejudgePreview> => previews.get(id, parseId(rejudge));

  const body = fieldsOf({ contest: textField });
  app.post('/organiser/problems/:id/rejudges', { schema: { ...schema, body } }, async (request, reply) => {
    const user = userOf(request);
    const { id } = await site.versions.get(request.params.id);
    const { contest } = request.body;
    const rejudge = await previews.start(
      id,
      contest === EVERY_CONTEST ? null : site.contests.get(user, contest, 'invalid').id,
    );
    await site.audit.record(user, `Started a ${describe(rejudge)}`);
    return reply.redirect(rejudgePath(rejudge), 303);
  });

  const querystring = z.object({ page: pageField });
  app.get(path, { schema: { params, querystring } }, async (request, reply) => {
    const preview = await find(request.params);
    const page = await previews.store.differences(preview, { number: request.query.page, size: PAGE_SIZE });
    const contest = site.contests.find(preview.contest);
    return sendPage(
      reply,
      <RejudgePage context={pageContext(site, reply)} preview={preview} contest={contest} page={page} />,
    );
  });

  app.post(`${path}/apply`, { schema: { params } }, async (request, reply) => {
    const preview = await find(request.params);
    await previews.apply(preview);
    const outcome = `It changed the verdict or score of ${counted(preview.changed, 'submission')}`;
    await site.audit.record(userOf(request), `Applied the ${describe(preview)}. ${outcome}`);
    return redirectWithNotice(reply, organiserProblemPath(preview.problem), `The rejudge is applied. ${outcome}.`);
  });

  app.post(`${path}/retry`, { schema: { params } }, async (request, reply) => {
    const preview = await find(request.params);
    await previews.retry(preview);
    await site.audit.record(userOf(request), `Tried again what had failed in the ${describe(preview)}`);
    return reply.redirect(rejudgePath(preview), 303);
  });

  app.post(`${path}/discard`, { schema: { params } }, async (request, reply) => {
    const preview = await find(request.params);
    await previews.discard(preview);
    await site.audit.record(userOf(request), `Discarded the ${describe(preview)}`);
    return redirectWithNotice(
      reply,
      organiserProblemPath(preview.problem),
      'The rejudge is discarded. No result changed.',
    );
  });
};

export const addRejudgePages = (app: App, site: Site): void => {
  addImmediateRejudges(app, site);
  addPreviews(app, site);
};
