import type { FastifyInstance } from 'fastify';
import { publicView } from '../../../report/public.js';
import { KIB } from '../../../support/units.js';
import { isOrganiser, type Site } from '../../services/site.js';
import { ID_PARAMS, idOf } from '../pages/send.js';
import { CREATED, errors, HEALTH, NEW_SUBMISSION, PROBLEMS, SUBMISSION } from './schemas.js';

const NO_TOKEN = { 401: 'The token is missing or wrong' };

const SUBMIT_ERRORS = errors({
  ...NO_TOKEN,
  400: 'The problem or the language is unknown, or the source is empty',
  403: 'The contest is not running',
  413: 'The request or the source is too large',
  429: 'Too many submissions; see Retry-After',
  503: 'The queue is full; see Retry-After',
});

export const addApi = (app: FastifyInstance, site: Site): void => {
  const [anyone, user] = [{ access: 'anyone' }, { access: 'user' }] as const;

  app.get(
    '/api/health',
    { config: anyone, schema: { summary: 'Whether the server is up', security: [], response: { 200: HEALTH } } },
    () => ({ status: 'ok' }),
  );

  app.get('/api/openapi.json', { config: anyone, schema: { summary: 'This description', security: [] } }, () =>
    app.swagger(),
  );

  app.get(
    '/api/problems',
    { config: user, schema: { summary: 'The problems', response: { 200: PROBLEMS, ...errors(NO_TOKEN) } } },
    (request) => ({
      problems: site.problemsFor(request.user).map(({ id, title, limits }) => ({
        id,
        title,
        limits: { timeMs: limits.timeMs, memoryKiB: limits.memoryBytes / KIB },
      })),
    }),
  );

  app.post<{ Body: { problem: string; filename: string; source: string; language?: string } }>(
    '/api/submissions',
    {
      config: user,
      schema: { summary: 'Submit a solution', body: NEW_SUBMISSION, response: { 201: CREATED, ...SUBMIT_ERRORS } },
    },
    ({ body, user: author }, reply) => {
      const id = site.submit(author, { ...body, source: Buffer.from(body.source) });
      return reply.code(201).header('location', `/api/submissions/${id}`).send({ id });
    },
  );

  app.get<{ Params: { id: string } }>(
    '/api/submissions/:id',
    {
      config: user,
      schema: {
        summary: 'The state and result of a submission',
        params: ID_PARAMS,
        response: { 200: SUBMISSION, ...errors({ ...NO_TOKEN, 404: 'You have no such submission' }) },
      },
    },
    (request) => {
      const { id, status } = site.submissionFor(request.user, idOf(request.params.id));
      const result = status === 'done' ? site.parts.submissions.resultOf(id) : null;
      return {
        id,
        status,
        result:
          result === null || isOrganiser(request.user)
            ? result
            : { ...publicView(result), isolation: result.isolation },
      };
    },
  );
};
