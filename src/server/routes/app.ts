import formBody from '@fastify/formbody';
import multipart from '@fastify/multipart';
import swagger from '@fastify/swagger';
import fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { messageOf } from '../../support/errors.js';
import { VERSION } from '../../support/package.js';
import { formatSize } from '../../support/units.js';
import { Refusal } from '../refusal.js';
import type { Site } from '../services/site.js';
import { ErrorView } from '../views/layout.js';
import { checkAccess, checkFormToken, isApi } from './access.js';
import { addApi } from './api/routes.js';
import { addOrganiserPages } from './pages/organiser.js';
import { addContestantPages } from './pages/problems.js';
import { sendPage } from './pages/send.js';
import { addSignIn } from './pages/sign-in.js';

export interface AppOptions {
  behindProxy: boolean;
  onError(message: string): void;
}

/** A page replaces the policy with one that allows its own style and script. */
const HEADERS = {
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
};

const OPENAPI = {
  info: { title: 'Assize', version: VERSION },
  components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
} as const;

const explain = (site: Site, error: FastifyError | Refusal, { onError }: AppOptions): Refusal => {
  const { statusCode = 500 } = error;
  if (error instanceof Refusal) {
    return error;
  }
  if (statusCode === 413) {
    return new Refusal(
      413,
      `A request may be at most ${formatSize(site.parts.limits.requestBytes)}, and a source at most 1 MiB.`,
    );
  }
  if (statusCode < 500) {
    return new Refusal(statusCode, `The request is wrong: ${error.message}.`);
  }
  onError(`A request failed: ${messageOf(error)}`);
  return new Refusal(500, 'The server failed, and nothing was saved. Try again, and tell the organiser if it goes on.');
};

const refuse = (
  site: Site,
  request: FastifyRequest,
  reply: FastifyReply,
  { statusCode, message, retryAfterSeconds }: Refusal,
): FastifyReply => {
  reply.code(statusCode).headers(retryAfterSeconds === undefined ? {} : { 'retry-after': retryAfterSeconds });
  if (isApi(request)) {
    return reply.headers(statusCode === 401 ? { 'www-authenticate': 'Bearer' } : {}).send({ error: message });
  }
  return statusCode === 401
    ? reply.redirect('/sign-in', 303)
    : sendPage(site, reply, 'Sorry', () => ErrorView({ message }));
};

export const buildApp = async (site: Site, options: AppOptions): Promise<FastifyInstance> => {
  const { requestBytes } = site.parts.limits;
  const app = fastify({
    bodyLimit: requestBytes,
    requestTimeout: 60_000,
    forceCloseConnections: true,
    trustProxy: options.behindProxy ? (_address: string, hop: number): boolean => hop === 0 : false,
    ajv: { customOptions: { coerceTypes: false } },
  });
  app.decorateRequest('user');
  app.decorateRequest('session');
  await app.register(swagger, {
    openapi: { ...OPENAPI, security: [{ token: [] }] },
    transform: ({ schema, url }) => ({ url, schema: { ...schema, hide: !url.startsWith('/api/') } }),
  });
  await app.register(formBody);
  await app.register(multipart, {
    attachFieldsToBody: 'keyValues',
    limits: { fileSize: requestBytes, fieldSize: requestBytes, files: 1, fields: 5 },
    onFile: async (part) => {
      Object.assign(part, { value: { filename: part.filename, bytes: await part.toBuffer() } });
    },
  });

  app.addHook('onRequest', async (request, reply) => {
    reply.headers(HEADERS);
    checkAccess(site.parts.users, request);
    // The parts of a form have their own limits, but the whole must have one too, so it must state its length.
    if (
      request.headers['content-type']?.toLowerCase().startsWith('multipart/') &&
      !(Number(request.headers['content-length']) <= requestBytes)
    ) {
      throw Object.assign(new Error('too large'), { statusCode: 413 });
    }
  });
  app.addHook('preHandler', async (request) => checkFormToken(request));
  app.setErrorHandler((error: FastifyError, request, reply) =>
    refuse(site, request, reply, explain(site, error, options)),
  );
  app.setNotFoundHandler((request, reply) =>
    refuse(site, request, reply, new Refusal(404, 'There is nothing at this address.')),
  );
  for (const addRoutes of [addApi, addSignIn, addContestantPages, addOrganiserPages]) {
    addRoutes(app, site);
  }
  return app;
};
