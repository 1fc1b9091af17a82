import type { FastifyRequest } from 'fastify';
import type * as z from 'zod/mini';
import { publicView } from '../../../report/public.js';
import { hashOf } from '../../../support/hash.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import type { Site } from '../../services/site.js';
import type { Upload } from '../../services/submissions.js';
import { userOf } from '../access.js';
import { parseId } from '../fields.js';
import type { Submit } from '../submit.js';
import type { App } from '../types.js';
import { BAD_TOKEN, errorResponse } from './schemas.js';
import {
  runRequest,
  runResponse,
  submissionParams,
  submissionResponse,
  submitHeaders,
  submitRequest,
  submitResponse,
} from './submission-schemas.js';

const uploadOf = ({ source, encoding, ...fields }: z.infer<typeof submitRequest>): Upload => ({
  ...fields,
  source: encoding === 'base64' ? Buffer.from(source, 'base64') : source,
});

export const addSubmissionApi = (app: App, site: Site, submit: Submit): void => {
  // The problem is named in the body, so any output-only problem that the user can see raises the limit.
  const bodyLimitFor = (request: FastifyRequest): number =>
    site.problems.list(userOf(request)).some(({ task }) => task === 'output-only')
      ? site.limits.uploadBytes
      : site.limits.requestBytes;
  app.post(
    '/api/submissions',
    {
      config: { access: 'user', bodyLimitFor },
      bodyLimit: site.limits.uploadBytes,
      schema: {
        summary: 'Submit a solution',
        headers: submitHeaders,
        body: submitRequest,
        response: {
          201: submitResponse,
          400: errorResponse('The problem or the language is unknown, or the source is empty'),
          401: BAD_TOKEN,
          403: errorResponse('The contest is not running'),
          413: errorResponse('The request or the source is too large, or your submissions take too much room'),
          429: errorResponse('Too many submissions; see Retry-After'),
          503: errorResponse('The queue is full; see Retry-After'),
        },
      },
    },
    async (request, reply) => {
      const key = request.headers['idempotency-key'];
      const requestKey = key === undefined ? undefined : hashOf(key, JSON.stringify(request.body));
      const id = await submit.toJudge(request, { ...uploadOf(request.body), requestKey });
      return reply.code(201).header('location', `/api/submissions/${id}`).send({ id });
    },
  );

  app.post(
    '/api/runs',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Run a program on the samples or on an input of your own, without submitting it',
        body: runRequest,
        response: {
          200: runResponse,
          400: errorResponse('The problem or the language is unknown, or the problem allows no such run'),
          401: BAD_TOKEN,
          403: errorResponse('You may not submit to this problem now'),
          413: errorResponse('The request, the source or the input is too large'),
          429: errorResponse('Too many runs, or your last one has not ended; see Retry-After'),
          503: errorResponse('The judge is too busy; see Retry-After'),
        },
      },
    },
    ({ body }, reply) => submit.toRun(reply, uploadOf(body), body.input),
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
      const { id, status, result } = await site.submissions.get(user, parseId(request.params.id));
      if (result === null || isOrganiser(user)) {
        return { id, status, result };
      }
      return { id, status, result: { ...publicView(result), isolation: result.isolation } };
    },
  );
};
