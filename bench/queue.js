// What the queue adds to a job: the same cheap submissions graded here, and through a Redis and a worker on loopback.
import { join } from 'node:path';
import { execa } from 'execa';
import { assize, CLI, describeMachine, median, ROOT, write } from './tools.js';

const COUNT = 500;
const port = 20_000 + (process.pid % 20_000);
const url = `redis://127.0.0.1:${port}`;

/** Starts a server, and resolves once it has printed `readyText`, to a function that stops it. */
const start = async (file, args, readyText) => {
  const server = execa(file, args, { cwd: ROOT, stdin: 'ignore', stderr: 'ignore', reject: false });
  await new Promise((resolve, reject) => {
    server.stdout.on('data', (chunk) => String(chunk).includes(readyText) && resolve());
    server.then(({ message }) => reject(new Error(message)));
  });
  return async () => {
    server.kill();
    await server;
  };
};

// A language that needs no compiler and starts at once, so that little but the queue is measured.
const config = write(
  'config.yaml',
  'languages: { text: { extensions: [.txt], tool: cat, run: "{tool} {dir}/{source}" } }',
);
write('one/1.in', '\n');
write('one/1.ans', '0\n');
for (let index = 0; index < COUNT; index++) {
  write(`class/s${index}.txt`, `${index}\n`);
}

const stopRedis = await start(
  'redis-server',
  ['--port', String(port), '--bind', '127.0.0.1', '--save', ''],
  'Ready to accept',
);
const stopWorker = await start(
  process.execPath,
  [CLI, 'worker', '--redis', url, '--config', config, '--json'],
  'languages',
);
let runs = 0;
const msPerJob = (...flags) =>
  assize([
    'grade',
    join(ROOT, 'class'),
    '--problem',
    join(ROOT, 'one'),
    '--config',
    config,
    '--out',
    join(ROOT, `out-${runs++}`),
    ...flags,
  ]).ms / COUNT;
msPerJob();
const rounds = Array.from({ length: 3 }, () => [msPerJob(), msPerJob('--redis', url)]);
const [local, queued] = [0, 1].map((index) => median(rounds.map((round) => round[index])));
console.log(
  `${describeMachine()}\nA job takes ${local.toFixed(1)} ms here and ${queued.toFixed(1)} ms through the queue, which adds ${(queued - local).toFixed(1)} ms`,
);
await stopWorker();
await stopRedis();
