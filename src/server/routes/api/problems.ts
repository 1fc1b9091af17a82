import * as z from 'zod/mini';
import { limitsSchema } from '../../../model/result.js';
import { KIB } from '../../../support/units.js';
import type { Site } from '../../services/site.js';
import { userOf } from '../access.js';
import { idParams } from '../fields.js';
import { sendInputs } from '../inputs.js';
import type { App } from '../types.js';
import { BAD_TOKEN, described } from './schemas.js';

const problemSummary = z.object({
  id: described(z.string(), 'The id to submit to'),
  title: described(z.string(), "The problem's name"),
  limits: limitsSchema,
});

const problemsResponse = described(z.object({ problems: z.array(problemSummary) }), 'Empty before a contest starts');

export const addProblemApi = (app: App, site: Site): void => {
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
};
