import type { Site } from '../../services/site.js';
import { addClicsApi } from '../clics/api.js';
import type { Submit } from '../submit.js';
import type { App } from '../types.js';
import { addClarificationApi } from './clarifications.js';
import { addContestApi } from './contests.js';
import { addHealthApi } from './health.js';
import { addParticipantApi } from './participants.js';
import { addProblemApi } from './problems.js';
import { addScoreboardApi } from './scoreboard.js';
import { addSubmissionApi } from './submissions.js';

export const addApis = async (app: App, site: Site, submit: Submit): Promise<void> => {
  addHealthApi(app, site);
  addProblemApi(app, site);
  addSubmissionApi(app, site, submit);
  addContestApi(app, site);
  addParticipantApi(app, site);
  addClarificationApi(app, site);
  addScoreboardApi(app, site);
  await addClicsApi(app, site);
};
