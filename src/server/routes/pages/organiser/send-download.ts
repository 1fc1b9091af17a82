import { PassThrough, type Writable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { messageOf } from '../../../../support/errors.js';
import type { Site } from '../../../services/site.js';
import { userOf } from '../../access.js';
import { asDownload } from '../send.js';

interface Download {
  name: string;
  /** For the log, as in "a backup". */
  what: string;
  /** `signal` is aborted when the browser leaves. `open` starts the response. */
  write(options: { signal: AbortSignal; open(bytes?: number): Promise<Writable> }): Promise<unknown>;
}

/** Sends a file that takes a while to make. Rejects only before the response has started, so an error page can follow. */
export const sendDownload = async (
  site: Site,
  reply: FastifyReply,
  { name, what, write }: Download,
): Promise<FastifyReply> => {
  const stop = new AbortController();
  reply.raw.once('close', () => stop.abort());
  let body: PassThrough | undefined;
  const open = async (bytes?: number): Promise<Writable> => {
    await site.audit.record(userOf(reply.request), `Downloaded ${what}`);
    if (bytes !== undefined) {
      reply.header('content-length', bytes);
    }
    body = new PassThrough();
    asDownload(reply, name, name.endsWith('.zip') ? 'application/zip' : undefined).send(body);
    return body;
  };
  try {
    await write({ signal: stop.signal, open });
  } catch (error) {
    if (stop.signal.aborted) {
      return reply;
    }
    if (body === undefined) {
      throw error;
    }
    // The download has been cut off, so the browser reports it as failed.
    site.warn(`The download of ${what} failed: ${messageOf(error)}`);
  }
  return reply;
};
