import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { type Executor, localExecutor, requireIsolation } from '../executor/executor.js';
import { loadProblems } from '../grade/grade.js';
import { type Docket, openDocket } from '../judge/judge-source.js';
import { machineWarnings } from '../judge/warnings.js';
import { openRuntime, type Runtime, type RuntimeOptions } from '../languages/runtime.js';
import { sourceOfText } from '../languages/source.js';
import type { Problem } from '../model/problem.js';
import type { Isolation } from '../sandbox/run.js';
import { AssizeError, codeOf, messageOf } from '../support/errors.js';
import { keepPruning } from '../support/prune.js';
import { Users } from './accounts/users.js';
import { type Contest, checkContest } from './contest/contest.js';
import { Dispatcher } from './dispatcher.js';
import { buildApp } from './http/app.js';
import { DEFAULT_SERVER_LIMITS, type ServerLimits } from './limits.js';
import { Site } from './site.js';
import { Database, lockFolder } from './store/database.js';
import { Submissions } from './store/submissions.js';

export type ServeEvent =
  { type: 'generating'; problem: string; done: number; total: number } | { type: 'warning'; message: string };

/** `signal` cancels the start. A running server is stopped with `close`. */
export interface ServeOptions extends RuntimeOptions {
  problems: readonly (Problem | string)[];
  /** The folder for the database. */
  data: string;
  /** By default, 8080. With 0, any free one. */
  port?: number | undefined;
  /** By default, 127.0.0.1. */
  host?: string | undefined;
  title?: string | undefined;
  /** By default it is practice, open at all times. */
  contest?: Contest | undefined;
  limits?: { [Name in keyof ServerLimits]?: number | undefined } | undefined;
  /** Believe the address and protocol that one proxy in front reports. */
  behindProxy?: boolean | undefined;
  /** Judge on the workers at this Redis URL, and not in this process. */
  redis?: string | undefined;
  seed?: string | undefined;
  /** `none` lets it go on where programs cannot be isolated. */
  isolation?: Isolation | undefined;
  onProgress?: ((event: ServeEvent) => void) | undefined;
}

export interface Server {
  url: string;
  /** Submissions that are not finished are judged after the next start. */
  close(): Promise<void>;
}

const listen = async (app: FastifyInstance, { port = 8080, host = '127.0.0.1' }: ServeOptions): Promise<string> => {
  try {
    await app.listen({ port, host });
  } catch (error) {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new AssizeError(
      'usage',
      `Cannot listen on port ${port} of ${host}: ${cause}. Choose another with --port or --host.`,
      { cause: error },
    );
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
};

const openExecutor = async (
  runtime: Runtime,
  { redis }: ServeOptions,
  warn: (message: string) => void,
): Promise<Executor> =>
  redis === undefined
    ? localExecutor(runtime)
    : (await import('../executor/redis/executor.js')).openRedisExecutor(runtime, redis, {
        patient: true,
        onWarning: warn,
      });

/** `atClose` takes each clean-up, to be run from the last to the first. */
const start = async (options: ServeOptions, atClose: (cleanUp: () => unknown) => void): Promise<string> => {
  const { data, contest, seed, onProgress = (): void => undefined } = options;
  const warn = (message: string): void => onProgress({ type: 'warning', message });
  const given = await loadProblems(options.problems);
  const runtime = await openRuntime(options);
  atClose(() => runtime.sandbox.close());
  requireIsolation(runtime, options.isolation);
  atClose(lockFolder(data));
  const db = new Database(data);
  atClose(() => db.close());
  runtime.sandbox.hide(data);
  const executor = await openExecutor(runtime, options, warn);
  atClose(() => executor.close());

  const dockets = new Map<string, Docket>();
  for (const problem of given) {
    dockets.set(
      problem.id,
      await openDocket(runtime, problem, {
        seed,
        onProgress: (event) => onProgress({ ...event, problem: problem.id }),
      }),
    );
  }
  const problems = [...dockets.values()].map(({ problem }) => problem);
  const { languages } = runtime.config;
  const submissions = new Submissions(db);
  const dispatcher = new Dispatcher(submissions, {
    capacity: () => executor.capacity,
    obstacleTo: ({ problem, language }) => {
      if (!dockets.has(problem)) {
        return `Submissions to ${problem} cannot be judged, since it is not served. Add it with --problem.`;
      }
      return languages.some(({ id }) => id === language)
        ? undefined
        : `Submissions in ${language} cannot be judged, since the config has no such language. Add it, and start the server again.`;
    },
    judge: ({ id, problem, filename, language }, signal) =>
      executor.judge(
        {
          docket: dockets.get(problem)!,
          source: sourceOfText(filename, submissions.sourceOf(id), languages, language),
          all: false,
        },
        signal,
      ),
    onError: warn,
  });
  atClose(() => dispatcher.stop());
  const limits = {
    ...DEFAULT_SERVER_LIMITS,
    ...Object.fromEntries(Object.entries(options.limits ?? {}).filter(([, value]) => value !== undefined)),
  };
  const site = new Site({
    title: options.title ?? 'Assize',
    problems,
    languages,
    contest,
    limits,
    db,
    users: new Users(db),
    submissions,
    dispatcher,
  });
  const app = await buildApp(site, { behindProxy: options.behindProxy ?? false, onError: warn });
  atClose(() => app.close());
  const url = await listen(app, options);

  dispatcher.requeue(submissions.all().filter(({ status }) => status !== 'done'));
  atClose(keepPruning(warn));
  for (const message of new Set(
    problems.flatMap(({ limits, warnings = [] }) => [
      ...machineWarnings(runtime.sandbox.machine, limits.memoryBytes),
      ...warnings,
    ]),
  )) {
    warn(message);
  }
  return url;
};

/** Starts the web judge. It resolves once the tests are made and it is listening. */
export const serve = async (options: ServeOptions): Promise<Server> => {
  if (options.contest !== undefined) {
    checkContest(options.contest);
  }
  const cleanUps: (() => unknown)[] = [];
  const close = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) {
      await cleanUp();
    }
  };
  try {
    return { url: await start(options, (cleanUp) => cleanUps.push(cleanUp)), close };
  } catch (error) {
    await close();
    throw error;
  }
};
