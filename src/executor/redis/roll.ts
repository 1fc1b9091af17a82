// The workers that are alive. Each renews its entry, which lapses soon after it dies.
import type { Redis } from 'ioredis';
import { PREFIX } from './protocol.js';

export interface Presence {
  languages: readonly string[];
  jobs: number;
}

export const RENEW_MS = 2000;
const LAPSE_MS = 15_000;
const ROLL = `${PREFIX}:workers`;

const keyOf = (id: string): string => `${PREFIX}:worker:${id}`;

export const renewPresence = (redis: Redis, id: string, presence: Presence): Promise<unknown> =>
  redis.multi().set(keyOf(id), JSON.stringify(presence), 'PX', LAPSE_MS).sadd(ROLL, id).pexpire(ROLL, LAPSE_MS).exec();

export const endPresence = (redis: Redis, id: string): Promise<unknown> =>
  redis.multi().del(keyOf(id)).srem(ROLL, id).exec();

export const listWorkers = async (redis: Redis): Promise<Presence[]> => {
  const ids = await redis.smembers(ROLL);
  const entries = ids.length === 0 ? [] : await redis.mget(ids.map(keyOf));
  await Promise.all(ids.filter((_, index) => entries[index] === null).map((id) => redis.srem(ROLL, id)));
  return entries.flatMap((entry) => (entry === null ? [] : JSON.parse(entry)));
};
