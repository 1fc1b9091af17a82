import formBody from '@fastify/formbody';
import multipart, { type MultipartFile } from '@fastify/multipart';
import { errorCodes, type FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { AssizeError } from '../../support/errors.js';
import { bodyLimitOf, limitBodies } from './body-limit.js';
import { asHttpError, HttpError } from './http-error.js';
import type { App } from './types.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Reads a file field in place of holding it in memory, and resolves to the field's value. */
    readFile?: (part: MultipartFile, request: FastifyRequest) => Promise<unknown>;
  }
}

/** The value of a file field in a request's body. */
export const uploadedFile = z.object({ filename: z.string().check(z.minLength(1)), bytes: z.instanceof(Buffer) });

/** An output-only task takes a file for each test. */
const MAX_FILES = 1000;
const MAX_FIELDS = 20;

const readIntoMemory = async (part: MultipartFile): Promise<unknown> => ({
  filename: part.filename,
  bytes: await part.toBuffer(),
});

/** A field that is sent several times has an array as its value. */
const readParts = async (request: FastifyRequest): Promise<Record<string, unknown>> => {
  const { readFile = readIntoMemory, multipartOptions } = request.routeOptions.config;
  const fields = new Map<string, unknown[]>();
  for await (const part of request.parts(multipartOptions)) {
    const value = part.type === 'file' ? await readFile(part, request) : part.value;
    fields.set(part.fieldname, [...(fields.get(part.fieldname) ?? []), value]);
  }
  return Object.fromEntries([...fields].map(([name, values]) => [name, values.length === 1 ? values[0] : values]));
};

/** The parser's errors are plain ones, so they are told from the others by what they lack. */
const isParserError = (error: Error): boolean =>
  !(error instanceof AssizeError || asHttpError(error) !== undefined || 'statusCode' in error || 'syscall' in error);

export const addFormParsers = async (app: App, maxBytes: number): Promise<void> => {
  limitBodies(app);
  await app.register(formBody);
  await app.register(multipart, {
    limits: {
      fileSize: maxBytes,
      fieldSize: maxBytes,
      files: MAX_FILES,
      fields: MAX_FIELDS,
      parts: MAX_FILES + MAX_FIELDS,
    },
  });
  app.addHook('preValidation', async (request) => {
    if (!request.isMultipart()) {
      return;
    }
    // The plugin limits each part but not the whole, so a multipart request must state its length.
    if (Number(request.headers['content-length'] ?? Number.POSITIVE_INFINITY) > bodyLimitOf(request)) {
      throw new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE();
    }
    request.body = await readParts(request).catch((error: Error) => {
      throw isParserError(error) ? new HttpError(400, 'The upload is damaged or cut short. Send it again.') : error;
    });
  });
};
