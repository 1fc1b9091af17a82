import { Redis } from 'ioredis';
import { AssizeError, messageOf } from '../support/errors.js';

export interface Connection {
  redis: Redis;
  /** Its host and port. The URL itself may hold a password, and is never shown. */
  address: string;
}

const CONNECT_MS = 3000;

const parseUrl = (text: string): URL => {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url === undefined || !/^rediss?:$/.test(url.protocol) || url.hostname === '' || !/^\/?\d*$/.test(url.pathname)) {
    throw new AssizeError(
      'usage',
      'The Redis URL must look like redis://host:6379 or rediss://:password@host:6379/0. Percent-encode any / @ # or ? in the password.',
    );
  }
  return url;
};

/** Fails at once if Redis is not there. Once connected it reconnects for ever, and commands wait meanwhile. */
export const connect = async (text: string): Promise<Connection> => {
  const url = parseUrl(text);
  const address = `${url.hostname}:${url.port || 6379}`;
  const password = process.env.ASSIZE_REDIS_PASSWORD;
  const redis = new Redis(text, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => 500,
    ...(password && url.password === '' && { password }),
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error('it does not answer')), CONNECT_MS);
      redis.on('error', reject);
      redis
        .connect()
        .then(() => redis.ping())
        .then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    const cause = messageOf(error) || 'the connection was refused';
    const cure = /AUTH|WRONGPASS/.test(cause) ? 'Check the password.' : 'Start it, or check the URL.';
    throw new AssizeError('system', `Cannot use Redis at ${address}: ${cause.replace(/\.$/, '')}. ${cure}`);
  } finally {
    clearTimeout(timer);
  }
  return { redis, address };
};

/** Commands wait for as long as Redis is away, so a clean-up must be given up on. */
export const briefly = async (cleanUp: Promise<unknown>): Promise<void> => {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([
    cleanUp.catch(() => undefined),
    new Promise((resolve) => {
      timer = setTimeout(resolve, 2000);
    }),
  ]);
  clearTimeout(timer);
};
