import rateLimit from '@fastify/rate-limit';
import fastify from 'fastify';
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Site } from '../services/site.js';
import { addAccessControl } from './access.js';
import { addHealthApi } from './api/health.js';
import { addOpenApi } from './api/openapi.js';
import { addProblemApi } from './api/problems.js';
import { addSubmissionApi } from './api/submissions.js';
import { addAssets } from './assets.js';
import { addClicsApi } from './clics/api.js';
import { addFormTokenCheck, addOriginCheck } from './csrf.js';
import { addErrorHandlers } from './error-handlers.js';
import { addEventStream } from './events.js';
import { formatSchemaError } from './fields.js';
import { addFormParsers } from './form-parsers.js';
import { addContestPages } from './pages/contests.js';
import { addOrganiserContestPages } from './pages/organiser/contests.js';
import { addDownloadPages } from './pages/organiser/downloads.js';
import { addOverviewPage } from './pages/organiser/overview.js';
import { addOrganiserProblemPages } from './pages/organiser/problems.js';
import { addQueuePage } from './pages/organiser/queue.js';
import { addProblemPages } from './pages/problems.js';
import { addScoreboardPage } from './pages/scoreboard.js';
import { addSignInPages } from './pages/sign-in.js';
import { addStatementRoutes } from './pages/statement.js';
import { addSubmissionPages } from './pages/submissions.js';
import { addReceiveTimeout, MAX_RECEIVE_MS } from './receive-timeout.js';
import { addSecurityHeaders } from './security-headers.js';
import { createSubmit } from './submit.js';
import type { App } from './types.js';

interface AppOptions {
  behindProxy: boolean;
  onError(message: string): void;
}

export const buildApp = async (site: Site, { behindProxy, onError }: AppOptions): Promise<App> => {
  const app = fastify({
    bodyLimit: site.limits.requestBytes,
    requestTimeout: MAX_RECEIVE_MS,
    schemaErrorFormatter: formatSchemaError,
    forceCloseConnections: true,
    trustProxy: behindProxy ? (_address: string, hop: number): boolean => hop === 0 : false,
  }).withTypeProvider<ZodTypeProvider>();
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  addErrorHandlers(app, site, onError);

  // Hooks run in this order. The headers come first, so that every error response has them too.
  await addSecurityHeaders(app);
  addReceiveTimeout(app);
  addOriginCheck(app);
  await addAccessControl(app, site.accounts);
  await addFormParsers(app, site.limits.uploadBytes);
  await addFormTokenCheck(app);
  await app.register(rateLimit, { global: false });

  const submit = createSubmit(app, site);
  await addOpenApi(app);
  await addAssets(app);
  addEventStream(app, site, site.live);
  addHealthApi(app, site);
  addProblemApi(app, site);
  addSubmissionApi(app, site, submit);
  await addClicsApi(app, site);
  addSignInPages(app, site);
  addContestPages(app, site);
  addStatementRoutes(app, site);
  addProblemPages(app, site, submit);
  addSubmissionPages(app, site);
  addScoreboardPage(app, site);
  addOverviewPage(app, site);
  addOrganiserContestPages(app, site);
  addOrganiserProblemPages(app, site);
  addQueuePage(app, site);
  addDownloadPages(app, site);
  return app;
};
