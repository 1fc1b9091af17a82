import type { FastifyReply } from 'fastify';
import { asHttpError } from '../http-error.js';

/** Gives the reply the status of a service's refusal, and returns the reason to show in the form. Rethrows other errors. */
export const refuseForm = (reply: FastifyReply, error: unknown): string => {
  const refusal = asHttpError(error);
  if (refusal === undefined) {
    throw error;
  }
  reply.code(refusal.statusCode).headers(refusal.headers);
  return refusal.message;
};
