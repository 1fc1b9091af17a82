import { EventEmitter, once } from 'node:events';
import { Worker } from 'bullmq';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BlobStore } from '../../src/executor/redis/blob-store.js';
import { JobClient } from '../../src/executor/redis/job-client.js';
import { PREFIX, queueName, replyField } from '../../src/executor/redis/protocol.js';
import { redisClient, startRedis } from '../helpers/redis.js';

test('Redis keeps no reply that nobody waits for, and no problem after an idle hour', async (context) => {
  const redis = redisClient(context, (await startRedis(context)).url);
  const monitor = Object.assign(new EventEmitter(), { workers: [] });
  const store = new BlobStore(redis);
  const client = new JobClient(redis, monitor, store, () => undefined);
  const steps = new EventEmitter();
  const handle = async ({ id }) => {
    await once(steps, 'finish');
    await redis.hset(store.key, replyField(id), '{}');
  };
  const worker = new Worker(queueName('c', 'judge'), handle, { connection: redis, prefix: PREFIX });
  onTestFinished(() => Promise.all([worker.close(true), client.close()]));
  await store.put({ payloadHash: 'p', contents: new Map([['problem', async () => 'data']]) });

  const leave = new AbortController();
  const sending = client.send({ language: 'c' }, leave.signal);
  await expect.poll(() => steps.listenerCount('finish'), { timeout: 30_000 }).toBe(1);
  leave.abort();
  monitor.emit('poll');
  await expect(sending).rejects.toThrow(/aborted/);
  await client.removeLeftovers();
  steps.emit('finish');
  await once(worker, 'completed');
  expect(await redis.hlen(store.key)).toBe(2);
  await client.removeLeftovers();
  expect(await redis.hkeys(store.key)).toEqual(['problem']);

  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_700_000);
  onTestFinished(() => clock.mockRestore());
  await client.removeLeftovers();
  expect(await redis.exists(store.key)).toBe(0);
});
