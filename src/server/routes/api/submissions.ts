import { publicView } from '../../../report/public.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import type { Site } from '../../services/site.js';
import { userOf } from '../access.js';
import { parseSubmissionId } from '../fields.js';
import type { Submit } from '../submit.js';
import type { App } from '../types.js';
import { BAD_TOKEN, errorResponse } from './schemas.js';
import { submissionParams, submissionResponse, submitRequest, submitResponse } from './submission-schemas.js';

export const addSubmissionApi = (app: App, site: Site, submit: Submit): void => {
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
