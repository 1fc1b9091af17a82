// The HTTP server that the extension posts to. Any web page can also reach loopback, and must not be able to write files.
import type { AddressInfo } from 'node:net';
import rateLimit from '@fastify/rate-limit';
import Fastify, { type FastifyError, type FastifyRequest } from 'fastify';
import { AssizeError, codeOf, messageOf } from '../../support/errors.js';
import { formatSize, MIB } from '../../support/units.js';
import { type CompanionMessage, readMessage } from './message.js';
import { EXTENSION_PORTS } from './ports.js';

const HOST = '127.0.0.1';
const MAX_BODY_BYTES = 16 * MIB;
const MAX_REQUESTS_PER_MINUTE = 300;
const REQUEST_TIMEOUT_MS = 10_000;

const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1)(?::\d+)?$/i;
const EXTENSION_ORIGIN = /^(?:chrome|moz|safari-web)-extension:\/\/[\w-]+$/;

export interface CompanionServer {
  port: number;
  close(): Promise<void>;
}

export interface ServerHandlers {
  onProblem(message: CompanionMessage): Promise<void>;
  /** A request was refused, or its problem could not be saved. The extension shows no errors, so the user must be told here. */
  onRefusal(reason: string): void;
}

/**
 * A browser gives a page's origin with every POST, and no page can remove it. A page that has pointed its own name at
 * loopback shows that name as the host. Tools such as curl send no origin.
 */
const whyForbidden = ({ headers: { host = '', origin } }: FastifyRequest): string | undefined => {
  if (origin !== undefined && !EXTENSION_ORIGIN.test(origin)) {
    return 'It came from a web page, and not from a browser extension.';
  }
  return LOOPBACK_HOST.test(host) ? undefined : 'It was not addressed to localhost.';
};

const REASONS: Readonly<Record<number, string>> = {
  400: 'Its body is not valid JSON.',
  413: `It is larger than ${formatSize(MAX_BODY_BYTES)}.`,
  415: 'Its content type is not application/json.',
  429: `More than ${MAX_REQUESTS_PER_MINUTE} came in a minute. Wait, and send it again.`,
};

const listenError = (port: number, error: unknown): AssizeError => {
  const others = EXTENSION_PORTS.filter((other) => other !== port).join(', ');
  const cause =
    codeOf(error) === 'EADDRINUSE' ? 'it is in use, perhaps by an editor or another `assize listen`' : messageOf(error);
  return new AssizeError(
    'usage',
    `Cannot listen on port ${port}: ${cause}. Give --port with another that the extension sends to: ${others}.`,
  );
};

export const startServer = async (port: number, { onProblem, onRefusal }: ServerHandlers): Promise<CompanionServer> => {
  const app = Fastify({ bodyLimit: MAX_BODY_BYTES, requestTimeout: REQUEST_TIMEOUT_MS, forceCloseConnections: true });
  // A page may send text with no preflight, but not JSON.
  app.removeContentTypeParser('text/plain');
  // This hook runs before the rate limit, so that a page cannot use up the extension's share.
  app.addHook('onRequest', async (request, reply) => {
    const reason = whyForbidden(request);
    if (reason !== undefined) {
      onRefusal(reason);
      await reply.code(403).send({ error: reason });
    }
  });
  await app.register(rateLimit, { max: MAX_REQUESTS_PER_MINUTE, timeWindow: 60_000 });
  app.setErrorHandler((error: FastifyError, _, reply) => {
    const status = error.statusCode ?? (error instanceof AssizeError && error.fault === 'usage' ? 422 : 500);
    const reason = REASONS[status] ?? error.message;
    onRefusal(reason);
    return reply.code(status).send({ error: reason });
  });
  app.post('/', async (request) => {
    await onProblem(readMessage(request.body));
    return {};
  });
  await app.listen({ host: HOST, port }).catch((error: unknown) => Promise.reject(listenError(port, error)));
  return { port: (app.server.address() as AddressInfo).port, close: () => app.close() };
};
