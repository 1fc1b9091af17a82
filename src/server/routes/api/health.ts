import * as z from 'zod/mini';
import { isOrganiser } from '../../services/accounts/roles.js';
import type { Site } from '../../services/site.js';
import type { App } from '../types.js';
import { described } from './schemas.js';

const healthResponse = described(z.object({ status: z.literal('ok') }), 'The server can judge');

const unhealthyResponse = described(
  z.object({ status: z.literal('failing'), error: described(z.string(), 'Only an organiser is told the causes') }),
  'The server is up, but cannot judge',
);

export const addHealthApi = (app: App, site: Site): void => {
  app.get(
    '/api/health',
    {
      config: { access: 'anyone' },
      schema: {
        summary: 'Whether the server can judge',
        security: [],
        response: { 200: healthResponse, 503: unhealthyResponse },
      },
    },
    async (request, reply) => {
      const problems = await site.health.problems();
      if (problems.length === 0) {
        return { status: 'ok' as const };
      }
      const maySeeCauses = request.user !== undefined && isOrganiser(request.user);
      const error = maySeeCauses ? problems.join('\n') : "The judge is failing. The organiser's page says why.";
      return reply.code(503).send({ status: 'failing', error });
    },
  );
};
