import type { RateLimitOptions } from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';
import type { App } from './types.js';

export interface RateLimit {
  /** Counts the request. Over the limit it counts nothing, and resolves to the seconds to wait. */
  take(request: FastifyRequest): Promise<number | undefined>;
  /** Takes a counted request off the count. */
  refund(request: FastifyRequest): Promise<void>;
}

/** The plugin forgets the oldest keys beyond this number, so a small one could be flushed by a flood of others. */
const MAX_KEYS = 100_000;

/** A limit for each key, in a minute that starts with the key's first request. */
export const createRateLimit = (app: App, perMinute: number, keyOf: (request: FastifyRequest) => string): RateLimit => {
  const options: RateLimitOptions = { max: perMinute, timeWindow: 60_000, keyGenerator: keyOf, cache: MAX_KEYS };
  const count = app.createRateLimit(options);
  const refund = async (request: FastifyRequest): Promise<void> => {
    await count(request, { refund: true });
  };
  return {
    take: async (request) => {
      const state = await count(request);
      if (state.isAllowed || !state.isExceeded) {
        return undefined;
      }
      await refund(request);
      return state.ttlInSeconds;
    },
    refund,
  };
};
