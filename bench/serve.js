// 200 users submit 1,000 solutions to a server on loopback, and read pages until all are judged.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { assize, CLI, describeMachine, ROOT, write } from './tools.js';

const USERS = 200;
const SUBMISSIONS_PER_USER = 5;
const GIVE_UP_MS = 15 * 60_000;
const RIGHT = readFileSync('problems/willows/solutions/accepted/dp.c', 'utf8');
const WRONG = '#include <stdio.h>\nint main(void) { return puts("2") < 0; }\n';

const data = join(ROOT, 'site');
const roster = write('roster.csv', Array.from({ length: USERS }, (_, index) => `user${index}\n`).join(''));
const { users } = JSON.parse(assize(['user', 'add', '--roster', roster, '--data', data, '--json']).stdout);
const server = spawn(
  process.execPath,
  [CLI, 'serve', '--problem', 'willows', '--data', data, '--port', '0', '--json'],
  { stdio: ['ignore', 'pipe', 'ignore'] },
);
process.on('exit', () => server.kill());
const { url } = JSON.parse((await once(server.stdout, 'data'))[0]);

for (const user of users) {
  const response = await fetch(`${url}/sign-in`, {
    method: 'POST',
    body: new URLSearchParams(user),
    redirect: 'manual',
  });
  user.cookie = response.headers.get('set-cookie').split(';')[0];
}

const start = performance.now();
const times = [];
const verdicts = { AC: 0, WA: 0 };

const readPage = async ({ cookie }, path) => {
  const before = performance.now();
  const response = await fetch(url + path, { headers: { cookie }, redirect: 'manual' });
  await response.text();
  times.push(response.status === 200 ? performance.now() - before : Number.POSITIVE_INFINITY);
};

/** Sends five solutions a few seconds apart, and reads a page about every five seconds until they are judged. */
const compete = async (user, index) => {
  const headers = { authorization: `Bearer ${user.token}`, 'content-type': 'application/json' };
  const waiting = [];
  await setTimeout((5000 * index) / USERS);
  for (
    let step = 0;
    (step < SUBMISSIONS_PER_USER || waiting.length > 0) && performance.now() - start < GIVE_UP_MS;
    step++
  ) {
    if (step < SUBMISSIONS_PER_USER) {
      const source = `${step === SUBMISSIONS_PER_USER - 1 ? RIGHT : WRONG}// ${index} ${step}\n`;
      const response = await fetch(`${url}/api/submissions`, {
        method: 'POST',
        headers,
        body: JSON.stringify({ problem: 'willows', filename: 'a.c', source }),
      });
      waiting.push((await response.json()).id);
    }
    await readPage(
      user,
      ['/scoreboard', '/problems/willows', '/submissions', `/submissions/${waiting[0]}`][(index + step) % 4],
    );
    for (let result = {}; result && waiting.length > 0; ) {
      ({ result } = await (await fetch(`${url}/api/submissions/${waiting[0]}`, { headers })).json());
      if (result) {
        verdicts[result.verdict] = (verdicts[result.verdict] ?? 0) + 1;
        waiting.shift();
      }
    }
    await setTimeout(5000);
  }
};

await Promise.all(users.map(compete));
server.kill();
times.sort((a, b) => a - b);
const quantile = (share) => times[Math.floor(share * (times.length - 1))].toFixed(0);
console.log(
  `${describeMachine()}\n${USERS * SUBMISSIONS_PER_USER} sent, and judged in ${((performance.now() - start) / 1000).toFixed(0)} s: ${JSON.stringify(verdicts)}`,
);
console.log(
  `${times.length} pages: median ${quantile(0.5)} ms, 95th percentile ${quantile(0.95)} ms, slowest ${quantile(1)} ms`,
);
process.exitCode = verdicts.AC === USERS && verdicts.WA === USERS * (SUBMISSIONS_PER_USER - 1) ? 0 : 1;
