import { isPerContestant, REPORT_FORMATS, renderReport } from '../../../report/formats.js';
import { itemAt } from '../../../support/required.js';
import type { Site } from '../../services/site.js';
import { OrganiserPage } from '../../views/organiser.js';
import { userOf } from '../access.js';
import { idParams, parseSubmissionId } from '../fields.js';
import { HttpError } from '../http-error.js';
import type { App } from '../types.js';
import { zipOf } from '../zip.js';
import { asDownload, pageContext, sendPage } from './send.js';

export const addOrganiserPages = (app: App, site: Site): void => {
  const config = { access: 'organiser' } as const;
  const schema = { params: idParams };

  app.get('/organiser', { config }, async (request, reply) => {
    const accountCount = await site.accounts.count();
    const frozenSince = await site.scoreboard.frozenSince();
    const [healthProblems, failed] = await Promise.all([site.health.problems(), site.submissions.failed()]);
    return sendPage(
      reply,
      <OrganiserPage
        context={pageContext(site, reply)}
        problems={site.problems.list(userOf(request))}
        accountCount={accountCount}
        waitingCount={site.submissions.waitingCount}
        healthProblems={healthProblems}
        changedFiles={site.changedFiles()}
        failed={failed}
        isFrozen={frozenSince !== undefined}
      />,
    );
  });

  app.post('/organiser/submissions/:id/rejudge', { config, schema }, async (request, reply) => {
    const submission = await site.submissions.get(userOf(request), parseSubmissionId(request.params.id));
    await site.submissions.rejudge(submission);
    return reply.redirect(`/submissions/${submission.id}`, 303);
  });

  app.post('/organiser/problems/:id/rejudge', { config, schema }, async (request, reply) => {
    const { id } = site.problems.get(userOf(request), request.params.id);
    await site.submissions.rejudgeProblem(id);
    return reply.redirect(`/submissions?problem=${encodeURIComponent(id)}`, 303);
  });

  app.post('/organiser/rejudge-failed', { config }, async (_request, reply) => {
    await site.submissions.rejudgeFailed();
    return reply.redirect('/submissions', 303);
  });

  app.post('/organiser/reveal', { config }, async (_request, reply) => {
    await site.scoreboard.reveal();
    return reply.redirect('/scoreboard', 303);
  });

  app.get('/organiser/reports/:id', { config, schema }, async ({ params }, reply) => {
    if (params.id === 'json') {
      const json = JSON.stringify(await site.gradeResults());
      return asDownload(reply, 'results.json').send(Buffer.from(json));
    }
    const format = REPORT_FORMATS.find((known) => known === params.id);
    if (format === undefined) {
      throw new HttpError(404, 'There is no such report.');
    }
    const files = await renderReport(await site.gradeResults(), format);
    if (isPerContestant(format)) {
      return asDownload(reply, `${format}.zip`).send(zipOf(files));
    }
    const { name, content } = itemAt(files, 0);
    return asDownload(reply, name).send(Buffer.from(content));
  });
};
