import type { Site } from '../../../services/site.js';
import { OrganiserPage } from '../../../views/organiser/overview.js';
import { userOf } from '../../access.js';
import type { App } from '../../types.js';
import { pageContext, sendPage } from '../send.js';

export const addOverviewPage = (app: App, site: Site): void => {
  app.get('/organiser', async (request, reply) => {
    const accountCount = await site.accounts.count();
    const [healthProblems, failed] = await Promise.all([site.health.recentProblems(), site.rejudges.failed()]);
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
