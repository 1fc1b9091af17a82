// What a large contest's downloads cost, and what the site's other users notice. Usage: node bench/downloads.js [--help]
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import yargs from 'yargs';
import { Client } from './site/client.js';
import { change, secretOf, seedAccounts, seedSubmissions, sourceOf, writeProblems } from './site/seed.js';
import { CLI, describeMachine, median, ROOT, startProcess } from './tools.js';

const options = yargs(process.argv.slice(2))
  .options({
    submissions: { default: 10_000, describe: 'How many are stored' },
    kinds: { default: ['html', 'csv'], describe: 'What to download', type: 'array' },
  })
  .version(false)
  .strict()
  .parseSync();

const data = join(ROOT, 'site');
const start = Date.now() - 3 * 3_600_000;
const flags = [
  ...writeProblems().flatMap((folder) => ['--problem', folder]),
  ...['--data', data, '--port', '0', '--json', '--start', new Date(start).toISOString(), '--end', '5h'],
];
const { pid, output, stop } = await startProcess(process.execPath, [CLI, 'serve', ...flags], '}');
const { url } = JSON.parse(output);
const client = new Client(url);

seedAccounts(data);
for (const isRight of [true, false]) {
  const body = { contest: 'main', problem: 'sum-a', filename: 'a.c', source: sourceOf(isRight) };
  const { id } = JSON.parse(await client.request('Submit', 2, '/api/submissions', body));
  while (!JSON.parse(await client.request('Poll', 2, `/api/submissions/${id}`)).result) {
    await setTimeout(200);
  }
}
seedSubmissions(data, start, options.submissions);
// A report holds each distinct source once.
change(data, (db) => db.exec("UPDATE contents SET source = replace(source, 'unused0', 'unused_' || submission_id)"));

/** Empty once the process has ended. */
const readProc = (path) => {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
};

const peakMBOf = (id) => Number(/VmHWM:\s*(\d+)/.exec(readProc(`${id}/status`))?.[1] ?? 0) / 1024;

const cpuSecondsOf = (id) => Number(readProc(`${id}/schedstat`).split(' ')[0]) / 1e9;

const download = async (kind) => {
  const headers = { cookie: `assize=${secretOf(1)}` };
  // `fetch` would wait for five minutes at most.
  const [response] = await once(get(`${url}/organiser/reports/${kind}`, { headers }), 'response');
  if (response.statusCode !== 200) {
    throw new Error(`${kind}: status ${response.statusCode}. ${await text(response)}`);
  }
  let bytes = 0;
  for await (const { length } of response) {
    bytes += length;
  }
  return bytes;
};

/** Reads a contestant's page ten times a second meanwhile. */
const measure = async (kind) => {
  const task = { peakMB: 0, cpuSeconds: 0 };
  const timer = setInterval(() => {
    client.request(kind, 2, '/contests/main');
    for (const child of readProc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean)) {
      if (readProc(`${child}/cmdline`).includes('download.js')) {
        task.peakMB = Math.max(task.peakMB, peakMBOf(child));
        task.cpuSeconds = Math.max(task.cpuSeconds, cpuSecondsOf(child));
      }
    }
  }, 100);
  const begin = performance.now();
  const bytes = await download(kind).finally(() => clearInterval(timer));
  const pages = client.times.get(kind).toSorted((a, b) => a - b);
  const cells = [
    `${(bytes / 2 ** 20).toFixed(1)} MB`,
    `${((performance.now() - begin) / 1000).toFixed(1)} s`,
    `${task.cpuSeconds.toFixed(1)} s`,
    ...[task.peakMB, peakMBOf(pid)].map((megabytes) => `${megabytes.toFixed(0)} MB`),
    [median(pages), pages[Math.floor(0.95 * pages.length)], pages.at(-1)].map((ms) => ms.toFixed(0)).join(', '),
  ];
  console.log(`| ${kind} | ${cells.join(' | ')} |`);
};

await client.request('Warm-up', 2, '/contests/main');
console.log(
  `${describeMachine()}\n${options.submissions} submissions. Server's peak so far: ${peakMBOf(pid).toFixed(0)} MB`,
);
console.log("| Download | Size | Time | Task's CPU | Task's peak | Server's peak | Page ms: median, 95th, worst |");
console.log('|---|--:|--:|--:|--:|--:|--:|');
for (const kind of options.kinds) {
  await measure(kind);
}
console.log(client.failures.join('\n'));
client.close();
await stop();
