import type { FastifyReply } from 'fastify';
import * as z from 'zod/mini';
import type { Contest } from '../../db/contests.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import { describeAnswer } from '../../services/clarifications.js';
import type { Site } from '../../services/site.js';
import { ClarificationsPage, type Draft } from '../../views/clarifications.js';
import { clarificationsPath } from '../../views/paths.js';
import { userOf } from '../access.js';
import { fieldsOf, parseId, textField } from '../fields.js';
import { CONTEST_PREFIXES, contestParams, idInContestParams } from '../in-contest.js';
import { pageField } from '../list-fields.js';
import type { App } from '../types.js';
import { refuseForm } from './refuse-form.js';
import { pageContext, redirectWithNotice, sendPage } from './send.js';

const PAGE_SIZE = 50;

const optionalText = z.optional(textField);
const messageSchema = { params: contestParams, body: fieldsOf({ problem: optionalText, text: textField }) };
const answerSchema = {
  params: idInContestParams,
  body: fieldsOf({ text: z._default(textField, ''), stock: optionalText, public: optionalText }),
};

export const addClarificationPages = (app: App, site: Site): void => {
  const { contests, clarifications, audit } = site;
  const config = { access: 'user' } as const;

  const send = async (reply: FastifyReply, contest: Contest, draft: Draft, number = 1): Promise<FastifyReply> => {
    const user = userOf(reply.request);
    const answers = isOrganiser(user);
    const unreadIds = answers || number > 1 ? [] : await clarifications.markRead(user, contest, PAGE_SIZE);
    const page = await clarifications.list(
      user,
      contest,
      { number, size: PAGE_SIZE },
      answers ? { isAnswered: true } : {},
    );
    return sendPage(
      reply,
      <ClarificationsPage
        context={pageContext(site, reply, contest)}
        contest={contest}
        problems={site.problems.listIn(user, contest)}
        page={page}
        unanswered={answers ? await clarifications.unanswered(contest, PAGE_SIZE) : undefined}
        unreadIds={unreadIds}
        draft={draft}
      />,
    );
  };

  /** `work` resolves to the notice. */
  const handleForm = async (
    reply: FastifyReply,
    contest: Contest,
    draft: Draft,
    work: () => Promise<string>,
  ): Promise<FastifyReply> => {
    try {
      return redirectWithNotice(reply, clarificationsPath(contest), await work());
    } catch (error) {
      return send(reply, contest, { ...draft, error: refuseForm(reply, error) });
    }
  };

  for (const prefix of CONTEST_PREFIXES) {
    const querystring = z.object({ page: pageField, problem: optionalText });
    app.get(
      `${prefix}/clarifications`,
      { config, schema: { params: contestParams, querystring } },
      (request, reply) => {
        const { page, problem } = request.query;
        return send(reply, contests.enter(userOf(request), request.params.contest), { problem }, page);
      },
    );
  }

  app.post('/contests/:contest/clarifications', { config, schema: messageSchema }, (request, reply) => {
    const contest = contests.enter(userOf(request), request.params.contest);
    return handleForm(reply, contest, request.body, async () => {
      await clarifications.ask(userOf(request), contest, request.body);
      return 'Your question was sent. The answer will appear here.';
    });
  });

  app.post('/organiser/contests/:contest/clarifications', { schema: messageSchema }, (request, reply) => {
    const contest = contests.get(userOf(request), request.params.contest);
    return handleForm(reply, contest, request.body, async () => {
      await audit.record(userOf(request), describeAnswer(await clarifications.announce(contest, request.body)));
      return 'Announced.';
    });
  });

  app.post('/organiser/contests/:contest/clarifications/:id', { schema: answerSchema }, (request, reply) => {
    const contest = contests.get(userOf(request), request.params.contest);
    const id = parseId(request.params.id);
    const { stock, text } = request.body;
    const isPublic = request.body.public !== undefined;
    return handleForm(reply, contest, { id, text, isPublic }, async () => {
      const answered = await clarifications.answer(contest, id, stock ?? text, isPublic);
      await audit.record(userOf(request), describeAnswer(answered));
      return answered.isPublic ? 'Sent to everyone.' : 'Sent to the asker.';
    });
  });
};
