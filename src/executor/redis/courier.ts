import { randomUUID } from 'node:crypto';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Lookout } from './lookout.js';
import { type JobData, PREFIX, queueName, type Reply } from './protocol.js';
import { briefly } from './redis.js';
import type { Tray } from './tray.js';

const JOB_OPTIONS = { attempts: 3, backoff: 500, removeOnComplete: true, removeOnFail: { age: 600 } };

/** Takes jobs to their language's queue, and brings back the replies. */
export class Courier {
  readonly #redis: Redis;
  readonly #lookout: Lookout;
  readonly #tray: Tray;
  readonly #lackOf: (language: string) => string | undefined;
  readonly #listener: Redis;
  readonly #queues = new Map<string, Queue<JobData>>();
  /** The jobs in Redis, each with its language. */
  readonly #sent = new Map<string, string>();

  /** `lackOf` gives the reason once a language's jobs should wait no longer. */
  constructor(redis: Redis, lookout: Lookout, tray: Tray, lackOf: (language: string) => string | undefined) {
    this.#redis = redis;
    this.#lookout = lookout;
    this.#tray = tray;
    this.#lackOf = lackOf;
    this.#listener = redis
      .duplicate()
      .on('error', () => undefined)
      .on('message', (_, job: string) => lookout.emit(`reply ${job}`));
  }

  /** A reply that is not announced is still found, at the next look. */
  async listen(): Promise<void> {
    await this.#listener.subscribe(this.#tray.key);
  }

  /** The languages of the jobs that have no reply yet. */
  get awaited(): ReadonlySet<string> {
    return new Set(this.#sent.values());
  }

  #queueOf(language: string): Queue<JobData> {
    const options = { connection: this.#redis, prefix: PREFIX, streams: { events: { maxLen: 10 } } };
    const queue =
      this.#queues.get(language) ?? new Queue<JobData>(queueName(language), options).on('error', () => undefined);
    this.#queues.set(language, queue);
    return queue;
  }

  /** Resolves to true for an announced reply, or to false at the next look, since an announcement can be lost. */
  #news(id: string): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (isReply: boolean) => (): void => {
        this.#lookout.off(`reply ${id}`, onReply).off('look', onLook);
        resolve(isReply);
      };
      const [onReply, onLook] = [settle(true), settle(false)];
      this.#lookout.on(`reply ${id}`, onReply).on('look', onLook);
    });
  }

  /** One job's way through the queue. A job that Redis has forgotten counts as missing data, and so is sent again. */
  async send(data: JobData, signal: AbortSignal): Promise<Reply> {
    const [id, { language }] = [randomUUID(), data.source];
    const queue = this.#queueOf(language);
    signal.throwIfAborted();
    this.#sent.set(id, language);
    try {
      let news = this.#news(id);
      await queue.add('judge', data, { ...JOB_OPTIONS, jobId: id });
      for (;;) {
        const isAnnounced = await news;
        signal.throwIfAborted();
        news = this.#news(id);
        // Asked before the reply, which a worker leaves before its job ends.
        const state = isAnnounced ? 'active' : await queue.getJobState(id);
        const reply = (await this.#tray.takeReply(id)) ?? (await this.#giveUp(queue, id, state, language));
        if (reply !== undefined) {
          return reply;
        }
      }
    } catch (error) {
      await briefly(queue.remove(id));
      throw error;
    } finally {
      this.#sent.delete(id);
    }
  }

  /** Even an active job may lack a worker: only a live one would put a dead one's job back. */
  async #giveUp(queue: Queue<JobData>, id: string, state: string, language: string): Promise<Reply | undefined> {
    if (state === 'unknown') {
      return { missing: true };
    }
    const refused =
      state === 'failed'
        ? `The job failed each time that a worker tried it: ${(await queue.getJob(id))?.failedReason}`
        : this.#lackOf(language);
    if (refused === undefined) {
      return undefined;
    }
    await queue.remove(id);
    return { refused };
  }

  /** Takes back the jobs that still wait. */
  async recall(): Promise<void> {
    await Promise.all([...this.#sent].map(([id, language]) => this.#queueOf(language).remove(id)));
  }

  async close(): Promise<void> {
    await briefly(Promise.all([...this.#queues.values()].map((queue) => queue.close())));
    this.#listener.disconnect();
  }
}
