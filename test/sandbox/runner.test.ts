import { closeSync, copyFileSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { Runner } from '../../src/sandbox/runner.js';
import { folderWith } from '../helpers/files.js';
import { assizeWithoutLandlock } from '../helpers/without-landlock.js';
import { openSandbox, PROBE, probeBinary, probeIn, problemOf, requestFor } from './probe.js';

test('the runner compiles with warnings as errors', async () => {
  const cwd = 'src/sandbox/native';
  const sources = readdirSync(cwd).filter((file) => file.endsWith('.c'));
  const flags = ['-O2', '-std=gnu11', '-Wall', '-Wextra', '-Werror', '-o', join(folderWith(), 'runner')];
  expect(await execa('cc', [...flags, ...sources], { cwd, reject: false })).toMatchObject({ exitCode: 0, stderr: '' });
});

test('without Landlock, the judge warns and goes on, and the limits still apply', async () => {
  const problem = problemOf('nothing');
  const { exitCode, stdout } = await assizeWithoutLandlock(['judge', problem, PROBE, '--json']);
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    verdict: 'AC',
    isolation: 'none',
    warnings: expect.arrayContaining([expect.stringMatching(/no isolation.*Landlock/)]),
  });
  const args = ['judge', problemOf('burn 5000'), PROBE, '--time-limit', '100ms'];
  const { all } = await assizeWithoutLandlock(args, { all: true });
  expect(all).toContain('no isolation');
  expect(all).toMatch(/TLE|Time limit/i);
});

test('a binary that is still open for writing starts once it is closed', async () => {
  const path = join(folderWith(), 'busy');
  copyFileSync(probeBinary(), path);
  const sandbox = await openSandbox();
  const writer = openSync(path, 'r+');
  const printed = probeIn(sandbox, 'nothing', { args: [path], readable: [path] });
  await setTimeout(50);
  closeSync(writer);
  expect(await printed).toBe('done');
});

test.each([
  ['is missing', () => join(folderWith(), 'runner'), /ENOENT/],
  ['may not be run', () => join(folderWith({ runner: '' }), 'runner'), /EACCES/],
  ['lies under a file', () => join(folderWith({ file: '' }), 'file/runner'), /ENOTDIR/],
  ['ends at once', () => '/bin/false', /exit code 1/],
])('a runner that %s gives an error with the cause and the cure', async (_, pathOf, cause) => {
  const error = await Runner.start(pathOf()).catch((thrown) => thrown);
  expect(error).toMatchObject({ fault: 'system', message: expect.stringMatching(cause) });
  expect(error.message).toContain('assize doctor');
});

test("the kernel's own CPU limit, which counts whole ticks, stays far above a long time limit", async () => {
  const limits = { ...requestFor('').limits, cpuMs: 50_000 };
  expect(Number(await probeIn(await openSandbox(), 'cpu-rlimit', { limits }))).toBe(153);
});
