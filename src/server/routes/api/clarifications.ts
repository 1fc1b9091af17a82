import * as z from 'zod/mini';
import type { Clarification } from '../../db/clarifications.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import { describeAnswer } from '../../services/clarifications.js';
import type { Site } from '../../services/site.js';
import { userOf } from '../access.js';
import { fieldsOf, idParams, parseId, textField } from '../fields.js';
import type { App } from '../types.js';
import { flag, isoOrNull, NO_CONTEST, pageQuery, pageRequestOf, total } from './contest-schemas.js';
import { BAD_TOKEN, described, errorResponse, NOT_ORGANISER } from './schemas.js';

const textOrNull = (description: string) => described(z.nullable(z.string()), description);

const clarificationResponse = z.object({
  id: z.number(),
  problem: textOrNull('Null if it is about the whole contest'),
  asker: textOrNull("Given only to organisers and the asker's team"),
  question: textOrNull('Null for an announcement'),
  createdAt: described(z.string(), 'In ISO 8601'),
  answer: textOrNull('Null while the question waits'),
  answeredAt: textOrNull('In ISO 8601'),
  public: described(z.boolean(), 'Whether everyone sees it'),
});

const describe = ({ isPublic, ...clarification }: Clarification): z.infer<typeof clarificationResponse> => ({
  ...clarification,
  createdAt: new Date(clarification.createdAt).toISOString(),
  answeredAt: isoOrNull(clarification.answeredAt),
  public: isPublic,
});

export const addClarificationApi = (app: App, { contests, clarifications, audit }: Site): void => {
  const path = '/api/contests/:id/clarifications';
  const config = { access: 'user' } as const;
  const refusals = { 401: BAD_TOKEN, 403: errorResponse('You do not take part'), 404: NO_CONTEST };

  app.get(
    path,
    {
      config,
      schema: {
        summary: 'The announcements, questions and answers that you may see',
        params: idParams,
        querystring: pageQuery,
        response: {
          200: described(z.object({ clarifications: z.array(clarificationResponse), total }), 'The latest first'),
          ...refusals,
        },
      },
    },
    async (request) => {
      const user = userOf(request);
      const page = await clarifications.list(
        user,
        contests.enter(user, request.params.id),
        pageRequestOf(request.query),
      );
      return { clarifications: page.rows.map(describe), total: page.total };
    },
  );

  app.post(
    path,
    {
      config,
      schema: {
        summary: 'Ask a question or, as an organiser, make an announcement',
        params: idParams,
        body: fieldsOf({ text: textField, problem: z.optional(z.nullable(textField)) }),
        response: {
          201: described(clarificationResponse, 'What was stored'),
          400: errorResponse('The text is empty or too long, or the problem is unknown'),
          429: errorResponse('Too many questions; see Retry-After'),
          ...refusals,
        },
      },
    },
    async (request, reply) => {
      const user = userOf(request);
      const contest = contests.enter(user, request.params.id);
      if (!isOrganiser(user)) {
        return reply.code(201).send(describe(await clarifications.ask(user, contest, request.body)));
      }
      const announcement = await clarifications.announce(contest, request.body);
      await audit.record(user, describeAnswer(announcement));
      return reply.code(201).send(describe(announcement));
    },
  );

  app.post(
    `${path}/:clarification/answer`,
    {
      schema: {
        summary: 'Answer a question, or replace an answer or an announcement',
        params: z.extend(idParams, { clarification: z.string() }),
        body: fieldsOf({ text: textField, public: z.optional(described(flag, 'Whether everyone sees it')) }),
        response: {
          200: described(clarificationResponse, 'The question with its answer'),
          400: errorResponse('The text is empty or too long'),
          401: BAD_TOKEN,
          403: NOT_ORGANISER,
          404: errorResponse('There is no such contest or question'),
        },
      },
    },
    async (request) => {
      const { params, body } = request;
      const contest = contests.get(userOf(request), params.id);
      const id = parseId(params.clarification);
      const answered = await clarifications.answer(contest, id, body.text, body.public ?? false);
      await audit.record(userOf(request), describeAnswer(answered));
      return describe(answered);
    },
  );
};
