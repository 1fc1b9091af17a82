import type { Site } from '../../services/site.js';
import type { Submit } from '../submit.js';
import type { App } from '../types.js';
import { addAccountPages } from './account.js';
import { addClarificationPages } from './clarifications.js';
import { addContestPages } from './contests.js';
import { addProblemPages } from './problems.js';
import { addScoreboardPage } from './scoreboard.js';
import { addSignInPages } from './sign-in.js';
import { addStatementRoutes } from './statement.js';
import { addSubmissionPages } from './submissions.js';

export const addPages = (app: App, site: Site, submit: Submit): void => {
  addSignInPages(app, site);
  addAccountPages(app, site);
  addContestPages(app, site);
  addClarificationPages(app, site);
  addStatementRoutes(app, site);
  addProblemPages(app, site, submit);
  addSubmissionPages(app, site);
  addScoreboardPage(app, site);
};
