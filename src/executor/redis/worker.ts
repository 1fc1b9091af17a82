import { randomUUID } from 'node:crypto';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { type Docket, judgeSource } from '../../judge/judge-source.js';
import { type Runtime, type RuntimeOptions, withRuntime } from '../../languages/runtime.js';
import { findToolchain, MissingToolchain } from '../../languages/toolchain.js';
import type { Verdict } from '../../model/result.js';
import type { Isolation } from '../../sandbox/run.js';
import { AssizeError, messageOf } from '../../support/errors.js';
import { VERSION } from '../../support/package.js';
import { keepPruning } from '../../support/prune.js';
import { requireIsolation } from '../executor.js';
import { type JobData, PREFIX, queueName, type Reply, resultField, TRAY_SECONDS, trayKey } from './protocol.js';
import { briefly, type Connection, connect } from './redis.js';
import { endPresence, RENEW_MS, renewPresence } from './roll.js';
import { MissingData, unpack } from './unpack.js';
import { Refused, vetSource } from './vet.js';

export type WorkerEvent =
  | { type: 'ready'; address: string; languages: string[]; jobs: number }
  | { type: 'judging'; problem: string; language: string }
  | { type: 'judged'; problem: string; language: string; verdict: Verdict }
  | { type: 'warning'; message: string };

/** `signal` stops the worker, once it has finished the jobs that it holds. */
export interface WorkerOptions extends RuntimeOptions {
  /** Like `redis://127.0.0.1:6379`. */
  redis: string;
  /** Run checkers that are TypeScript modules. They run outside the sandbox, so whoever can write to Redis can then run anything here. */
  trustModules?: boolean | undefined;
  /** `none` lets it work where programs cannot be isolated. */
  isolation?: Isolation | undefined;
  onProgress?: ((event: WorkerEvent) => void) | undefined;
}

/** A dead worker's lock lapses within the first, and the job is noticed and queued again within twice the second. */
const STALLING = { lockDuration: 10_000, stalledInterval: 3000, maxStalledCount: 2 };
const KEPT_DOCKETS = 32;
/** Unpacking marks a problem's checker and data as used. Kept for longer, a docket could have them pruned from under it. */
const DOCKET_MS = 600_000;
/** BullMQ's own connections come back a moment after ours. */
const SETTLE_MS = 1500;

const installedLanguages = async ({ config }: Runtime): Promise<string[]> => {
  const found = config.languages.map((language) =>
    findToolchain(language).then(
      () => [language.id],
      (error: unknown) => (error instanceof MissingToolchain ? [] : Promise.reject(error)),
    ),
  );
  return (await Promise.all(found)).flat();
};

const judgeFor = (
  runtime: Runtime,
  redis: Redis,
  { trustModules = false, onProgress }: WorkerOptions,
): ((data: JobData) => Promise<Reply>) => {
  const dockets = new Map<string, Promise<Docket>>();
  let clearedAt = Date.now();
  const docketOf = ({ caller, parcel }: JobData): Promise<Docket> => {
    if (Date.now() - clearedAt > DOCKET_MS) {
      dockets.clear();
      clearedAt = Date.now();
    }
    const docket =
      dockets.get(parcel) ?? unpack(runtime, parcel, (hash) => redis.hgetBuffer(trayKey(caller), hash), trustModules);
    dockets.delete(parcel);
    dockets.set(parcel, docket);
    dockets.delete(dockets.size > KEPT_DOCKETS ? dockets.keys().next().value! : '');
    docket.catch(() => dockets.delete(parcel));
    return docket;
  };
  return async (data) => {
    const { version, source, timeFactor, all } = data;
    try {
      if (version !== VERSION) {
        throw new Refused(
          `A worker has Assize ${VERSION}, and the caller has ${version}. Install the same version on both.`,
        );
      }
      vetSource(source);
      const docket = await docketOf(data);
      const job = { problem: docket.problem.id, language: source.language };
      onProgress?.({ type: 'judging', ...job });
      const languages = runtime.config.languages.map((row) =>
        row.id === source.language && row.timeFactor !== timeFactor ? { ...row, timeFactor } : row,
      );
      const result = await judgeSource({ ...runtime, config: { ...runtime.config, languages } }, docket, source, {
        all,
        width: 1,
      });
      onProgress?.({ type: 'judged', ...job, verdict: result.verdict });
      return { result };
    } catch (error) {
      if (error instanceof MissingData || error instanceof Refused) {
        return error instanceof Refused ? { refused: error.message } : { missing: true };
      }
      throw error;
    }
  };
};

const workIn = async (runtime: Runtime, connection: Connection, options: WorkerOptions): Promise<void> => {
  const { redis, address } = connection;
  const { signal, onProgress } = options;
  requireIsolation(runtime, options.isolation);
  const presence = { languages: await installedLanguages(runtime), jobs: runtime.sandbox.jobs };
  if (presence.languages.length === 0) {
    throw new AssizeError('system', 'No language is installed here. `assize doctor` says how to get each.');
  }
  const stopPruning = keepPruning((message) => onProgress?.({ type: 'warning', message }));
  const judge = judgeFor(runtime, redis, options);
  const handle = async ({ id, data }: Job<JobData>): Promise<void> => {
    const [tray, reply] = [trayKey(data.caller), JSON.stringify(await judge(data))];
    await redis.multi().hset(tray, resultField(id!), reply).expire(tray, TRAY_SECONDS).publish(tray, id!).exec();
  };
  const workers = presence.languages.map((language) =>
    new Worker<JobData>(queueName(language), handle, {
      connection: redis,
      prefix: PREFIX,
      concurrency: presence.jobs,
      ...STALLING,
    })
      .on('failed', (_, error) => onProgress?.({ type: 'warning', message: `A job failed: ${messageOf(error)}` }))
      // A lost connection is told of once, below.
      .on('error', () => undefined),
  );
  const warnOfLoss = (): void => {
    redis.once(
      'close',
      () => signal?.aborted || onProgress?.({ type: 'warning', message: `Lost Redis at ${address}. Trying again.` }),
    );
  };
  warnOfLoss();
  redis.on('ready', warnOfLoss);
  let lostAt = Number.NEGATIVE_INFINITY;
  redis.on('close', () => {
    lostAt = performance.now();
  });
  const id = randomUUID();
  const renewing = setInterval(
    () => redis.status === 'ready' && renewPresence(redis, id, presence).catch(() => undefined),
    RENEW_MS,
  );
  await briefly(renewPresence(redis, id, presence));
  onProgress?.({ type: 'ready', address, ...presence });

  await new Promise((resolve) => (signal?.aborted ? resolve(undefined) : signal?.addEventListener('abort', resolve)));
  // With Redis away no result can be handed in, and the job is redone anyway.
  connection.stopReconnecting();
  const isAway = redis.status !== 'ready' || performance.now() - lostAt < SETTLE_MS;
  const closing = Promise.all(workers.map((worker) => worker.close(isAway)));
  await (isAway ? briefly(closing) : closing);
  // Only now, or callers would give up on the jobs that it was finishing.
  clearInterval(renewing);
  stopPruning();
  await briefly(endPresence(redis, id));
  // Closing the sandbox fails any job that is left, and that must not be handed in as its result.
  redis.disconnect();
};

/** Takes jobs from `grade` and `serve` through Redis, in the languages installed here, until `signal` aborts. */
export const work = async (options: WorkerOptions): Promise<void> => {
  const connection = await connect(options.redis);
  try {
    await withRuntime({ ...options, signal: undefined }, (runtime) => workIn(runtime, connection, options));
  } finally {
    // Disconnecting twice would keep the process for two seconds.
    if (connection.redis.status !== 'end') {
      connection.redis.disconnect();
    }
  }
};
