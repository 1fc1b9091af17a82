import { publicView } from '../../../report/public.js';
import { KIB } from '../../../support/units.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import type { Site } from '../../services/site.js';
import { userOf } from '../access.js';
import { idParams, parseSubmissionId } from '../fields.js';
import { sendInputs } from '../inputs.js';
import type { Submit } from '../submit.js';
import type { App } from '../types.js';
import {
  errorResponse,
  healthResponse,
  problemsResponse,
  submissionParams,
  submissionResponse,
  submitRequest,
  submitResponse,
  unhealthyResponse,
} from './schemas.js';

const BAD_TOKEN = errorResponse('The token is missing or wrong');

export const addApi = (app: App, site: Site, submit: Submit): void => {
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

  app.get(
    '/api/openapi.json',
    { config: { access: 'anyone' }, schema: { summary: 'This description', security: [] } },
    () => app.swagger(),
  );

  app.get(
    '/api/problems',
    {
      config: { access: 'user' },
      schema: { summary: 'The problems', response: { 200: problemsResponse, 401: BAD_TOKEN } },
    },
    (request) => ({
      problems: site.problems.list(userOf(request)).map(({ id, title, limits }) => ({
        id,
        title,
        limits: { timeMs: limits.timeMs, memoryKiB: limits.memoryBytes / KIB },
      })),
    }),
  );

  app.get(
    '/api/problems/:id/inputs',
    {
      config: { access: 'user' },
      schema: { summary: 'The inputs of an output-only problem, as a zip', params: idParams },
    },
    (request, reply) => sendInputs(site, reply, site.problems.get(userOf(request), request.params.id)),
  );

  app.post(
    '/api/submissions',
    {
      config: { access: 'user' },
      bodyLimit: site.limits.uploadBytes,
      schema: {
        summary: 'Submit a solution',
        body: submitRequest,
        response: {
          201: submitResponse,
          400: errorResponse('The problem or the language is unknown, or the source is empty'),
          401: BAD_TOKEN,
          403: errorResponse('The contest is not running'),
          413: errorResponse('The request or the source is too large'),
          429: errorResponse('Too many submissions; see Retry-After'),
          503: errorResponse('The queue is full; see Retry-After'),
        },
      },
    },
    async (request, reply) => {
      const { source, encoding } = request.body;
      const id = await submit(request, {
        ...request.body,
        source: encoding === 'base64' ? Buffer.from(source, 'base64') : source,
      });
      return reply.code(201).header('location', `/api/submissions/${id}`).send({ id });
    },
  );

  app.get(
    '/api/submissions/:id',
    {
      config: { access: 'user' },
      schema: {
        summary: 'The state and result of a submission',
        params: submissionParams,
        response: { 200: submissionResponse, 401: BAD_TOKEN, 404: errorResponse('You have no such submission') },
      },
      // A stored result is sent as it is. Zod would drop the fields that another version of Assize wrote, and answer 500
      // for a value that today's schema does not allow.
      serializerCompiler: () => (body) => JSON.stringify(body),
    },
    async (request) => {
      const user = userOf(request);
      const { id, status, result } = await site.submissions.get(user, parseSubmissionId(request.params.id));
      if (result === null || isOrganiser(user)) {
        return { id, status, result };
      }
      return { id, status, result: { ...publicView(result), isolation: result.isolation } };
    },
  );
};
