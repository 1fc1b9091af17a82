import type { FastifyRequest } from 'fastify';

/** A page's script sends a form itself and stays on the page. It is answered in JSON, and an error as `{ error }`. */
export const isFromScript = ({ headers }: FastifyRequest): boolean => headers['x-requested-with'] === 'assize';
