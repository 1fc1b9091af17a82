import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { User } from '../../db/users.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import { userOf } from '../access.js';
import { HttpError } from '../http-error.js';

const MAX_PER_USER = 16;
/** Organisers are not counted, so that contestants cannot shut out the resolver. */
const MAX_FOR_CONTESTANTS = 64;
const RETRY_SECONDS = 10;
/** A reader who takes nothing is cut off after up to twice this. A feed sends a line more often than that. */
const STALL_MS = 60_000;

/** Sends feeds, lists and scoreboards as fast as each client takes them, and limits how many are under way. */
export class LongReplies {
  readonly #open = new Map<FastifyReply, User>();

  /** The signal is aborted once the client has gone. */
  async send(
    reply: FastifyReply,
    type: string,
    start: (signal: AbortSignal) => Promise<AsyncIterable<string>>,
  ): Promise<FastifyReply> {
    const user = userOf(reply.request);
    this.#requirePlace(user);
    const closed = new AbortController();
    const release = (): void => {
      this.#open.delete(reply);
      closed.abort();
    };
    this.#open.set(reply, user);
    reply.raw.once('close', release);
    // The client may have gone while its password was checked.
    if (reply.raw.destroyed) {
      release();
    }
    const pieces = await start(closed.signal);
    reply.raw.setTimeout(STALL_MS, () => reply.raw.destroy());
    // These headers keep a proxy from holding events back, to compress them or to fill a buffer.
    return reply
      .type(type)
      .header('cache-control', 'no-store, no-transform')
      .header('x-accel-buffering', 'no')
      .send(Readable.from(pieces, { objectMode: false }));
  }

  #requirePlace(user: User): void {
    const users = [...this.#open.values()];
    if (users.filter(({ id }) => id === user.id).length >= MAX_PER_USER) {
      throw new HttpError(429, `An account may read ${MAX_PER_USER} feeds or lists at once. Close one.`, RETRY_SECONDS);
    }
    if (!isOrganiser(user) && users.filter((other) => !isOrganiser(other)).length >= MAX_FOR_CONTESTANTS) {
      throw new HttpError(503, 'Too many feeds are open. Try again later.', RETRY_SECONDS);
    }
  }
}
