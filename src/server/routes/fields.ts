// Parts of the request schemas. A schema's message follows the field's name, as in "body/source is missing".
import type { FastifySchemaValidationError } from 'fastify';
import * as z from 'zod/mini';
import { itemAt } from '../../support/required.js';

/** Reports the first fault. The zod provider's path for the whole body is "/", which Fastify would print as "body/". */
export const formatSchemaError = (errors: FastifySchemaValidationError[], part: string): Error => {
  const { instancePath, message } = itemAt(errors, 0);
  return new Error(`${part}${instancePath === '/' ? '' : instancePath} ${message}`);
};

export const textField = z.string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be a string') });

export const fieldsOf = <Shape extends z.core.$ZodShape>(shape: Shape) => z.object(shape, 'must be an object');

export const idParams = z.object({ id: z.string() });

/** Text that is not a number gives an id that no row has, so the answer is 404 and not 400. */
export const parseId = (text: string): number => (/^\d{1,15}$/.test(text) ? Number(text) : -1);
