import { DOWNLOAD_KINDS, fileNameOf } from '../../../services/downloads/kinds.js';
import type { Site } from '../../../services/site.js';
import { ResultsPage } from '../../../views/organiser/results.js';
import { userOf } from '../../access.js';
import { HttpError } from '../../http-error.js';
import { CONTEST_PREFIXES, contestParams, idInContestParams } from '../../in-contest.js';
import type { App } from '../../types.js';
import { pageContext, sendPage } from '../send.js';
import { sendDownload } from './send-download.js';

export const addDownloadPages = (app: App, site: Site): void => {
  app.get('/organiser/contests/:contest/results', { schema: { params: contestParams } }, async (request, reply) => {
    const contest = site.contests.get(userOf(request), request.params.contest);
    const pending = await site.downloads.countPending(contest);
    return sendPage(reply, <ResultsPage context={pageContext(site, reply)} contest={contest} pending={pending} />);
  });

  for (const prefix of CONTEST_PREFIXES) {
    app.get(`/organiser${prefix}/reports/:id`, { schema: { params: idInContestParams } }, (request, reply) => {
      const contest = site.contests.get(userOf(request), request.params.contest);
      const kind = DOWNLOAD_KINDS.find((known) => known === request.params.id);
      if (kind === undefined) {
        throw new HttpError(404, 'There is no such report.');
      }
      const name = fileNameOf(kind);
      return sendDownload(site, reply, {
        name,
        what: `${name} of ${contest.id}`,
        write: (options) => site.downloads.write(contest, kind, options),
      });
    });
  }
};
