import { randomUUID } from 'node:crypto';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { BlobStore } from './blob-store.js';
import { waitBriefly } from './connection.js';
import { type JobData, PREFIX, type QueueKind, queueName, type Reply } from './protocol.js';
import type { WorkerMonitor } from './worker-monitor.js';

const JOB_OPTIONS = { attempts: 3, backoff: 500, removeOnComplete: true, removeOnFail: { age: 600 } };

/** Returns the reason once a language's jobs should wait no longer. */
type GiveUpReason = (language: string) => string | undefined;

/** Adds jobs to their language's queue, and waits for the replies. */
export class JobClient {
  readonly #redis: Redis;
  readonly #monitor: WorkerMonitor;
  readonly #store: BlobStore;
  readonly #giveUpReason: GiveUpReason;
  readonly #subscriber: Redis;
  readonly #queues = new Map<string, Queue<JobData>>();
  /** The jobs that have no reply yet, by id. */
  readonly #pending = new Map<string, Pick<JobData, 'language' | 'owner'> & { queue: Queue<JobData> }>();
  /** The jobs that nobody waits for any more, by id. A worker may still store a reply to one. */
  readonly #abandoned = new Map<string, Queue<JobData>>();

  constructor(redis: Redis, monitor: WorkerMonitor, store: BlobStore, giveUpReason: GiveUpReason) {
    this.#redis = redis;
    this.#monitor = monitor;
    this.#store = store;
    this.#giveUpReason = giveUpReason;
    this.#subscriber = redis
      .duplicate()
      .on('error', () => undefined)
      .on('message', (_, job: string) => monitor.emit(`reply ${job}`));
  }

  async subscribe(): Promise<void> {
    await this.#subscriber.subscribe(this.#store.key);
  }

  get pendingLanguages(): ReadonlySet<string> {
    return new Set([...this.#pending.values()].map(({ language }) => language));
  }

  #queueKindFor({ language, owner }: JobData): QueueKind {
    const pending = [...this.#pending.values()].filter((job) => job.language === language);
    const workers = this.#monitor.workers.filter(({ languages }) => languages.includes(language));
    const hasFreeSlot = pending.length < workers.reduce((sum, { jobs }) => sum + jobs, 0);
    return hasFreeSlot || pending.every((job) => job.owner === owner) ? 'judge' : 'share';
  }

  #queueFor(data: JobData): Queue<JobData> {
    const name = queueName(data.language, this.#queueKindFor(data));
    const options = { connection: this.#redis, prefix: PREFIX, streams: { events: { maxLen: 10 } } };
    const queue = this.#queues.get(name) ?? new Queue<JobData>(name, options).on('error', () => undefined);
    this.#queues.set(name, queue);
    return queue;
  }

  /** An announcement of a reply can be lost, so each poll is also a time to look for one. */
  #nextReplyOrPoll(id: string): Promise<'reply' | 'poll'> {
    return new Promise((resolve) => {
      const onReply = (): void => settle('reply');
      const onPoll = (): void => settle('poll');
      const settle = (event: 'reply' | 'poll'): void => {
        this.#monitor.off(`reply ${id}`, onReply).off('poll', onPoll);
        resolve(event);
      };
      this.#monitor.on(`reply ${id}`, onReply).on('poll', onPoll);
    });
  }

  /** Sends one job to the workers that have its language. A job that Redis has lost gets the reply `missing`. */
  async send(data: JobData, signal: AbortSignal): Promise<Reply> {
    const { language, owner } = data;
    const id = randomUUID();
    const queue = this.#queueFor(data);
    signal.throwIfAborted();
    this.#pending.set(id, { language, owner, queue });
    try {
      let nextEvent = this.#nextReplyOrPoll(id);
      await queue.add('judge', data, { ...JOB_OPTIONS, jobId: id });
      for (;;) {
        const event = await nextEvent;
        signal.throwIfAborted();
        nextEvent = this.#nextReplyOrPoll(id);
        // The state is read before the reply, because a worker stores its reply before the job ends.
        const state = event === 'reply' ? 'active' : await queue.getJobState(id);
        const reply = (await this.#store.takeReply(id)) ?? (await this.#replyIfHopeless(queue, id, state, language));
        if (reply !== undefined) {
          return reply;
        }
      }
    } catch (error) {
      this.#abandoned.set(id, queue);
      await waitBriefly(queue.remove(id));
      throw error;
    } finally {
      this.#pending.delete(id);
    }
  }

  /** Even an active job may have no worker, since only a live worker puts a dead one's job back in the queue. */
  async #replyIfHopeless(
    queue: Queue<JobData>,
    id: string,
    state: string,
    language: string,
  ): Promise<Reply | undefined> {
    if (state === 'unknown') {
      return { missing: true };
    }
    const refused =
      state === 'failed'
        ? `The job failed each time that a worker tried it: ${(await queue.getJob(id))?.failedReason}`
        : this.#giveUpReason(language);
    if (refused === undefined) {
      return undefined;
    }
    await queue.remove(id);
    return state === 'failed' ? { refused, machineFault: true } : { refused };
  }

  /** Frees what Redis holds for no job. A reply may be as large as a program's output. */
  async removeLeftovers(): Promise<void> {
    for (const [id, queue] of this.#abandoned) {
      const hasEnded = ['unknown', 'completed', 'failed'].includes(await queue.getJobState(id));
      if (hasEnded) {
        await this.#store.dropReply(id);
        this.#abandoned.delete(id);
      }
    }
    if (this.#pending.size === 0) {
      await this.#store.removeIfIdle();
    }
  }

  async removePendingJobs(): Promise<void> {
    await Promise.all([...this.#pending].map(([id, { queue }]) => queue.remove(id)));
  }

  async close(): Promise<void> {
    await waitBriefly(Promise.all([...this.#queues.values()].map((queue) => queue.close())));
    this.#subscriber.disconnect();
  }
}
