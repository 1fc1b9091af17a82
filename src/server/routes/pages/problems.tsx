import { buffer } from 'node:stream/consumers';
import type { FastifyReply } from 'fastify';
import * as z from 'zod/mini';
import type { Language } from '../../../languages/language.js';
import type { OpenedProblem } from '../../services/problems/access.js';
import type { Site } from '../../services/site.js';
import type { Upload } from '../../services/submissions.js';
import { ProblemPage, type RejectedForm } from '../../views/problem.js';
import { userOf } from '../access.js';
import { fieldsOf, idParams, textField } from '../fields.js';
import { uploadedFile } from '../form-parsers.js';
import { asHttpError, HttpError } from '../http-error.js';
import { CONTEST_PREFIXES, idInContestParams } from '../in-contest.js';
import { sendInputs } from '../inputs.js';
import type { Submit } from '../submit.js';
import type { App } from '../types.js';
import { zipOf } from '../zip.js';
import { pageContext, sendPage } from './send.js';
import { statementFor } from './statement.js';

const submitForm = fieldsOf({
  language: z.optional(textField),
  source: z.optional(textField),
  // A browser sends this field with an empty name when no file is chosen.
  file: z.catch(z.optional(z.union([uploadedFile, z.array(uploadedFile)])), undefined),
});

type SubmitForm = z.infer<typeof submitForm>;

/** Several answer files are stored as one zip. */
const outputsUploadOf = async (problem: string, form: SubmitForm): Promise<Upload> => {
  const files = [form.file ?? []].flat();
  const [first] = files;
  if (first === undefined) {
    throw new HttpError(400, 'Choose the answer files, or a zip of them.');
  }
  if (files.length === 1) {
    return { problem, filename: first.filename, source: first.bytes };
  }
  if (files.some(({ filename }) => /\.zip$/i.test(filename))) {
    throw new HttpError(400, 'There is a zip among the files. Send either one zip, or the answer files themselves.');
  }
  const named = files.map(({ filename, bytes }) => ({
    name: filename.replace(/[/\\:]|^\.+$/g, '_').slice(-200),
    content: bytes,
  }));
  return { problem, filename: 'answers.zip', source: await buffer(zipOf(named)) };
};

const uploadOf = (problem: string, form: SubmitForm, languages: readonly Language[]): Upload => {
  const { file, source: pasted = '' } = form;
  if (Array.isArray(file)) {
    throw new HttpError(400, 'This problem takes one source file. Send only one.');
  }
  const language = form.language || undefined;
  const hasPasted = pasted.trim() !== '';
  if (file !== undefined) {
    if (hasPasted) {
      throw new HttpError(400, 'There is both a file and pasted text. Send only one.');
    }
    return { problem, language, filename: file.filename, source: file.bytes };
  }
  const chosen = languages.find(({ id }) => id === language);
  if (hasPasted && chosen === undefined) {
    throw new HttpError(400, 'Choose the language of the pasted program.');
  }
  return { problem, language, filename: `main${chosen?.extensions[0] ?? ''}`, source: pasted };
};

export const addProblemPages = (app: App, site: Site, submit: Submit): void => {
  const config = { access: 'user' } as const;
  const sendProblem = async (
    reply: FastifyReply,
    opened: OpenedProblem,
    rejected?: RejectedForm,
  ): Promise<FastifyReply> => {
    const problem = await site.catalog.open(opened.problem.id);
    return sendPage(
      reply,
      <ProblemPage
        context={pageContext(site, reply, opened.contest)}
        problem={problem}
        statement={await statementFor(reply, problem)}
        canSubmit={site.problems.whyNotSubmit(userOf(reply.request), opened) === undefined}
        rejected={rejected}
      />,
    );
  };

  app.get('/problems/:id/inputs', { config, schema: { params: idParams } }, (request, reply) =>
    sendInputs(site, reply, site.problems.get(userOf(request), request.params.id)),
  );

  const schema = { params: idInContestParams };
  const submitOptions = { config, bodyLimit: site.limits.uploadBytes, schema: { ...schema, body: submitForm } };
  for (const prefix of CONTEST_PREFIXES) {
    app.get(`${prefix}/problems/:id`, { config, schema }, (request, reply) =>
      sendProblem(reply, site.problems.open(userOf(request), request.params.id, request.params.contest)),
    );

    app.post(`${prefix}/problems/:id`, submitOptions, async (request, reply) => {
      const { id: problemId, contest } = request.params;
      const opened = site.problems.open(userOf(request), problemId, contest);
      const { problem } = opened;
      try {
        const upload =
          problem.task === 'output-only'
            ? await outputsUploadOf(problem.id, request.body)
            : uploadOf(problem.id, request.body, site.languages);
        const id = await submit(request, { ...upload, contest });
        return reply.redirect(`/submissions/${id}`, 303);
      } catch (error) {
        const response = asHttpError(error);
        if (response === undefined) {
          throw error;
        }
        const { language, source } = request.body;
        reply.code(response.statusCode).headers(response.headers);
        return sendProblem(reply, opened, { language, source, error: response.message });
      }
    });
  }
};
