import type { FastifyInstance } from 'fastify';
import { ZipFile } from 'yazl';
import { isPerContestant, REPORT_FORMATS, type ReportFile, renderReport } from '../../../report/formats.js';
import { Refusal } from '../../refusal.js';
import { resultsOf } from '../../services/results.js';
import type { Site } from '../../services/site.js';
import { OrganiserView } from '../../views/organiser.js';
import { asDownload, idOf, sendPage } from './send.js';

type ById = { Params: { id: string } };

const zipOf = (files: readonly ReportFile[]): NodeJS.ReadableStream => {
  const zip = new ZipFile();
  for (const { name, content } of files) {
    zip.addBuffer(Buffer.from(content), name);
  }
  zip.end();
  return zip.outputStream;
};

export const addOrganiserPages = (app: FastifyInstance, site: Site): void => {
  const config = { access: 'organiser' } as const;

  app.get('/organiser', { config }, (_, reply) =>
    sendPage(site, reply, 'Organiser', (visit) => <OrganiserView visit={visit} />),
  );

  app.post<ById>('/organiser/submissions/:id/rejudge', { config }, ({ user, params }, reply) => {
    const submission = site.submissionFor(user, idOf(params.id));
    site.rejudge([submission]);
    return reply.redirect(`/submissions/${submission.id}`, 303);
  });

  app.post<ById>('/organiser/problems/:id/rejudge', { config }, ({ user, params }, reply) => {
    const { id } = site.problemFor(user, params.id);
    site.rejudge(site.parts.submissions.all().filter(({ problem }) => problem === id));
    return reply.redirect(`/submissions?problem=${encodeURIComponent(id)}`, 303);
  });

  app.post('/organiser/reveal', { config }, (_, reply) => {
    site.reveal();
    return reply.redirect('/scoreboard', 303);
  });

  app.get<ById>('/organiser/reports/:id', { config }, async ({ params }, reply) => {
    const format = REPORT_FORMATS.find((known) => known === params.id);
    if (format === undefined && params.id !== 'json') {
      throw new Refusal(404, 'There is no such report.');
    }
    const results = resultsOf(site.parts);
    const files =
      format === undefined
        ? [{ name: 'results.json', content: JSON.stringify(results) }]
        : await renderReport(results, format);
    const isZip = format !== undefined && isPerContestant(format);
    return asDownload(reply, isZip ? `${format}.zip` : files[0]!.name)
      .type('application/octet-stream')
      .send(isZip ? zipOf(files) : Buffer.from(files[0]!.content));
  });
};
