import { isPerContestant, REPORT_FORMATS, renderReport } from '../../../../report/formats.js';
import { itemAt } from '../../../../support/required.js';
import type { Site } from '../../../services/site.js';
import { userOf } from '../../access.js';
import { HttpError } from '../../http-error.js';
import { CONTEST_PREFIXES, idInContestParams } from '../../in-contest.js';
import type { App } from '../../types.js';
import { zipOf } from '../../zip.js';
import { asDownload } from '../send.js';

export const addDownloadPages = (app: App, site: Site): void => {
  for (const prefix of CONTEST_PREFIXES) {
    app.get(`/organiser${prefix}/reports/:id`, { schema: { params: idInContestParams } }, async (request, reply) => {
      const { params } = request;
      const contest = site.contests.get(userOf(request), params.contest);
      if (params.id === 'json') {
        const json = JSON.stringify(await site.downloads.gradeResults(contest));
        return asDownload(reply, 'results.json').send(Buffer.from(json));
      }
      const format = REPORT_FORMATS.find((known) => known === params.id);
      if (format === undefined) {
        throw new HttpError(404, 'There is no such report.');
      }
      const files = await renderReport(await site.downloads.gradeResults(contest), format);
      if (isPerContestant(format)) {
        return asDownload(reply, `${format}.zip`).send(zipOf(files));
      }
      const { name, content } = itemAt(files, 0);
      return asDownload(reply, name).send(Buffer.from(content));
    });
  }
};
