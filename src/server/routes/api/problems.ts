import * as z from 'zod/mini';
import { limitsSchema } from '../../../model/result.js';
import { formatSize, KIB } from '../../../support/units.js';
import type { User } from '../../db/users.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import type { ProblemSummary } from '../../services/problems/catalog.js';
import { MAX_PACKAGE_BYTES, type ProblemState, packageTooLarge } from '../../services/problems/versions.js';
import type { Site } from '../../services/site.js';
import { userOf } from '../access.js';
import { idParams } from '../fields.js';
import { HttpError } from '../http-error.js';
import { sendInputs } from '../inputs.js';
import { addVersion, receivePackage, SETTING_FIELDS, statedBytesOf } from '../package-upload.js';
import type { App } from '../types.js';
import { BAD_TOKEN, described, errorResponse, NOT_ORGANISER } from './schemas.js';

const problemSummary = z.object({
  id: described(z.string(), 'The id to submit to'),
  title: described(z.string(), "The problem's name"),
  limits: limitsSchema,
});

const problemsResponse = described(z.object({ problems: z.array(problemSummary) }), 'Empty before a contest starts');

const STATUSES = ['preparing', 'ready', 'failed'] as const;

const findingsSchema = z.object({
  status: described(z.enum(['running', 'done', 'stopped']), 'Verifying goes on after the version is ready'),
  message: described(z.nullable(z.string()), 'Why it stopped'),
  sound: described(z.nullable(z.boolean()), 'Whether no check failed, once it is done'),
  checks: z.array(
    z.object({
      name: z.string(),
      status: z.enum(['ok', 'warning', 'failed', 'skipped']),
      summary: z.string(),
      findings: z.array(z.object({ level: z.enum(['warning', 'failed']), message: z.string() })),
    }),
  ),
});

const problemDetails = z.object({
  id: z.string(),
  status: described(z.enum(STATUSES), 'Of the newest version. For a contestant it is always ready'),
  version: described(z.int(), 'The version that `status` is about'),
  message: described(z.nullable(z.string()), 'Why that version failed'),
  currentVersion: described(z.nullable(z.int()), 'The version that submissions are judged on, if there is one yet'),
  title: described(z.nullable(z.string()), 'Of the current version'),
  limits: z.nullable(limitsSchema),
  verification: z.optional(
    described(z.nullable(findingsSchema), 'For an organiser: the findings on the current version, if it is an upload'),
  ),
});

const limitsOf = ({ limits }: Pick<ProblemSummary, 'limits'>): z.infer<typeof limitsSchema> => ({
  timeMs: limits.timeMs,
  memoryKiB: limits.memoryBytes / KIB,
});

const findingsOf = ({ current, verification }: ProblemState): z.infer<typeof findingsSchema> | null => {
  if (verification === undefined) {
    return current?.origin.kind === 'upload' ? { status: 'running', message: null, sound: null, checks: [] } : null;
  }
  return verification.ok
    ? { status: 'done', message: null, sound: verification.value.sound, checks: verification.value.checks }
    : { status: 'stopped', message: verification.reason, sound: null, checks: [] };
};

const detailsForOrganiser = (state: ProblemState): z.infer<typeof problemDetails> => {
  const { id, status, message, newest, current } = state;
  return {
    id,
    status,
    version: newest.version,
    message,
    currentVersion: current?.version ?? null,
    title: current?.summary.title ?? null,
    limits: current === undefined ? null : limitsOf(current.summary),
    verification: findingsOf(state),
  };
};

/** A problem that they may not see yet gets the same reply as one that does not exist. */
const detailsForContestant = (site: Site, user: User, given: string): z.infer<typeof problemDetails> => {
  const problem = site.problems.list(user).find(({ id }) => id.toLowerCase() === given.toLowerCase());
  if (problem === undefined) {
    throw new HttpError(404, 'There is no such problem.');
  }
  const { id, title, version } = problem;
  return { id, status: 'ready', version, message: null, currentVersion: version, title, limits: limitsOf(problem) };
};

/** In a scope of its own, where a body is left unread whatever its type. */
const addUploadRoute = (app: App, site: Site): void => {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));
  app.put(
    '/api/problems/:id',
    {
      config: { hasLargeBody: true },
      bodyLimit: MAX_PACKAGE_BYTES,
      schema: {
        summary: 'Upload a problem, or a new version of one',
        description: 'The body is a zip of the problem, in any format that Assize reads.',
        params: idParams,
        querystring: z.object(SETTING_FIELDS),
        response: {
          202: described(problemDetails, 'The zip is stored. Ask for the problem until it is no longer preparing'),
          400: errorResponse('The id or a setting cannot be used, or there is no zip'),
          401: BAD_TOKEN,
          403: NOT_ORGANISER,
          409: errorResponse("The id differs only in case from another problem's"),
          413: errorResponse(`The zip is over ${formatSize(MAX_PACKAGE_BYTES)}`),
        },
      },
    },
    async (request, reply) => {
      const { id } = request.params;
      site.versions.checkId(id);
      if (statedBytesOf(request) > MAX_PACKAGE_BYTES) {
        throw packageTooLarge();
      }
      if (/^multipart\//i.test(request.headers['content-type'] ?? '')) {
        throw new HttpError(400, 'Send the zip itself as the body, and not a form. With curl, use -T FILE.');
      }
      const received = await receivePackage(site, request, request.raw);
      await addVersion(site, request, id, { ...received, settings: request.query }).finally(() =>
        site.catalog.files.discard(received),
      );
      return reply.code(202).send(detailsForOrganiser(await site.versions.get(id)));
    },
  );
};

export const addProblemApi = (app: App, site: Site): void => {
  app.get(
    '/api/problems',
    {
      config: { access: 'user' },
      schema: { summary: 'The problems', response: { 200: problemsResponse, 401: BAD_TOKEN } },
    },
    (request) => ({
      problems: site.problems.list(userOf(request)).map((problem) => ({ ...problem, limits: limitsOf(problem) })),
    }),
  );

  app.get(
    '/api/problems/:id',
    {
      config: { access: 'user' },
      schema: {
        summary: 'A problem, and whether it is ready',
        params: idParams,
        response: {
          200: described(problemDetails, 'The problem'),
          401: BAD_TOKEN,
          404: errorResponse('There is no such problem, or the caller may not see it'),
        },
      },
    },
    async (request) => {
      const user = userOf(request);
      const { id } = request.params;
      return isOrganiser(user)
        ? detailsForOrganiser(await site.versions.get(id))
        : detailsForContestant(site, user, id);
    },
  );

  app.register(async (scope) => addUploadRoute(scope, site));

  app.get(
    '/api/problems/:id/inputs',
    {
      config: { access: 'user' },
      schema: {
        summary: 'The inputs of an output-only problem, as a zip',
        params: idParams,
        response: {
          200: { description: 'The zip', content: { 'application/zip': { schema: z.unknown() } } },
          401: BAD_TOKEN,
          403: errorResponse('The contest has not started'),
          404: errorResponse('There is no such output-only problem'),
        },
      },
    },
    (request, reply) => sendInputs(site, reply, site.problems.get(userOf(request), request.params.id)),
  );
};
