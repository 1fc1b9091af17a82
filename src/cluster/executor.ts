import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Executor, Job } from '../judge/executor.js';
import { admitted, type Docket, judgeSource, unjudged } from '../judge/judge-source.js';
import type { JudgeResult } from '../judge/result.js';
import { languageById } from '../language/detect.js';
import type { Runtime } from '../language/runtime.js';
import type { Source } from '../language/source.js';
import { AssizeError } from '../support/errors.js';
import { VERSION } from '../support/package.js';
import { Lookout, PATIENCE_MS } from './lookout.js';
import { type Packed, pack } from './parcel.js';
import { type JobData, PREFIX, queueName, type Reply } from './protocol.js';
import { briefly, type Connection, connect, explainRefusal } from './redis.js';
import { Tray } from './tray.js';

export interface RedisExecutorOptions {
  /** Start with no worker at all, and let a job wait while there is none. For a server, which outlasts its workers. */
  patient?: boolean;
  onWarning?: (message: string) => void;
}

const JOB_OPTIONS = { attempts: 3, backoff: 500, removeOnComplete: true, removeOnFail: { age: 600 } };
const MAX_UPLOADS = 4;

/** The worker's paths mean nothing here. */
const withOwnPaths = (result: JudgeResult, { tests }: Docket): JudgeResult => ({
  ...result,
  tests: result.tests.map((test, index) => {
    const { inputPath, answerPath } = tests[index]!;
    return test.failure ? { ...test, failure: { ...test.failure, inputPath, answerPath } } : test;
  }),
});

class RedisExecutor implements Executor {
  readonly lookout: Lookout;
  readonly tray: Tray;
  readonly #runtime: Runtime;
  readonly #connection: Connection;
  readonly #listener: Redis;
  readonly #queues = new Map<string, Queue<JobData>>();
  readonly #packed = new WeakMap<Docket, Promise<Packed>>();
  /** The jobs in Redis, each with its queue. */
  readonly #sent = new Map<string, Queue<JobData>>();
  readonly #gone = new AbortController();

  constructor(runtime: Runtime, connection: Connection, isPatient: boolean) {
    [this.#runtime, this.#connection] = [runtime, connection];
    const { redis, address } = connection;
    this.tray = new Tray(redis);
    this.lookout = new Lookout(redis, isPatient).on('look', () => {
      if (redis.status === 'ready') {
        this.tray.keepAlive().catch(() => undefined);
      }
      if (this.lookout.isRedisGone && !isPatient) {
        this.#gone.abort(
          new AssizeError(
            'system',
            `Redis at ${address} has been away for a minute. Start it, and run the same command to resume.`,
          ),
        );
      }
    });
    this.#listener = redis
      .duplicate()
      .on('error', () => undefined)
      .on('message', (_, job: string) => this.lookout.emit(`reply ${job}`));
  }

  async listen(): Promise<void> {
    // A reply that is not announced is still found, at the next look.
    await briefly(Promise.all([this.#listener.subscribe(this.tray.key), this.lookout.look()]));
  }

  /** Twice the workers' slots, so that each has its next job waiting. */
  get capacity(): number {
    return (
      2 *
      Math.max(
        2,
        this.lookout.workers.reduce((sum, { jobs }) => sum + jobs, 0),
      )
    );
  }

  #queueOf(language: string): Queue<JobData> {
    const options = { connection: this.#connection.redis, prefix: PREFIX, streams: { events: { maxLen: 10 } } };
    const queue =
      this.#queues.get(language) ?? new Queue<JobData>(queueName(language), options).on('error', () => undefined);
    this.#queues.set(language, queue);
    return queue;
  }

  /** Resolves to true for an announced reply, or to false at the next look, since an announcement can be lost. */
  #news(id: string): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (isReply: boolean) => (): void => {
        this.lookout.off(`reply ${id}`, onReply).off('look', onLook);
        resolve(isReply);
      };
      const [onReply, onLook] = [settle(true), settle(false)];
      this.lookout.on(`reply ${id}`, onReply).on('look', onLook);
    });
  }

  /** One job's way through the queue. A job that Redis has forgotten counts as missing data, and so is sent again. */
  async #send(data: JobData, signal: AbortSignal): Promise<Reply> {
    const [id, { language }] = [randomUUID(), data.source];
    const queue = this.#queueOf(language);
    signal.throwIfAborted();
    this.#sent.set(id, queue);
    try {
      let news = this.#news(id);
      await queue.add('judge', data, { ...JOB_OPTIONS, jobId: id });
      for (;;) {
        const isAnnounced = await news;
        signal.throwIfAborted();
        news = this.#news(id);
        // Asked before the reply, which a worker leaves before its job ends.
        const state = isAnnounced ? 'active' : await queue.getJobState(id);
        const reply = (await this.tray.takeReply(id)) ?? (await this.#giveUp(queue, id, state, language));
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

  #lackOf(language: string): string | undefined {
    const { name } = languageById(this.#runtime.config.languages, language);
    return this.lookout.lacksWorkerFor(language)
      ? `No worker at ${this.#connection.address} has ${name}. Start \`assize worker\` on a machine that has it.`
      : undefined;
  }

  async #judge({ docket, source, all }: Job, sent: Source, signal: AbortSignal): Promise<JudgeResult> {
    const lack = this.#lackOf(sent.language);
    if (lack !== undefined) {
      return unjudged(this.#runtime, docket, source, lack);
    }
    const packing = this.#packed.get(docket) ?? pack(this.#runtime, docket);
    this.#packed.set(docket, packing);
    packing.catch(() => this.#packed.delete(docket));
    const packed = await packing;
    const { timeFactor } = languageById(this.#runtime.config.languages, sent.language);
    const data = { version: VERSION, caller: this.tray.caller, parcel: packed.hash, source: sent, timeFactor, all };
    let upload: Promise<void> | undefined;
    for (let tries = 0; tries < MAX_UPLOADS; tries++) {
      upload = this.tray.put(packed, upload);
      await upload;
      const reply = await this.#send(data, signal);
      if (!('missing' in reply)) {
        return 'result' in reply
          ? withOwnPaths(reply.result, docket)
          : unjudged(this.#runtime, docket, source, reply.refused);
      }
    }
    return unjudged(
      this.#runtime,
      docket,
      source,
      "Redis keeps losing the problem's data. Give it more memory, and the policy noeviction.",
    );
  }

  async judge(job: Job, given: AbortSignal | undefined): Promise<JudgeResult> {
    const signal = AbortSignal.any([this.#gone.signal, ...(given ? [given] : [])]);
    signal.throwIfAborted();
    let sent: Source;
    try {
      sent = admitted(this.#runtime, job.source, job.docket.problem);
    } catch {
      // The problem does not take it. Judging says why, and runs nothing.
      return judgeSource({ ...this.#runtime, signal }, job.docket, job.source, { width: 1 });
    }
    // A command waits for as long as Redis is away, and an abort must not.
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal.reason);
      signal.addEventListener('abort', abort);
      this.#judge(job, sent, signal)
        .then(resolve, (error: unknown) => reject(explainRefusal(error, this.#connection.address)))
        .finally(() => signal.removeEventListener('abort', abort));
    });
  }

  async close(): Promise<void> {
    this.lookout.close();
    this.#gone.abort(new AssizeError('system', 'The connection to the workers is closed.'));
    await briefly(Promise.all([...[...this.#sent].map(([id, queue]) => queue.remove(id)), this.tray.remove()]));
    await briefly(Promise.all([...this.#queues.values()].map((queue) => queue.close())));
    this.#listener.disconnect();
    this.#connection.redis.disconnect();
  }
}

/** Judges on the workers at a Redis URL. The caller keeps the runtime, and closes it. */
export const openRedisExecutor = async (
  runtime: Runtime,
  url: string,
  { patient = false, onWarning }: RedisExecutorOptions = {},
): Promise<Executor> => {
  const connection = await connect(url);
  const executor = new RedisExecutor(runtime, connection, patient);
  await executor.listen();
  for (let waited = 0; !patient && executor.lookout.workers.length === 0 && waited < PATIENCE_MS.start; waited += 250) {
    await setTimeout(250);
  }
  const message = `No worker is connected to Redis at ${connection.address}. Start one with \`assize worker --redis URL\`.`;
  if (executor.lookout.workers.length === 0 && !patient) {
    await executor.close();
    throw new AssizeError('system', message);
  }
  if (executor.lookout.workers.length === 0) {
    onWarning?.(message);
  }
  return executor;
};
