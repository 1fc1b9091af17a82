// A problem's zip is streamed to the disk, whether it is a request's body or a form's file.
import type { Readable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { codeOf } from '../../support/errors.js';
import { formatSize } from '../../support/units.js';
import type { UploadOrigin } from '../db/problems.js';
import { MAX_PACKAGE_BYTES, packageTooLarge } from '../services/problems/versions.js';
import type { Site } from '../services/site.js';
import { userOf } from './access.js';
import { textField } from './fields.js';
import { HttpError } from './http-error.js';

const settingField = (description: string) => z.optional(textField.check(z.trim(), z.describe(description)));

export const SETTING_FIELDS = {
  timeLimit: settingField("In place of the package's, like 2s"),
  memoryLimit: settingField("In place of the package's, like 256MB"),
  checker: settingField("A standard checker, in place of the package's"),
};

export const statedBytesOf = ({ headers }: FastifyRequest): number => Number(headers['content-length'] ?? 0);

/** What is left of a refused upload is read and dropped, so that the client gets to read the reply. */
async function* withinLimit(stream: Readable): AsyncGenerator<Buffer> {
  let bytes = 0;
  try {
    for await (const chunk of stream.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > MAX_PACKAGE_BYTES) {
        throw packageTooLarge();
      }
      yield chunk;
    }
  } catch (error) {
    throw codeOf(error) === 'ECONNRESET' ? new HttpError(400, 'The upload was cut short. Send it again.') : error;
  } finally {
    stream.resume();
  }
}

export const receivePackage = (site: Site, request: FastifyRequest, zip: Readable): Promise<UploadOrigin> =>
  site.catalog.files.receive(withinLimit(zip), statedBytesOf(request));

/** Resolves to the new version's number. */
export const addVersion = async (
  site: Site,
  request: FastifyRequest,
  id: string,
  received: UploadOrigin,
): Promise<number> => {
  const { version } = await site.versions.upload(id, received);
  const action = `Uploaded version ${version} of the problem ${id} (${formatSize(received.bytes)})`;
  await site.audit.record(userOf(request), action);
  return version;
};
