import type { App } from './types.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The request's body may take up to MAX_RECEIVE_MS to arrive, and not just a minute. */
    hasLargeBody?: boolean;
  }
}

/** For Node's `requestTimeout`, which is the same for all routes. */
export const MAX_RECEIVE_MS: number = 30 * 60_000;

const USUAL_RECEIVE_MS = 60_000;

/** Drops a client that is too slow to send its request. Must come before any hook that can refuse a request. */
export const addReceiveTimeout = (app: App): void => {
  app.addHook('onRequest', async ({ raw, headers, routeOptions }, reply) => {
    if (headers['content-length'] === undefined && headers['transfer-encoding'] === undefined) {
      return;
    }
    const timer = setTimeout(() => {
      // A request that was refused has had its reply by now.
      const mayGoOn = routeOptions.config.hasLargeBody && !reply.sent;
      if (!raw.complete && !mayGoOn) {
        raw.destroy();
      }
    }, USUAL_RECEIVE_MS).unref();
    raw.once('close', () => clearTimeout(timer));
  });
};
