// Fastify has one body limit for each route. Here a route can lower it for each request.
import { Readable } from 'node:stream';
import { errorCodes, type FastifyRequest } from 'fastify';
import type { App } from './types.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The limit on this request's body, which is at most the route's `bodyLimit`. */
    bodyLimitFor?: (request: FastifyRequest) => number;
  }
}

export const bodyLimitOf = (request: FastifyRequest): number =>
  request.routeOptions.config.bodyLimitFor?.(request) ?? request.routeOptions.bodyLimit;

async function* upTo(maxBytes: number, body: Readable): AsyncGenerator<Buffer> {
  let bytes = 0;
  // The connection must stay open for the response.
  for await (const chunk of body.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > maxBytes) {
      throw new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE();
    }
    yield chunk;
  }
}

export const limitBodies = (app: App): void => {
  app.addHook('preParsing', async (request, _reply, body) => {
    const maxBytes = request.routeOptions.config.bodyLimitFor?.(request);
    // The multipart parser reads from the connection itself.
    const isMultipart = request.headers['content-type']?.toLowerCase().startsWith('multipart/');
    return maxBytes === undefined || isMultipart ? body : Readable.from(upTo(maxBytes, body), { objectMode: false });
  });
};
