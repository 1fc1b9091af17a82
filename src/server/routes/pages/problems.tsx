import { extname } from 'node:path';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { languageById } from '../../../languages/detect.js';
import type { Problem } from '../../../model/problem.js';
import { readBounded } from '../../../support/files.js';
import { MIB } from '../../../support/units.js';
import { Refusal } from '../../refusal.js';
import { type Entry, isOrganiser, type Site } from '../../services/site.js';
import { type Draft, ProblemsView, ProblemView } from '../../views/problems.js';
import { ScoreboardView } from '../../views/scoreboard.js';
import { SubmissionView } from '../../views/submission.js';
import { PAGE_SIZE, SubmissionsView } from '../../views/submissions.js';
import { asDownload, idOf, sendPage } from './send.js';

interface Form {
  language?: string;
  source?: string;
  file?: unknown;
}

type ById = { Params: { id: string } };

const text = { type: 'string' };
const FORM = { type: 'object', properties: { language: text, source: text } };
const LIST_QUERY = { type: 'object', properties: { before: text, problem: text } };

const uploadOf = ({ file }: Form): { filename: string; bytes: Buffer } | undefined => {
  const upload = file as { filename?: string; bytes?: unknown } | undefined;
  return upload?.filename && Buffer.isBuffer(upload.bytes)
    ? { filename: upload.filename, bytes: upload.bytes }
    : undefined;
};

const entryOf = (site: Site, problem: string, form: Form): Entry => {
  const [upload, language, pasted] = [uploadOf(form), form.language || undefined, form.source ?? ''];
  if (upload !== undefined && pasted.trim() !== '') {
    throw new Refusal(400, 'There is both a file and pasted text. Send only one.');
  }
  if (upload !== undefined) {
    return { problem, language, filename: upload.filename, source: upload.bytes };
  }
  if (pasted.trim() !== '' && !site.parts.languages.some(({ id }) => id === language)) {
    throw new Refusal(400, 'Choose the language of the pasted program.');
  }
  const extension = pasted.trim() === '' ? '' : languageById(site.parts.languages, language!).extensions[0];
  return { problem, language, filename: `main${extension}`, source: Buffer.from(pasted) };
};

export const addContestantPages = (app: FastifyInstance, site: Site): void => {
  const { submissions } = site.parts;
  const config = { access: 'user' } as const;
  const sendProblem = (reply: FastifyReply, problem: Problem, draft?: Draft): FastifyReply =>
    sendPage(site, reply, problem.title, (visit) => <ProblemView visit={visit} problem={problem} draft={draft} />);

  app.get('/', { config }, (_, reply) => sendPage(site, reply, 'Problems', (visit) => <ProblemsView visit={visit} />));

  app.get<ById>('/problems/:id', { config }, ({ user, params }, reply) =>
    sendProblem(reply, site.problemFor(user, params.id)),
  );

  app.get<ById>('/problems/:id/statement', { config }, ({ user, params }, reply) => {
    const { id, statementPath = '' } = site.problemFor(user, params.id);
    if (extname(statementPath).toLowerCase() !== '.pdf') {
      throw new Refusal(404, 'This problem has no PDF.');
    }
    return asDownload(reply, `${id}.pdf`)
      .type('application/pdf')
      .send(readBounded(statementPath, 64 * MIB, 'problem'));
  });

  app.post<ById & { Body: Form }>(
    '/problems/:id',
    { config, schema: { body: FORM } },
    ({ user, params, body }, reply) => {
      const problem = site.problemFor(user, params.id);
      try {
        return reply.redirect(`/submissions/${site.submit(user, entryOf(site, problem.id, body))}`, 303);
      } catch (error) {
        if (!(error instanceof Refusal)) {
          throw error;
        }
        // What was typed comes back with the reason.
        return sendProblem(reply.code(error.statusCode), problem, {
          language: body.language,
          source: body.source,
          message: error.message,
        });
      }
    },
  );

  app.get<{ Querystring: { before?: string; problem?: string } }>(
    '/submissions',
    { config, schema: { querystring: LIST_QUERY } },
    ({ user, query }, reply) => {
      const filter = {
        userId: isOrganiser(user) ? undefined : user.id,
        problem: query.problem,
        before: query.before === undefined ? undefined : idOf(query.before),
      };
      const rows = submissions.list(filter, PAGE_SIZE + 1);
      return sendPage(site, reply, 'Submissions', (visit) => (
        <SubmissionsView visit={visit} rows={rows} problem={query.problem} />
      ));
    },
  );

  app.get<ById>('/submissions/:id', { config }, ({ user, params }, reply) => {
    const submission = site.submissionFor(user, idOf(params.id));
    return sendPage(site, reply, `Submission ${submission.id}`, (visit) => (
      <SubmissionView visit={visit} submission={submission} />
    ));
  });

  app.get('/scoreboard', { config }, ({ user }, reply) =>
    sendPage(site, reply, 'Scoreboard', (visit) => <ScoreboardView visit={visit} board={site.scoreboardFor(user)} />),
  );
};
