// A large contest on loopback. docs/performance.md describes the load. Usage: npm run bench:serve -- [--help]
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import yargs from 'yargs';
import { Client } from './site/client.js';
import { contestantOf, ORGANISER, PAGES, problemOf } from './site/pages.js';
import { ACCOUNTS, SUBMISSIONS, seedAccounts, seedSubmissions, sourceOf, writeProblems } from './site/seed.js';
import { CLI, describeMachine, median, ROOT, startProcess, startRedis } from './tools.js';

const HOUR = 3_600_000;

const options = yargs(process.argv.slice(2))
  .scriptName('npm run bench:serve --')
  .options({
    seconds: { default: 60, describe: 'How long the load lasts' },
    scoreboards: { default: 1000, describe: 'How many are open' },
    reads: { default: 30, describe: 'Other pages read in a second' },
    submissions: { default: 2, describe: 'New submissions in a second' },
    redis: { default: true, describe: 'Judge on a worker. With --no-redis, the server judges', type: 'boolean' },
    frozen: { default: false, describe: 'Freeze the scoreboard', type: 'boolean' },
    profile: { describe: "A folder for the server's CPU profile", type: 'string' },
  })
  .version(false)
  .strict()
  .parseSync();

const data = join(ROOT, 'site');
const start = Date.now() - 3 * HOUR;
const problems = writeProblems();
const redis = options.redis ? await startRedis() : undefined;
const worker =
  redis && (await startProcess(process.execPath, [CLI, 'worker', '--redis', redis.url, '--json'], 'languages'));

const startServer = async (nodeFlags = []) => {
  const flags = [
    ...problems.flatMap((folder) => ['--problem', folder]),
    ...['--data', data, '--port', '0', '--json', '--start', new Date(start).toISOString(), '--end', '5h'],
    ...(options.frozen ? ['--freeze', '3h'] : []),
    ...(redis ? ['--redis', redis.url] : []),
  ];
  const server = await startProcess(process.execPath, [...nodeFlags, CLI, 'serve', ...flags], '}');
  return { ...server, client: new Client(JSON.parse(server.output).url) };
};

const submit = async (client, userId, problem, source) => {
  const body = { contest: 'main', problem, filename: 'a.c', source };
  return { userId, ...JSON.parse(await client.request('Submit', userId, '/api/submissions', body)) };
};

const verdictOf = async (client, { id, userId }) => {
  for (let tries = 0; id !== undefined && tries < 600; tries++) {
    const { result } = JSON.parse(await client.request('Poll', userId, `/api/submissions/${id}`));
    if (result) {
      return result.verdict;
    }
    await setTimeout(200);
  }
  throw new Error(`Submission ${id} was not judged. ${client.failures.join('. ')}`);
};

const seed = async () => {
  const { client, stop } = await startServer();
  seedAccounts(data);
  for (const isRight of [true, false]) {
    await verdictOf(client, await submit(client, 2, problemOf(0), sourceOf(isRight)));
  }
  client.close();
  await stop();
  seedSubmissions(data, start);
};

/** Calls `work` on time, whether or not earlier calls have ended, so that a slow server does not lighten its own load. */
const atRate = async (perSecond, count, work) => {
  const begin = performance.now();
  const calls = [];
  for (let number = 0; number < count; number++) {
    await setTimeout(Math.max(0, begin + (1000 * number) / perSecond - performance.now()));
    calls.push(work(number));
  }
  return Promise.all(calls);
};

/** Of the thread that answers requests. */
const cpuMsOf = (pid) => Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, 'utf8'), 10) / 1e6;

/** By kind, what one page costs a server that has nothing else to do. Other work on the machine changes this little. */
const measureCosts = async (client, pid) => {
  const costs = new Map();
  for (const [kind, { visit }] of Object.entries(PAGES)) {
    const each = [];
    for (let number = 0; number < 30; number++) {
      const before = cpuMsOf(pid);
      await client.request(kind, ...visit(number));
      each.push(cpuMsOf(pid) - before);
    }
    // The first half fills the server's caches.
    costs.set(kind, `${median(each.slice(15)).toFixed(1)} ms`);
  }
  return costs;
};

const peakMBOf = (pid) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

const secondsSince = (time) => `${((performance.now() - time) / 1000).toFixed(1)} s`;

const rowOf = (kind, times, cost = '') => {
  const sorted = times.toSorted((a, b) => a - b);
  const figures = [median(sorted), sorted[Math.ceil(0.95 * sorted.length) - 1], sorted.at(-1)];
  return `| ${kind} | ${sorted.length} | ${figures.map((ms) => `${ms.toFixed(0)} ms`).join(' | ')} | ${cost} |`;
};

await seed();
const megabytes = (statSync(join(data, 'assize.db')).size / 2 ** 20).toFixed(0);
console.log(`${describeMachine()}\n${ACCOUNTS} accounts and ${SUBMISSIONS} submissions, in ${megabytes} MB`);

const launch = performance.now();
const { client, pid, stop } = await startServer(
  options.profile ? ['--cpu-prof', '--cpu-prof-dir', options.profile] : [],
);
console.log(`Start-up: ${secondsSince(launch)}`);
const firstView = performance.now();
await client.request('First', 2, '/contests/main/scoreboard');
console.log(`The first scoreboard: ${secondsSince(firstView)}`);
const costs = await measureCosts(client, pid);

await atRate(100, options.scoreboards, (number) =>
  client.keepOpen('Scoreboard', contestantOf(number), '/contests/main/scoreboard'),
);
await client.keepOpen("Organiser's open submissions", ORGANISER, '/contests/main/submissions');
await client.keepOpen("Organiser's open scoreboard", ORGANISER, '/contests/main/scoreboard');

client.times.clear();
const loadStart = performance.now();
const cpuBefore = cpuMsOf(pid);
const mix = Object.entries(PAGES).flatMap(([kind, { weight, visit }]) => Array(weight).fill({ kind, visit }));
const isRight = (number) => number % 3 === 0;
const [sent] = await Promise.all([
  atRate(options.submissions, options.submissions * options.seconds, (number) =>
    submit(client, contestantOf(number), problemOf(number), `${sourceOf(isRight(number))}// ${number}\n`),
  ),
  atRate(options.reads, options.reads * options.seconds, (number) => {
    // The step is a prime, so that pages of one kind do not come in a row.
    const { kind, visit } = mix[(number * 101) % mix.length];
    return client.request(kind, ...visit(number));
  }),
]);
const loadEnd = performance.now();
const cpuMs = cpuMsOf(pid) - cpuBefore;
const times = [...client.times].map(([kind, each]) => [kind, [...each]]).sort(([a], [b]) => a.localeCompare(b));
const all = times.flatMap(([, each]) => each);

console.log('\n| Request | Count | Median | 95th percentile | Slowest | CPU time, alone |\n|---|---|---|---|---|---|');
console.log([['All', all], ...times].map(([kind, each]) => rowOf(kind, each, costs.get(kind))).join('\n'));
console.log(
  `\nThe server's CPU time: ${(cpuMs / all.length).toFixed(1)} ms a request, ${((100 * cpuMs) / (loadEnd - loadStart)).toFixed(0)}% of a core`,
);

for (const [number, submission] of sent.entries()) {
  const verdict = await verdictOf(client, submission);
  if (verdict !== (isRight(number) ? 'AC' : 'WA')) {
    client.failures.push(`An unexpected ${verdict}`);
  }
}
console.log(`${sent.length} new submissions, all judged ${secondsSince(loadEnd)} after the load ended`);
console.log(`The server's peak RSS: ${peakMBOf(pid).toFixed(0)} MB`);

client.close();
for (const end of [stop, worker?.stop, redis?.stop]) {
  await end?.();
}
for (const failure of new Set(client.failures)) {
  console.error(`Failed: ${failure}`);
  process.exitCode = 1;
}
