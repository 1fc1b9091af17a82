import { setTimeout } from 'node:timers/promises';
import { admitted, type Docket, judgeSource, unjudged } from '../../judge/judge-source.js';
import { languageById } from '../../languages/detect.js';
import type { Runtime } from '../../languages/runtime.js';
import type { Source } from '../../languages/source.js';
import type { JudgeResult } from '../../model/result.js';
import { AssizeError } from '../../support/errors.js';
import { VERSION } from '../../support/package.js';
import { eitherSignal, onAbort } from '../../support/signals.js';
import type { Executor, Job } from '../executor.js';
import { Courier } from './courier.js';
import { tellingOfHoldups } from './holdups.js';
import { Lookout, PATIENCE_MS } from './lookout.js';
import { type Packed, pack } from './parcel.js';
import { briefly, type Connection, connect, explainRefusal } from './redis.js';
import { Tray } from './tray.js';

export interface RedisExecutorOptions {
  /** Start with no worker at all, and let a job wait while there is none. For a server, which outlasts its workers. */
  patient?: boolean;
  onWarning?: ((message: string) => void) | undefined;
}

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
  readonly #tray: Tray;
  readonly #courier: Courier;
  readonly #runtime: Runtime;
  readonly #connection: Connection;
  readonly #packed = new WeakMap<Docket, Promise<Packed>>();
  readonly #gone = new AbortController();

  constructor(runtime: Runtime, connection: Connection, { patient = false, onWarning }: RedisExecutorOptions) {
    [this.#runtime, this.#connection] = [runtime, connection];
    const { redis, address } = connection;
    const tell = tellingOfHoldups((message) => onWarning?.(message));
    this.#tray = new Tray(redis);
    this.lookout = new Lookout(redis, patient).on('look', () => {
      if (redis.status === 'ready') {
        this.#tray.keepAlive().catch(() => undefined);
      }
      tell(this.#holdups());
      if (this.lookout.isRedisGone && !patient) {
        this.#gone.abort(
          new AssizeError(
            'system',
            `Redis at ${address} has been away for a minute. Start it, and run the same command to resume.`,
          ),
        );
      }
    });
    this.#courier = new Courier(redis, this.lookout, this.#tray, (language) => this.#lackOf(language));
  }

  async listen(): Promise<void> {
    await briefly(Promise.all([this.#courier.listen(), this.lookout.look()]));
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

  #noWorkerFor(language: string): string {
    const { name } = languageById(this.#runtime.config.languages, language);
    return `No worker at ${this.#connection.address} has ${name}. Start \`assize worker\` on a machine that has it.`;
  }

  #lackOf(language: string): string | undefined {
    return this.lookout.lacksWorkerFor(language) ? this.#noWorkerFor(language) : undefined;
  }

  #holdups(): string[] {
    if (this.lookout.isRedisSilent) {
      return [`Redis at ${this.#connection.address} does not answer. Waiting for it to come back.`];
    }
    return [...this.#courier.awaited]
      .filter((language) => !this.lookout.workers.some(({ languages }) => languages.includes(language)))
      .map((language) => `${this.#noWorkerFor(language)} Waiting for one.`);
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
    const data = { version: VERSION, caller: this.#tray.caller, parcel: packed.hash, source: sent, timeFactor, all };
    let upload: Promise<void> | undefined;
    for (let tries = 0; tries < MAX_UPLOADS; tries++) {
      upload = this.#tray.put(packed, upload);
      await upload;
      const reply = await this.#courier.send(data, signal);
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
    const signal = eitherSignal(this.#gone.signal, given);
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
      const stopListening = onAbort(signal, () => reject(signal.reason));
      this.#judge(job, sent, signal)
        .then(resolve, (error: unknown) => reject(explainRefusal(error, this.#connection.address)))
        .finally(stopListening);
    });
  }

  async close(): Promise<void> {
    this.lookout.close();
    this.#gone.abort(new AssizeError('system', 'The connection to the workers is closed.'));
    await briefly(Promise.all([this.#courier.recall(), this.#tray.remove()]));
    await this.#courier.close();
    this.#connection.redis.disconnect();
  }
}

/** Judges on the workers at a Redis URL. The caller keeps the runtime, and closes it. */
export const openRedisExecutor = async (
  runtime: Runtime,
  url: string,
  options: RedisExecutorOptions = {},
): Promise<Executor> => {
  const { patient = false, onWarning } = options;
  const connection = await connect(url);
  const executor = new RedisExecutor(runtime, connection, options);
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
