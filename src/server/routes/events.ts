// The stream of server-sent events that keeps a page's live regions up to date.
import { PassThrough } from 'node:stream';
import * as z from 'zod/mini';
import { type LiveService, liveTime, type Subscriber } from '../services/live/service.js';
import { TOPICS } from '../services/live/topics.js';
import type { Site } from '../services/site.js';
import { SESSION_COOKIE, userOf } from './access.js';
import type { App } from './types.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** The `liveTime` from before the route read anything. A page that is made from that data has missed nothing earlier. */
    receivedAt: number;
  }
}

/** Keeps proxies from closing the connection, and lets the page notice one that is dead. */
const HEARTBEAT_MS = 20_000;
/** A reader who leaves this much unread is cut off. Their page catches up when it connects again. */
const MAX_UNREAD_BYTES = 1024;

const querystring = z.object({
  topics: z.pipe(
    z.pipe(
      z.string('is missing'),
      z.transform((text) => text.split(',')),
    ),
    z.array(z.enum(TOPICS, `must be one of ${TOPICS.join(', ')}`)),
  ),
  contest: z.optional(z.string()),
  since: z.coerce.number('must be a number'),
});

export const addEventStream = (app: App, site: Site, live: LiveService): void => {
  app.decorateRequest('receivedAt', 0);
  app.addHook('onRequest', async (request) => {
    request.receivedAt = liveTime();
  });

  const options = { config: { access: 'user' }, schema: { querystring }, exposeHeadRoute: false } as const;
  app.get('/events', options, (request, reply) => {
    const user = userOf(request);
    const { topics, contest, since } = request.query;
    const stream = new PassThrough({ highWaterMark: MAX_UNREAD_BYTES });
    const send = (event: string, data = ''): void => {
      if (stream.writable && !stream.write(`event: ${event}\ndata: ${data}\n\n`)) {
        stream.destroy();
      }
    };
    const subscriber: Subscriber = {
      user,
      contest: contest === undefined ? undefined : site.contests.get(user, contest).id,
      topics,
      notify: (changed) => send('change', changed.join(' ')),
      evict: () => {
        send('evicted');
        stream.end();
      },
    };
    const beat = async (): Promise<void> => {
      const current = await site.accounts.findBySession(request.cookies[SESSION_COOKIE] ?? '').catch(() => undefined);
      if (current?.role === user.role) {
        send('heartbeat');
      } else {
        // The page connects again, and so learns that its session has ended.
        stream.end();
      }
    };

    const heartbeat = setInterval(beat, HEARTBEAT_MS);
    stream.on('close', () => {
      clearInterval(heartbeat);
      live.unsubscribe(subscriber);
    });
    send('heartbeat');
    live.subscribe(subscriber, since);
    // The last two headers keep a proxy from holding events back, to compress them or to fill a buffer.
    return reply
      .type('text/event-stream')
      .header('cache-control', 'no-store, no-transform')
      .header('x-accel-buffering', 'no')
      .send(stream);
  });
};
