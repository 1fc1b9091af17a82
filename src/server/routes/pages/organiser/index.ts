import type { Site } from '../../../services/site.js';
import type { App } from '../../types.js';
import { addOrganiserAccountPages } from './accounts.js';
import { addBackupPages } from './backup.js';
import { addOrganiserContestPages } from './contests.js';
import { addDownloadPages } from './downloads.js';
import { addLogPage } from './log.js';
import { addOverviewPage } from './overview.js';
import { addParticipantPages } from './participants.js';
import { addOrganiserProblemPages } from './problems.js';
import { addQueuePage } from './queue.js';
import { addRejudgePages } from './rejudges.js';
import { addSimilarPages } from './similar.js';

export const addOrganiserPages = (app: App, site: Site): void => {
  addOverviewPage(app, site);
  addOrganiserContestPages(app, site);
  addParticipantPages(app, site);
  addDownloadPages(app, site);
  addSimilarPages(app, site);
  addOrganiserProblemPages(app, site);
  addRejudgePages(app, site);
  addOrganiserAccountPages(app, site);
  addQueuePage(app, site);
  addLogPage(app, site);
  addBackupPages(app, site);
};
