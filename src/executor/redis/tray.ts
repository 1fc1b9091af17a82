import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { readTestFile } from '../../formats/stored-tests.js';
import type { Packed } from './parcel.js';
import { type Reply, resultField, TRAY_SECONDS, trayKey } from './protocol.js';

/** One caller's place in Redis: see protocol.ts. */
export class Tray {
  readonly caller: string = randomUUID();
  readonly key: string = trayKey(this.caller);
  readonly #redis: Redis;
  readonly #uploads = new Map<string, Promise<void>>();

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  async #upload({ contents }: Packed): Promise<void> {
    for (const [hash, content] of contents) {
      const bytes = typeof content === 'string' ? readTestFile(content) : content;
      const failure = (
        await this.#redis.multi().hset(this.key, hash, bytes).expire(this.key, TRAY_SECONDS).exec()
      )?.[0]?.[0];
      if (failure) {
        throw failure;
      }
    }
  }

  /** Puts a parcel in once. Given the `stale` upload that a worker found wanting, it does so again, unless another job has. */
  put(packed: Packed, stale?: Promise<void>): Promise<void> {
    const known = this.#uploads.get(packed.hash);
    const upload = known === undefined || known === stale ? this.#upload(packed) : known;
    this.#uploads.set(packed.hash, upload);
    upload.catch(() => this.#uploads.delete(packed.hash));
    return upload;
  }

  async takeReply(job: string): Promise<Reply | undefined> {
    const text = await this.#redis.hget(this.key, resultField(job));
    if (text === null) {
      return undefined;
    }
    await this.#redis.hdel(this.key, resultField(job));
    return JSON.parse(text);
  }

  keepAlive(): Promise<unknown> {
    return this.#redis.expire(this.key, TRAY_SECONDS);
  }

  remove(): Promise<unknown> {
    return this.#redis.unlink(this.key);
  }
}
