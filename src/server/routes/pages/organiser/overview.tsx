import type { Site } from '../../../services/site.js';
import { OrganiserPage } from '../../../views/organiser/overview.js';
import { userOf } from '../../access.js';
import type { App } from '../../types.js';
import { pageContext, sendPage } from '../send.js';

const MAX_LINKED_FAILURES = 20;

export const addOverviewPage = (app: App, site: Site): void => {
  app.get('/organiser', async (request, reply) => {
    const accountCount = await site.accounts.count();
    const healthProblems = await site.health.recentProblems();
    const failed = await site.rejudges.summariseFailed(MAX_LINKED_FAILURES);
    return sendPage(
      reply,
      <OrganiserPage
        context={pageContext(site, reply)}
        contests={site.contests.list(userOf(request))}
        unanswered={await site.clarifications.countUnanswered()}
        problemCount={site.catalog.all().length}
        accountCount={accountCount}
        waitingCount={site.submissions.waitingCount}
        healthProblems={healthProblems}
        changedFiles={site.catalog.changedFiles()}
        failed={failed}
      />,
    );
  });
};
