import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { AssizeError, messageOf } from '../../support/errors.js';
import { PREFIX } from './protocol.js';

export interface Connection {
  redis: Redis;
  /** The host and port. The URL itself may hold a password, and is never shown. */
  address: string;
  /** From now on a lost connection stays lost, and its commands fail. */
  stopReconnecting(): void;
}

const CONNECT_MS = 3000;

/** A bare # or ? in a password would make the host and port out of what comes before it, and those are shown. */
const isWellFormed = ({ protocol, hostname, pathname, search, hash, username, password }: URL): boolean => {
  try {
    decodeURIComponent(`${username}:${password}`);
  } catch {
    return false;
  }
  return /^rediss?:$/.test(protocol) && hostname !== '' && /^\/?\d*$/.test(pathname) && !(search + hash).includes('@');
};

const parseUrl = (text: string): URL => {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url === undefined || !isWellFormed(url)) {
    throw new AssizeError(
      'usage',
      'The Redis URL must look like redis://host:6379 or rediss://:password@host:6379/0. Percent-encode any / @ # % or ? in the password.',
    );
  }
  return url;
};

/** A hosted Redis often shares its address with others, and needs the name in the TLS handshake. ioredis sends none. */
const tlsOptions = ({ protocol, hostname }: URL): { tls?: { servername: string } } =>
  protocol === 'rediss:' && !hostname.startsWith('[') && isIP(hostname) === 0 ? { tls: { servername: hostname } } : {};

/** By a word in Redis's refusal. */
const CURES: readonly (readonly [RegExp, string])[] = [
  [/\bOOM\b/, 'Give it more memory'],
  [/READONLY/, "It is a replica: give its primary's URL"],
  [/MOVED|CROSSSLOT|CLUSTERDOWN/, 'It is part of a cluster, which Assize cannot use: give the URL of a single server'],
  [/MISCONF/, 'It cannot save its data: free some space on its disk'],
  [/NOPERM/, `Let the user run every command on the keys and channels that start with "${PREFIX}:"`],
];

/** Rejects if Redis answers but would not take a job, as a replica, a cluster or a full server does. */
export const requireWritable = async ({ redis, address }: Pick<Connection, 'redis' | 'address'>): Promise<void> => {
  const keys = [`${PREFIX}:probe`, `${PREFIX}:second-probe`] as const;
  try {
    await redis.del(...keys);
    await redis.set(keys[0], '', 'PX', 1);
    // BullMQ works by scripts.
    await redis.eval('return 1', keys.length, ...keys);
  } catch (error) {
    throw explainRedisError(error, address);
  }
};

/** Fails at once if Redis is not there, or refuses writes. Once connected it reconnects for ever, and commands wait meanwhile. */
export const connect = async (text: string): Promise<Connection> => {
  const url = parseUrl(text);
  const address = `${url.hostname}:${url.port || 6379}`;
  url.password ||= encodeURIComponent(process.env.ASSIZE_REDIS_PASSWORD ?? '');
  let reconnectMs: number | null = 500;
  const stopReconnecting = (): void => {
    reconnectMs = null;
  };
  // Not `text`: ioredis uses TLS only if the scheme is in lower case.
  const redis = new Redis(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => reconnectMs,
    ...tlsOptions(url),
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error('it does not answer')), CONNECT_MS);
      redis.on('error', reject);
      redis
        .connect()
        .then(() => redis.ping())
        .then(() => requireWritable({ redis, address }))
        .then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    if (error instanceof AssizeError) {
      throw error;
    }
    const cause = messageOf(error) || 'the connection was refused';
    const cure = /AUTH|WRONGPASS/.test(cause) ? 'Check the password.' : 'Start it, or check the URL.';
    throw new AssizeError('system', `Cannot use Redis at ${address}: ${cause.replace(/\.$/, '')}. ${cure}`);
  } finally {
    clearTimeout(timer);
  }
  return { redis, address, stopReconnecting };
};

/** Explains a command that Redis refused. The error itself holds the command, which may hold the password, so it is dropped. */
export const explainRedisError = (error: unknown, address: string): unknown => {
  if (!(error instanceof Error) || error.name !== 'ReplyError') {
    return error;
  }
  const { message } = (error as { previousErrors?: Error[] }).previousErrors?.[0] ?? error;
  const cure = CURES.find(([word]) => word.test(message))?.[1] ?? 'Fix that';
  return new AssizeError(
    'system',
    `Redis at ${address} refused: ${message.replace(/\.$/, '')}. ${cure}, and try again.`,
  );
};

/** Waits at most two seconds for a clean-up, and ignores its failure: commands wait for as long as Redis is away. */
export const waitBriefly = async (cleanUp: Promise<unknown>): Promise<void> => {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([
    cleanUp.catch(() => undefined),
    new Promise((resolve) => {
      timer = setTimeout(resolve, 2000);
    }),
  ]);
  clearTimeout(timer);
};
