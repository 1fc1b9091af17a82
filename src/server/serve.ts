import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { AssizeError, codeOf, messageOf } from '../support/errors.js';
import { keepPruning } from '../support/prune.js';
import { Database, lockFolder } from './db/database.js';
import { Submissions } from './db/submissions.js';
import { buildApp } from './routes/app.js';
import { Users } from './services/accounts/users.js';
import { type Contest, checkContest } from './services/contest.js';
import { Dispatcher } from './services/dispatcher.js';
import { type JudgingOptions, loadJudgingSetup, type OnClose, startJudging } from './services/judging.js';
import { DEFAULT_SERVER_LIMITS, type ServerLimits } from './services/limits.js';
import { Site } from './services/site.js';

export type { ServeEvent } from './services/judging.js';

/** `signal` cancels the start. A running server is stopped with `close`. */
export interface ServeOptions extends JudgingOptions {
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

const start = async (options: ServeOptions, atClose: OnClose): Promise<string> => {
  const { data, contest, onProgress } = options;
  const warn = (message: string): void => onProgress?.({ type: 'warning', message });
  const setup = await loadJudgingSetup(options, atClose);
  atClose(lockFolder(data));
  const db = new Database(data);
  atClose(() => db.close());
  const judging = await startJudging(setup, options, atClose);
  const { problems, languages } = judging;
  const submissions = new Submissions(db);
  const dispatcher = new Dispatcher(submissions, {
    capacity: judging.capacity,
    obstacleTo: ({ problem, language }) => {
      if (!problems.some(({ id }) => id === problem)) {
        return `Submissions to ${problem} cannot be judged, since it is not served. Add it with --problem.`;
      }
      return languages.some(({ id }) => id === language)
        ? undefined
        : `Submissions in ${language} cannot be judged, since the config has no such language. Add it, and start the server again.`;
    },
    judge: (submission, signal) =>
      judging.judge({ ...submission, source: submissions.sourceOf(submission.id) }, signal),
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
    detectLanguage: judging.detectLanguage,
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
  for (const message of new Set(judging.warnings)) {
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
