// Several requests sent to one runner before its first reply.
import { getEventListeners } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buildRunner } from '../../src/sandbox/build-runner.js';
import { Runner } from '../../src/sandbox/runner.js';
import { Slots } from '../../src/sandbox/slots.js';
import { folderWith } from '../helpers/files.js';
import { openSandbox, probeIn, processesNamed, processNamed, requestFor, uniqueName } from './probe.js';

const openRunner = async () => {
  const runner = await Runner.start((await buildRunner()).path);
  onTestFinished(() => runner.close());
  const ask = (line, signal, extra) =>
    runner.run(requestFor(line, extra), signal).then(
      ({ stdout }) => stdout.toString().trim(),
      (error) => error.name,
    );
  return { runner, ask };
};

test('each request gets its own reply, whatever its size', async () => {
  const { runner, ask } = await openRunner();
  const padded = (word) => ({ stdin: Buffer.from(`echo ${word}\n`.padEnd(1_000_000)) });
  const [first, flood, ...rest] = await Promise.all([
    ask('', undefined, padded('first')),
    runner.run(requestFor('flood 1')),
    ask('echo second'),
    ask('', undefined, padded('third')),
  ]);
  expect([first, flood.exceeded, ...rest]).toEqual(['first', 'stdout', 'second', 'third']);
});

test('a cancelled request never runs, and those around it do', async () => {
  const { ask } = await openRunner();
  const name = uniqueName();
  const cwd = folderWith();
  const running = new AbortController();
  const waiting = new AbortController();
  const replies = Promise.all([
    ask(`sleep ${name}`, running.signal),
    ask('mark before', undefined, { cwd }),
    ask('mark cancelled', waiting.signal, { cwd }),
    ask('mark after', undefined, { cwd }),
  ]);
  const { pid } = await processNamed(name);
  waiting.abort();
  expect((await processNamed(name)).pid).toBe(pid);
  running.abort();
  expect(await replies).toEqual(['AbortError', 'done', 'AbortError', 'done']);
  expect(['before', 'cancelled', 'after'].map((file) => existsSync(join(cwd, file)))).toEqual([true, false, true]);
});

test('cancelling a queued request does not stop the running one', async () => {
  const { ask } = await openRunner();
  const name = uniqueName();
  const waiting = new AbortController();
  const replies = Promise.all([ask(`nap ${name}`), ask('nothing', waiting.signal)]);
  await processNamed(name);
  waiting.abort();
  expect(await replies).toEqual(['done', 'AbortError']);
});

test('any number of runs share one listener on a signal, and leave none', async () => {
  const { ask } = await openRunner();
  const name = uniqueName();
  const stop = new AbortController();
  const replies = Promise.all(Array.from({ length: 12 }, () => ask(`sleep ${name}`, stop.signal)));
  await processNamed(name);
  // Node prints a warning at the eleventh.
  expect(getEventListeners(stop.signal, 'abort')).toHaveLength(1);
  stop.abort();
  expect(await replies).toEqual(Array(12).fill('AbortError'));
  expect(getEventListeners(stop.signal, 'abort')).toEqual([]);
});

test('closing stops the program, and starts none that is queued', async () => {
  const { runner, ask } = await openRunner();
  const name = uniqueName();
  const cwd = folderWith();
  const replies = Promise.all([ask(`sleep ${name}`), ask('mark late', undefined, { cwd })]);
  await processNamed(name);
  await runner.close();
  expect(await replies).not.toContain('done');
  expect([processesNamed(name), existsSync(join(cwd, 'late'))]).toEqual([[], false]);
  expect(existsSync(dirname(runner.info.scratch))).toBe(false);
});

/** On a busy machine no run may count as short, and then none would be queued in a slot. */
const openWithQueueing = async (jobs) => {
  const { record } = Slots.prototype;
  const spy = vi.spyOn(Slots.prototype, 'record').mockImplementation(function (program) {
    record.call(this, program, 0);
  });
  onTestFinished(() => spy.mockRestore());
  const sandbox = await openSandbox(jobs);
  await probeIn(sandbox, 'nothing');
  return sandbox;
};

test('runs behind a slow one go on in another slot', async () => {
  const sandbox = await openWithQueueing(2);
  const name = uniqueName();
  const stop = new AbortController();
  const sleeping = sandbox.run(requestFor(`sleep ${name}`), { signal: stop.signal }).catch((error) => error.name);
  expect(await Promise.all([...'abcde'].map((word) => probeIn(sandbox, `echo ${word}`)))).toEqual([...'abcde']);
  await processNamed(name);
  stop.abort();
  expect(await sleeping).toBe('AbortError');
  expect(await probeIn(sandbox, 'echo after')).toBe('after');
});

test('a runner that is killed twice fails only the run that was under way', async () => {
  const sandbox = await openWithQueueing(1);
  const name = uniqueName();
  const lines = [`sleep ${name}`, 'echo a', 'echo b'];
  const printed = Promise.all(lines.map((line) => probeIn(sandbox, line).catch((error) => error.fault)));
  const first = await processNamed(name);
  process.kill(first.parent, 'SIGKILL');
  const second = await processNamed(name, first.pid);
  // Long enough for the slot to be seen as stuck.
  await setTimeout(500);
  process.kill(second.parent, 'SIGKILL');
  expect(await printed).toEqual(['system', 'a', 'b']);
});

/** The first line of each input that any runner is sent from now on. */
const watchRequests = () => {
  const spy = vi.spyOn(Runner.prototype, 'run');
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.map(([{ stdin }]) => stdin.toString().split('\n')[0]);
};

test('a large input is never sent twice', async () => {
  const sandbox = await openWithQueueing(1);
  const sent = watchRequests();
  const stdin = Buffer.from('nothing\n'.padEnd(100_000));
  await Promise.all([probeIn(sandbox, 'burn 200'), probeIn(sandbox, '', { stdin })]);
  expect(sent()).toEqual(['burn 200', 'nothing']);
});

test('a run that is tried again does not make the one behind it start over', async () => {
  const sandbox = await openWithQueueing(1);
  const sent = watchRequests();
  const [killed] = await Promise.all([sandbox.run(requestFor('raise 15')), probeIn(sandbox, 'burn 200')]);
  expect(killed.signal).toBe('SIGTERM');
  expect(sent().at(-1)).toBe('raise 15');
});
