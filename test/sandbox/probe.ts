import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa, execaSync } from 'execa';
import { onTestFinished, vi } from 'vitest';
import { judge, loadProblem } from '../../src/index.js';
import { Sandbox } from '../../src/sandbox/sandbox.js';
import { MIB } from '../../src/support/units.js';
import { folderWith } from '../helpers/files.js';

export const PROBE = resolve('test/sandbox/probe.c');
export const PATIENTLY = { timeout: 60_000, interval: 20 };

let binary = '';

export const probeBinary = () => {
  if (binary === '') {
    binary = join(folderWith(), 'probe');
    execaSync('gcc', ['-static', '-pthread', PROBE, '-o', binary]);
  }
  return binary;
};

/** What the probe prints with no sandbox: the control that shows a test can fail. */
export const probeFreely = async (line) =>
  (await execa(probeBinary(), { input: `${line}\n`, cwd: folderWith() })).stdout;

/** A problem whose every test is `line`, to be answered with "done". */
export const problemOf = (line, count = 1) =>
  folderWith(
    Object.fromEntries(
      Array.from({ length: count }).flatMap((_, index) => [
        [`${index + 1}.in`, `${line}\n`],
        [`${index + 1}.ans`, 'done\n'],
      ]),
    ),
  );

/** Judges the probe, or `source`, on `line`. Other options are the problem's limits. */
export const judgeLine = async (line, { source = PROBE, count = 1, jobs = 1, ...limits } = {}) =>
  judge(await loadProblem(problemOf(line, count), limits), source, { jobs, all: true });

/** A sandbox that is closed when the test ends. */
export const openSandbox = async (jobs = 1) => {
  const sandbox = await Sandbox.open(jobs);
  onTestFinished(() => sandbox.close());
  return sandbox;
};

export const requestFor = (line, extra = {}) => ({
  args: [probeBinary()],
  system: [],
  stdin: Buffer.from(`${line}\n`),
  limits: { cpuMs: 2000, wallMs: 10_000, memoryBytes: 32 * MIB, outputBytes: 2 * MIB },
  ...extra,
  readable: [probeBinary(), ...(extra.readable ?? [])],
});

/** What the probe prints in a sandbox. */
export const probeIn = async (sandbox, line, extra = {}) =>
  (await sandbox.run(requestFor(line, extra))).stdout.toString().trim();

/** A process name that only this test's probe has. */
export const uniqueName = () => `p${randomBytes(6).toString('hex')}`;

/** The living processes of that name. */
export const processesNamed = (name) =>
  readdirSync('/proc').flatMap((pid) => {
    try {
      const [, found, state, parent] = /\((.*)\) (\S) (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'));
      return found === name && state !== 'Z' ? [{ pid: Number(pid), parent: Number(parent) }] : [];
    } catch {
      return [];
    }
  });

export const processNamed = (name, otherThan = 0) =>
  vi.waitUntil(() => processesNamed(name).find(({ pid }) => pid !== otherThan), PATIENTLY);
