import { open } from 'node:fs/promises';
import type { MultipartFile } from '@fastify/multipart';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { fileError } from '../../../../support/errors.js';
import { KIB } from '../../../../support/units.js';
import type { UploadOrigin } from '../../../db/problems.js';
import {
  idOfFileName,
  MAX_PACKAGE_BYTES,
  type ProblemState,
  packageTooLarge,
  zipOfVersion,
} from '../../../services/problems/versions.js';
import type { Site } from '../../../services/site.js';
import { ProblemPage } from '../../../views/organiser/problem.js';
import { PROBLEMS_PATH, ProblemsPage, type RefusedUpload } from '../../../views/organiser/problems.js';
import { organiserProblemPath } from '../../../views/paths.js';
import { userOf } from '../../access.js';
import { fieldsOf, idParams, textField } from '../../fields.js';
import { HttpError } from '../../http-error.js';
import { pageField, searchField } from '../../list-fields.js';
import { addVersion, receivePackage, SETTING_FIELDS, statedBytesOf } from '../../package-upload.js';
import type { App } from '../../types.js';
import { refuseForm } from '../refuse-form.js';
import { asDownload, pageContext, redirectWithNotice, sendPage } from '../send.js';

const PAGE_SIZE = 50;
/** The zip, and room for the other fields. */
const MAX_FORM_BYTES = MAX_PACKAGE_BYTES + 64 * KIB;

const schema = { params: idParams };

const sendList = async (
  site: Site,
  reply: FastifyReply,
  { q: search = '', page: number = 1 },
  refused?: RefusedUpload,
): Promise<FastifyReply> => {
  const page = await site.versions.list(search, { number, size: PAGE_SIZE });
  const context = pageContext(site, reply);
  return sendPage(reply, <ProblemsPage context={context} page={page} search={search} refused={refused} />);
};

const addUploadForm = (app: App, site: Site): void => {
  // Kept apart from the body, where a client could put any key.
  const zips = new WeakMap<FastifyRequest, { filename: string; received: UploadOrigin }>();
  const readFile = async ({ file, filename = '' }: MultipartFile, request: FastifyRequest): Promise<void> => {
    zips.set(request, { filename, received: await receivePackage(site, request, file) });
  };
  const discardZip = async (request: FastifyRequest): Promise<void> => {
    const zip = zips.get(request);
    await (zip && site.catalog.files.discard(zip.received));
  };

  app.post(
    PROBLEMS_PATH,
    {
      bodyLimit: MAX_FORM_BYTES,
      config: {
        readFile,
        hasLargeBody: true,
        // A body of another type is held in memory.
        bodyLimitFor: ({ headers }) => (/^multipart\//i.test(headers['content-type'] ?? '') ? MAX_FORM_BYTES : KIB),
        multipartOptions: { limits: { files: 1, fileSize: MAX_FORM_BYTES, fieldSize: KIB } },
      },
      schema: { body: fieldsOf({ id: z.optional(textField), ...SETTING_FIELDS }) },
      onRequest: async (request) => {
        if (statedBytesOf(request) > MAX_FORM_BYTES) {
          throw packageTooLarge();
        }
      },
      // Runs for every reply, even one that refuses the form's token.
      onSend: discardZip,
    },
    async (request, reply) => {
      const zip = zips.get(request);
      const { id: typed = '', ...settings } = request.body;
      try {
        if (zip === undefined || zip.filename === '') {
          throw new HttpError(400, 'Choose a zip to upload.');
        }
        const id = typed.trim() || idOfFileName(zip.filename);
        if (id === '') {
          throw new HttpError(400, "The file's name gives no id. Type one, in English letters and digits.");
        }
        const version = await addVersion(site, request, id, { ...zip.received, settings });
        return redirectWithNotice(reply, organiserProblemPath(id), `Uploaded version ${version} of ${id}.`);
      } catch (error) {
        return sendList(site, reply, {}, { id: typed, settings, reason: refuseForm(reply, error) });
      }
    },
  );
};

const sendProblem = async (site: Site, reply: FastifyReply, problem: ProblemState): Promise<FastifyReply> => {
  const { catalog, versions, rejudges } = site;
  const { id, newest, current } = problem;
  const uses = await versions.usesOf(id);
  return sendPage(
    reply,
    <ProblemPage
      {...uses}
      context={pageContext(site, reply)}
      problem={problem}
      isServed={catalog.find(id) !== undefined}
      alternatives={versions.alternativesIn(problem)}
      preparing={versions.jobs.find(newest, 'prepare')?.progress}
      verifying={current && versions.jobs.find(current, 'verify')?.progress}
      statementWarnings={versions.statementWarningsOf(problem)}
      resultsByVersion={await catalog.store.countResults(id)}
      rejudge={await rejudges.previews.store.find(id)}
      whyNotDelete={await versions.whyNotDelete(id, uses)}
    />,
  );
};

const addProblemActions = (app: App, site: Site): void => {
  const { versions, audit } = site;

  app.post(`${PROBLEMS_PATH}/:id/cancel`, { schema }, async (request, reply) => {
    const problem = await versions.get(request.params.id);
    await versions.cancel(problem);
    await audit.record(userOf(request), `Cancelled preparing or verifying the problem ${problem.id}`);
    return redirectWithNotice(reply, organiserProblemPath(problem.id), 'Cancelled.');
  });

  app.post(`${PROBLEMS_PATH}/:id/verify`, { schema }, async (request, reply) => {
    const problem = await versions.get(request.params.id);
    await versions.verifyAgain(problem);
    await audit.record(userOf(request), `Verified the problem ${problem.id} again`);
    return reply.redirect(organiserProblemPath(problem.id), 303);
  });

  const body = fieldsOf({ version: z.coerce.number('must be a number') });
  app.post(`${PROBLEMS_PATH}/:id/use`, { schema: { ...schema, body } }, async (request, reply) => {
    const problem = await versions.get(request.params.id);
    const { version } = request.body;
    await versions.use(problem, version);
    await audit.record(userOf(request), `Chose version ${version} of the problem ${problem.id}`);
    return redirectWithNotice(
      reply,
      organiserProblemPath(problem.id),
      `New submissions are judged on version ${version}.`,
    );
  });

  app.post(`${PROBLEMS_PATH}/:id/delete`, { schema }, async (request, reply) => {
    const problem = await versions.get(request.params.id);
    await versions.delete(problem);
    await audit.record(userOf(request), `Deleted the problem ${problem.id}`);
    return redirectWithNotice(reply, PROBLEMS_PATH, `${problem.id} is deleted.`);
  });

  const params = z.extend(idParams, { version: z.string() });
  app.get(`${PROBLEMS_PATH}/:id/versions/:version/zip`, { schema: { params } }, async (request, reply) => {
    const problem = await versions.get(request.params.id);
    const version = Number(request.params.version);
    const zip = zipOfVersion(problem, version);
    if (zip === undefined) {
      throw new HttpError(404, 'There is no zip of that version.');
    }
    await audit.record(userOf(request), `Downloaded version ${version} of the problem ${problem.id}`);
    const { zipPath } = site.catalog.files.pathsOf(zip);
    const file = await open(zipPath).catch((error) => Promise.reject(fileError('system', 'read', zipPath, error)));
    return asDownload(reply, `${problem.id}.zip`, 'application/zip').send(file.createReadStream());
  });
};

export const addOrganiserProblemPages = (app: App, site: Site): void => {
  const querystring = z.object({ q: searchField, page: pageField });
  app.get(PROBLEMS_PATH, { schema: { querystring } }, (request, reply) => sendList(site, reply, request.query));
  app.get(`${PROBLEMS_PATH}/:id`, { schema }, async (request, reply) =>
    sendProblem(site, reply, await site.versions.get(request.params.id)),
  );
  addUploadForm(app, site);
  addProblemActions(app, site);
};
