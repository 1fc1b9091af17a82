import formBody from '@fastify/formbody';
import multipart from '@fastify/multipart';
import { errorCodes } from 'fastify';
import * as z from 'zod/mini';
import type { App } from './types.js';

/** The value of a file field in a request's body. */
export const uploadedFile = z.object({ filename: z.string().check(z.minLength(1)), bytes: z.instanceof(Buffer) });

/** An output-only task takes a file for each test. */
const MAX_FILES = 1000;
const MAX_FIELDS = 20;

export const addFormParsers = async (app: App, maxBytes: number): Promise<void> => {
  await app.register(formBody);
  await app.register(multipart, {
    attachFieldsToBody: 'keyValues',
    limits: {
      fileSize: maxBytes,
      fieldSize: maxBytes,
      files: MAX_FILES,
      fields: MAX_FIELDS,
      parts: MAX_FILES + MAX_FIELDS,
    },
    onFile: async (part) => {
      Object.assign(part, { value: { filename: part.filename, bytes: await part.toBuffer() } });
    },
  });
  // The plugin limits each part but not the whole, so a multipart request must state its length.
  app.addHook('onRequest', async ({ headers, routeOptions }) => {
    const isMultipart = headers['content-type']?.toLowerCase().startsWith('multipart/');
    if (isMultipart && Number(headers['content-length'] ?? Number.POSITIVE_INFINITY) > routeOptions.bodyLimit) {
      throw new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE();
    }
  });
};
