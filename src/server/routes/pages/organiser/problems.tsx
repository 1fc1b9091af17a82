import type { Site } from '../../../services/site.js';
import { userOf } from '../../access.js';
import { idParams, parseSubmissionId } from '../../fields.js';
import type { App } from '../../types.js';

export const addOrganiserProblemPages = (app: App, site: Site): void => {
  const schema = { params: idParams };

  app.post('/organiser/submissions/:id/rejudge', { schema }, async (request, reply) => {
    const submission = await site.submissions.get(userOf(request), parseSubmissionId(request.params.id));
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
