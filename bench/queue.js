// What the queue adds to a job: the same cheap submissions graded here, and through a Redis and a worker on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { assize, CLI, describeMachine, median, ROOT, write } from './tools.js';

const COUNT = 500;
const port = 20_000 + (process.pid % 20_000);
const url = `redis://127.0.0.1:${port}`;

const start = async (file, args, readyText) => {
  const child = spawn(file, args, { cwd: ROOT, stdio: ['ignore', 'pipe', 'ignore'] });
  process.on('exit', () => child.kill());
  while (!String((await once(child.stdout, 'data'))[0]).includes(readyText)) {}
  child.stdout.resume();
  return child;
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

const redis = await start(
  'redis-server',
  ['--port', String(port), '--bind', '127.0.0.1', '--save', ''],
  'Ready to accept',
);
const worker = await start(
  process.execPath,
  [CLI, 'worker', '--redis', url, '--config', config, '--json'],
  'languages',
);
let runs = 0;
const grading = (...flags) =>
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
grading();
const rounds = Array.from({ length: 3 }, () => [grading(), grading('--redis', url)]);
const [local, queued] = [0, 1].map((index) => median(rounds.map((round) => round[index])));
console.log(
  `${describeMachine()}\nA job takes ${local.toFixed(1)} ms here and ${queued.toFixed(1)} ms through the queue, which adds ${(queued - local).toFixed(1)} ms`,
);
worker.kill();
await once(worker, 'exit');
redis.kill();
