// What the queue adds to a job: the same cheap submissions graded here, and through a Redis and a worker on loopback.
import { join } from 'node:path';
import { assize, CLI, describeMachine, median, ROOT, startProcess, startRedis, write } from './tools.js';

const COUNT = 500;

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

const { url, stop: stopRedis } = await startRedis();
const { stop: stopWorker } = await startProcess(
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
