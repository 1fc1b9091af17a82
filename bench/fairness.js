// How long one account's slow programs delay another's verdict, in slow runs.
// Flags: `--jobs N` (by default, 1 and then 2), and `--redis URL` to judge on one worker that is started here.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { assize, CLI, describeMachine, median, ROOT, write } from './tools.js';

const TESTS = 150;
const ROUNDS = 5;
const SLOW_WAITING = 6;
const TIME_LIMIT_MS = 1000;

const { values: flags } = parseArgs({ options: { jobs: { type: 'string' }, redis: { type: 'string' } } });

for (let n = 1; n <= TESTS; n++) {
  write(`double/${n}.in`, `${n}\n`);
  write(`double/${n}.ans`, `${2 * n}\n`);
}

let sources = 0;
/** No two are the same, so each is compiled. */
const sourceOf = (spinMs) => `#include <stdio.h>
#include <time.h>
int main(void) {
  int n;
  while (clock() < ${spinMs} * (CLOCKS_PER_SEC / 1000)) {}
  return scanf("%d", &n) != 1 || printf("%d", 2 * n) < 0;
} // ${sources++}
`;

/** With several jobs, one that is a little over the limit is run again alone. */
const SLOW_PROGRAMS = { endless: 100 * TIME_LIMIT_MS, 'just over the limit': 1.3 * TIME_LIMIT_MS };

const start = async (args) => {
  const child = spawn(process.execPath, [CLI, ...args, '--json'], { stdio: ['ignore', 'pipe', 'ignore'] });
  process.on('exit', () => child.kill());
  const [announcement] = await once(child.stdout, 'data');
  child.stdout.resume();
  return { child, ...JSON.parse(announcement) };
};

const clientOf = (url, data, name) => {
  const { token } = JSON.parse(assize(['user', 'add', name, '--data', data, '--json']).stdout);
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  /** Resolves to the time until the result, and the result. */
  return async (source, pollMs) => {
    const sentAt = performance.now();
    const body = JSON.stringify({ problem: 'double', filename: 'a.c', source });
    const { id } = await (await fetch(`${url}/api/submissions`, { method: 'POST', headers, body })).json();
    for (;;) {
      await setTimeout(pollMs);
      const { result } = await (await fetch(`${url}/api/submissions/${id}`, { headers })).json();
      if (result !== null) {
        return { ms: performance.now() - sentAt, result };
      }
    }
  };
};

const timeQuick = async (judge) => {
  const { ms, result } = await judge(sourceOf(0), 20);
  if (result.verdict !== 'AC') {
    throw new Error(`The quick program got ${result.verdict}.`);
  }
  return ms;
};

const measure = async (jobs, name, spinMs) => {
  const data = join(ROOT, `site ${jobs} ${name}`);
  const common = ['--jobs', jobs, ...(flags.redis === undefined ? [] : ['--redis', flags.redis])];
  const worker = flags.redis === undefined ? [] : [await start(['worker', ...common])];
  const limits = ['--time-limit', `${TIME_LIMIT_MS}ms`, '--max-submissions', '1000'];
  const server = await start([
    'serve',
    '-p',
    join(ROOT, 'double'),
    '--data',
    data,
    '--port',
    '0',
    ...limits,
    ...common,
  ]);
  const [judgeQuick, judgeSlow] = ['quick', 'slow'].map((user) => clientOf(server.url, data, user));

  const unhindered = [];
  for (let round = 0; round < 3; round++) {
    unhindered.push(await timeQuick(judgeQuick));
  }
  const slowRunsMs = [];
  let isOver = false;
  const keepSubmitting = async () => {
    while (!isOver) {
      const { result } = await judgeSlow(sourceOf(spinMs), 200);
      slowRunsMs.push(result.tests[0].wallMs);
    }
  };
  const slow = Promise.allSettled(Array.from({ length: SLOW_WAITING }, keepSubmitting));
  const delays = [];
  for (let round = 0; round < ROUNDS; round++) {
    // The first round comes before the slow account has used much time, and the others meet its runs at different points.
    await setTimeout((0.5 + 1.2 * round) * TIME_LIMIT_MS);
    delays.push((await timeQuick(judgeQuick)) - median(unhindered));
  }
  isOver = true;
  await Promise.all([server, ...worker].map(({ child }) => child.kill() && once(child, 'exit')));
  await slow;

  const runMs = median(slowRunsMs);
  const inRuns = (ms) => (ms / runMs).toFixed(1);
  console.log(
    `--jobs ${jobs}, ${name}: a verdict takes ${median(unhindered).toFixed(0)} ms alone, and a slow run ${runMs.toFixed(0)} ms. ` +
      `Delay in slow runs: median ${inRuns(median(delays))}, most ${inRuns(Math.max(...delays))}`,
  );
};

console.log(describeMachine());
for (const jobs of flags.jobs === undefined ? ['1', '2'] : [flags.jobs]) {
  for (const [name, spinMs] of Object.entries(SLOW_PROGRAMS)) {
    await measure(jobs, name, spinMs);
  }
}
