import { randomUUID } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { renderToString } from 'preact-render-to-string';
import * as z from 'zod/mini';
import { isOutputs } from '../../../model/submission.js';
import type { User } from '../../db/users.js';
import { labelAt } from '../../services/contests/rules.js';
import type { OpenedProblem } from '../../services/problems/access.js';
import { whyNotRun } from '../../services/runs.js';
import type { Site } from '../../services/site.js';
import type { History } from '../../views/history.js';
import { ProblemPage } from '../../views/problem.js';
import { type RunProps, RunReportView, summariseRun } from '../../views/run-report.js';
import type { FormValues } from '../../views/submit-form.js';
import { userOf } from '../access.js';
import { idParams, parseId, textField } from '../fields.js';
import { CONTEST_PREFIXES, idInContestParams } from '../in-contest.js';
import { sendInputs } from '../inputs.js';
import type { Submit } from '../submit.js';
import type { App } from '../types.js';
import { isFromScript } from './from-script.js';
import { refuseForm } from './refuse-form.js';
import { pageContext, sendPage } from './send.js';
import { statementFor } from './statement.js';
import { showSubmission } from './submissions.js';
import { submitForm, uploadOf } from './submit-form.js';

const HISTORY_ROWS = 10;

/** `from` is a submission to put into the editor. The statement has parameters of its own. */
const pageQuery = z.looseObject({ from: z.optional(textField) });

const historyOf = async (site: Site, user: User, { problem, contest }: OpenedProblem): Promise<History> => {
  const rows = await site.submissions.listOwn(user, { problem: problem.id, contest: contest?.id }, HISTORY_ROWS + 1);
  return {
    rows: rows.slice(0, HISTORY_ROWS),
    hasOlder: rows.length > HISTORY_ROWS,
    newest: rows[0] && (await showSubmission(site, user, rows[0].id)),
  };
};

const sendProblem = async (
  site: Site,
  reply: FastifyReply,
  opened: OpenedProblem,
  values: FormValues,
  run?: RunProps,
): Promise<FastifyReply> => {
  const user = userOf(reply.request);
  const { contest } = opened;
  const problem = await site.catalog.open(opened.problem.id);
  const recent = await site.submissions.listOwn(user, {}, HISTORY_ROWS);
  return sendPage(
    reply,
    <ProblemPage
      context={pageContext(site, reply, contest)}
      problem={problem}
      label={contest && labelAt(contest.problems.indexOf(problem.id))}
      statement={await statementFor(site, reply, problem)}
      languages={site.languagesFor(problem)}
      lastLanguage={recent.find((row) => !isOutputs(row))?.language}
      requestId={randomUUID()}
      refusals={{
        submit: site.problems.whyNotSubmit(user, opened),
        samples: whyNotRun(problem, 'samples'),
        input: whyNotRun(problem, 'input'),
      }}
      values={values}
      history={await historyOf(site, user, opened)}
      run={run}
    />,
  );
};

export const addProblemPages = (app: App, site: Site, submit: Submit): void => {
  const config = { access: 'user' } as const;
  const open = (request: FastifyRequest): OpenedProblem => {
    const { id, contest } = idInContestParams.parse(request.params);
    return site.problems.open(userOf(request), id, contest);
  };

  app.get('/problems/:id/inputs', { config, schema: { params: idParams } }, (request, reply) =>
    sendInputs(site, reply, site.problems.get(userOf(request), request.params.id)),
  );

  const pageOptions = { config, schema: { params: idInContestParams, querystring: pageQuery } };
  const bodyLimitFor = (request: FastifyRequest): number =>
    open(request).problem.task === 'output-only' ? site.limits.uploadBytes : site.limits.requestBytes;
  const formOptions = {
    config: { ...config, bodyLimitFor },
    bodyLimit: site.limits.uploadBytes,
    schema: { params: idInContestParams, body: submitForm },
  };
  for (const prefix of CONTEST_PREFIXES) {
    app.get(`${prefix}/problems/:id`, pageOptions, async (request, reply) => {
      const opened = open(request);
      const { from } = request.query;
      const earlier = from === undefined ? undefined : await site.submissions.get(userOf(request), parseId(from));
      return sendProblem(site, reply, opened, { language: earlier?.language, source: earlier?.source });
    });

    app.post(`${prefix}/problems/:id`, formOptions, async (request, reply) => {
      const opened = open(request);
      const { language, source, input, run: on } = request.body;
      const values = { language, source, input };
      try {
        const content = await uploadOf(request.body, opened.problem, site.languages);
        const upload = { ...content, contest: request.params.contest };
        if (on === undefined) {
          const id = await submit.toJudge(request, upload);
          return isFromScript(request) ? { id } : reply.redirect(`/submissions/${id}`, 303);
        }
        const run = { on, report: await submit.toRun(reply, upload, on === 'input' ? (input ?? '') : undefined) };
        return isFromScript(request)
          ? { summary: summariseRun(run), html: renderToString(<RunReportView {...run} />) }
          : sendProblem(site, reply, opened, values, run);
      } catch (error) {
        if (isFromScript(request)) {
          throw error;
        }
        return sendProblem(site, reply, opened, { ...values, error: refuseForm(reply, error) });
      }
    });
  }
};
