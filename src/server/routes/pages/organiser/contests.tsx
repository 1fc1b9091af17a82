import type { FastifyReply } from 'fastify';
import * as z from 'zod/mini';
import type { Contest } from '../../../db/contests.js';
import { REGISTRATIONS } from '../../../db/enums.js';
import { pageOfList } from '../../../db/paging.js';
import { keyOfName } from '../../../services/accounts/names.js';
import { type ContestEditor, NEW_CONTEST } from '../../../services/contests/editor.js';
import { type ContestForm, FORM_RANKINGS, formOf, idFromTitle, settingsOf } from '../../../services/contests/form.js';
import { phaseOf } from '../../../services/contests/rules.js';
import type { Site } from '../../../services/site.js';
import { OrganiserContestPage } from '../../../views/organiser/contest.js';
import { ContestFormPage } from '../../../views/organiser/contest-form.js';
import { OrganiserContestsPage } from '../../../views/organiser/contests.js';
import { contestPath, NEW_CONTEST_PATH, organiserContestPath } from '../../../views/paths.js';
import { userOf } from '../../access.js';
import { fieldsOf, textField } from '../../fields.js';
import { CONTEST_PREFIXES, contestParams } from '../../in-contest.js';
import { listQuery } from '../../list-fields.js';
import type { App } from '../../types.js';
import { refuseForm } from '../refuse-form.js';
import { pageContext, redirectWithNotice, sendPage } from '../send.js';

const PAGE_SIZE = 50;

const text = z._default(textField, '');
const body = fieldsOf({
  id: text,
  title: text,
  timing: z._default(z.enum(['timed', 'always']), 'timed'),
  start: text,
  end: text,
  freeze: text,
  zone: z._default(textField, 'UTC'),
  ranking: z._default(z.enum(FORM_RANKINGS), 'icpc'),
  registration: z._default(z.enum(REGISTRATIONS), 'everyone'),
  practice: z.optional(textField),
  problems: text,
});
const schema = { params: contestParams };

const addContestForms = (app: App, site: Site, editor: ContestEditor): void => {
  const isProblem = (id: string): boolean => site.catalog.has(id);
  const sendForm = (
    reply: FastifyReply,
    contest: Contest | undefined,
    form: ContestForm,
    error?: string,
  ): FastifyReply =>
    sendPage(
      reply,
      <ContestFormPage
        context={pageContext(site, reply)}
        contest={contest}
        form={form}
        problems={site.catalog.all()}
        error={error}
      />,
    );

  app.get(NEW_CONTEST_PATH, (_request, reply) => {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    return sendForm(reply, undefined, { ...formOf({ ...NEW_CONTEST, zone }), timing: 'timed' });
  });

  app.post(NEW_CONTEST_PATH, { schema: { body } }, async (request, reply) => {
    try {
      const id = request.body.id.trim() || idFromTitle(request.body.title, site.contests.all());
      const settings = settingsOf({ ...request.body, id }, isProblem);
      await editor.create(settings);
      await site.audit.record(userOf(request), `Made the contest ${settings.id}`);
      return redirectWithNotice(reply, organiserContestPath(settings), 'Saved.');
    } catch (error) {
      return sendForm(reply, undefined, request.body, refuseForm(reply, error));
    }
  });

  app.get('/organiser/contests/:contest/edit', { schema }, (request, reply) => {
    const contest = site.contests.get(userOf(request), request.params.contest);
    return sendForm(reply, contest, formOf(contest));
  });

  app.post('/organiser/contests/:contest/edit', { schema: { ...schema, body } }, async (request, reply) => {
    const contest = site.contests.get(userOf(request), request.params.contest);
    try {
      const changes = await editor.update(contest.id, ({ problems }) =>
        settingsOf(request.body, (id) => isProblem(id) || problems.includes(id)),
      );
      await site.audit.record(userOf(request), `Changed the contest ${contest.id}: ${changes}`);
      return redirectWithNotice(reply, organiserContestPath(contest), 'Saved.');
    } catch (error) {
      return sendForm(reply, contest, request.body, refuseForm(reply, error));
    }
  });
};

export const addOrganiserContestPages = (app: App, site: Site): void => {
  const { contestEditor: editor, participants } = site;

  app.get('/organiser/contests', { schema: { querystring: listQuery } }, async (request, reply) => {
    const { q: search, page } = request.query;
    const matches = site.contests
      .list(userOf(request))
      .filter(({ id, title }) => keyOfName(`${id} ${title}`).includes(keyOfName(search)));
    return sendPage(
      reply,
      <OrganiserContestsPage
        context={pageContext(site, reply)}
        page={pageOfList(matches, { number: page, size: PAGE_SIZE })}
        search={search}
        unanswered={await site.clarifications.countUnanswered()}
      />,
    );
  });

  app.get('/organiser/contests/:contest', { schema }, async (request, reply) => {
    const contest = site.contests.get(userOf(request), request.params.contest);
    const started = site.contests.all().filter((other) => other !== contest && phaseOf(other) !== 'before');
    const problems = contest.problems.map((id) => ({
      id,
      summary: site.catalog.find(id),
      shownIn: started.filter((other) => other.problems.includes(id)),
    }));
    const counts = {
      participants: (await participants.list(contest)).length,
      submissions: await site.submissions.count({ contest: contest.id }),
      unanswered: (await site.clarifications.unanswered(contest, 1)).total,
    };
    const context = pageContext(site, reply, contest);
    return sendPage(
      reply,
      <OrganiserContestPage context={context} contest={contest} problems={problems} counts={counts} />,
    );
  });

  app.post('/organiser/contests/:contest/delete', { schema }, async (request, reply) => {
    const { id, title } = site.contests.get(userOf(request), request.params.contest);
    await editor.delete(id);
    await site.audit.record(userOf(request), `Deleted the contest ${id}`);
    return redirectWithNotice(reply, '/organiser/contests', `Deleted ${title}.`);
  });

  for (const prefix of CONTEST_PREFIXES) {
    app.post(`/organiser${prefix}/reveal`, { schema }, async (request, reply) => {
      const contest = site.contests.get(userOf(request), request.params.contest);
      await site.contests.reveal(contest);
      await site.audit.record(userOf(request), `Revealed the results of ${contest.id}`);
      return reply.redirect(`${prefix === '' ? '' : contestPath(contest)}/scoreboard`, 303);
    });
  }

  addContestForms(app, site, editor);
};
