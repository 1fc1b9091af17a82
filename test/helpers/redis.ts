import { once } from 'node:events';
import { createServer } from 'node:net';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { assize } from './cli.js';
import { fileWith, folderWith } from './files.js';
import { needs } from './needs.js';

export const freePort = async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  server.close();
  return port;
};

/** Resolves when a process has printed `text`. */
export const printed = (subprocess, text, stream = 'stdout') =>
  new Promise((resolve, reject) => {
    let seen = '';
    subprocess[stream].on('data', (chunk) => {
      seen += chunk;
      if (seen.includes(text)) {
        resolve(seen);
      }
    });
    subprocess.then(({ stderr }) => reject(new Error(`It ended without printing "${text}": ${stderr}`)));
  });

const endWithTest = (context, subprocess) =>
  context.onTestFinished(async () => {
    subprocess.kill('SIGKILL');
    await subprocess;
  });

export const PASSWORD = 'open-sesame';

/** A Redis of the test's own, on loopback, that saves nothing. */
export const startRedis = async (context, given?, moreFlags = []) => {
  needs(context, 'redis-server');
  const port = given ?? (await freePort());
  const flags = ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--requirepass', PASSWORD];
  const server = execa('redis-server', [...flags, ...moreFlags], { cwd: folderWith(), reject: false });
  endWithTest(context, server);
  await printed(server, 'Ready to accept');
  return { server, port, url: `redis://:${PASSWORD}@127.0.0.1:${port}` };
};

/** A connection that is closed when the test ends. */
export const redisClient = (context, url) => {
  const client = new Redis(url, { maxRetriesPerRequest: null }).on('error', () => undefined);
  context.onTestFinished(() => client.disconnect());
  return client;
};

/** A worker with a cache of its own, as on another machine. */
export const startWorker = async (context, url, flags = [], cache = folderWith()) => {
  const worker = assize(['worker', '--redis', url, '--jobs', '1', ...flags], { env: { ASSIZE_CACHE_DIR: cache } });
  endWithTest(context, worker);
  await printed(worker, 'Ready at');
  return { worker };
};

/** Flags for a worker that takes only C, and so starts quickly. */
export const onlyC = () => {
  const others = BUILT_IN_LANGUAGES.filter(({ id }) => id !== 'c').map(({ id }) => `${id}: { tool: not-installed }`);
  return ['--config', fileWith('config.yaml', `languages: { ${others.join(', ')} }`)];
};
