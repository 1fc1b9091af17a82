import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { assize } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import {
  openSandbox,
  PATIENTLY,
  PROBE,
  probeFreely,
  probeIn,
  problemOf,
  processesNamed,
  processNamed,
  requestFor,
  uniqueName,
} from './probe.js';

/** Both for a submission and for a compiler. */
const expectRefused = async (line) => {
  expect(await probeFreely(line)).toBe('done');
  const sandbox = await openSandbox();
  expect(await probeIn(sandbox, line)).toBe('refused');
  expect(await probeIn(sandbox, line, { mayFork: true })).toBe('refused');
};

const listen = async (options) => {
  const server = createServer((socket) => socket.destroy()).listen(options);
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return server.address();
};

test('no TCP connection', async () => expectRefused(`tcp ${(await listen({ host: '127.0.0.1', port: 0 })).port}`));
test('no Unix connection', async () => expectRefused(`unix ${await listen({ path: join(folderWith(), 's') })}`));
test('no UDP socket', () => expectRefused('udp'));

test.each(['kill', 'tkill', 'tgkill', 'sigqueue', 'own', 'prlimit', 'renice'])(
  '%s cannot reach another process',
  async (mode) => {
    const other = execa('sleep', ['60'], { reject: false });
    onTestFinished(() => void other.kill());
    await expectRefused(`${mode} ${other.pid}`);
  },
);

test("a submission cannot fork, and a compiler's children end with it", async () => {
  const name = uniqueName();
  expect(await probeFreely(`daemon ${name}`)).toBe('done');
  process.kill((await processNamed(name)).pid, 'SIGKILL');
  await expect.poll(() => processesNamed(name), PATIENTLY).toEqual([]);

  const sandbox = await openSandbox();
  expect(await probeIn(sandbox, `daemon ${name}`)).toBe('refused');
  expect(await probeIn(sandbox, `daemon ${name}`, { mayFork: true })).toBe('done');
  expect(processesNamed(name)).toEqual([]);
});

test('a timeout leaves no process', async () => {
  const name = uniqueName();
  const request = requestFor(`sleep ${name}`);
  const result = await (await openSandbox()).run({ ...request, limits: { ...request.limits, wallMs: 200 } });
  expect(result.exceeded).toBe('wall');
  expect(processesNamed(name)).toEqual([]);
});

test('a crash leaves no core file, even if the program asks for one', async () => {
  const cwd = folderWith();
  const { signal, stdout } = await (await openSandbox()).run(requestFor('dump-core', { cwd }));
  expect(signal).toBe('SIGABRT');
  // A limit of 1 also keeps the core from a crash reporter, unless our own hard limit is already lower.
  const capped = /^Max core file size +\S+ +0 /m.test(readFileSync('/proc/self/limits', 'utf8'));
  expect(stdout.toString()).toBe(capped ? '0' : '1');
  expect(readdirSync(cwd)).toEqual([]);
});

test.each(['SIGINT', 'SIGKILL'])('%s of the judge leaves no process and no file', async (signal) => {
  const name = uniqueName();
  const env = { TMPDIR: folderWith() };
  const judging = assize(['judge', problemOf(`sleep ${name}`), PROBE, '--time-limit', '20s'], { env });
  await processNamed(name);
  expect(readdirSync(env.TMPDIR)).not.toEqual([]);
  judging.kill(signal);
  // Well short of the 20 seconds after which the probe ends by itself.
  await expect.poll(() => [...processesNamed(name), ...readdirSync(env.TMPDIR)], { timeout: 10_000 }).toEqual([]);
  expect((await judging).failed).toBe(true);
});

test('a runner that is killed is replaced, and leaves no process and no folder', async () => {
  const name = uniqueName();
  const sandbox = await openSandbox();
  const printed = probeIn(sandbox, `nap ${name}`);
  process.kill((await processNamed(name)).parent, 'SIGKILL');
  expect(await printed).toBe('done');
  expect(processesNamed(name)).toEqual([]);
  expect(existsSync(dirname(sandbox.machine.scratch))).toBe(false);
});
