// The workers that are alive. Each renews its entry, which expires soon after it dies.
import type { Redis } from 'ioredis';
import { PREFIX } from './protocol.js';

export interface WorkerInfo {
  languages: readonly string[];
  jobs: number;
}

export const RENEW_MS = 2000;
const EXPIRY_MS = 15_000;
const REGISTRY = `${PREFIX}:workers`;

const keyOf = (id: string): string => `${PREFIX}:worker:${id}`;

export const registerWorker = (redis: Redis, id: string, info: WorkerInfo): Promise<unknown> =>
  redis
    .multi()
    .set(keyOf(id), JSON.stringify(info), 'PX', EXPIRY_MS)
    .sadd(REGISTRY, id)
    .pexpire(REGISTRY, EXPIRY_MS)
    .exec();

export const unregisterWorker = (redis: Redis, id: string): Promise<unknown> =>
  redis.multi().del(keyOf(id)).srem(REGISTRY, id).exec();

export const listWorkers = async (redis: Redis): Promise<WorkerInfo[]> => {
  const ids = await redis.smembers(REGISTRY);
  const entries = ids.length === 0 ? [] : await redis.mget(ids.map(keyOf));
  await Promise.all(ids.filter((_, index) => entries[index] === null).map((id) => redis.srem(REGISTRY, id)));
  return entries.flatMap((entry) => (entry === null ? [] : JSON.parse(entry)));
};
