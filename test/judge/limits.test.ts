import { availableParallelism } from 'node:os';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Sandbox } from '../../src/sandbox/sandbox.js';
import { MIB } from '../../src/support/units.js';
import { cliPath } from '../helpers/cli.js';
import { judgeLine, PROBE, problemOf, processNamed, uniqueName } from '../sandbox/probe.js';

const ending = (verdict, words) => ({ verdict, message: expect.stringContaining(words) });

describe('crashes', () => {
  test.each([
    ['assert', 'SIGABRT'],
    ['null', 'SIGSEGV'],
    ['exit 3', 'code 3'],
    ['raise 9', 'SIGKILL'],
    ['raise 15', 'SIGTERM'],
  ])('%s is an RTE that names %s', async (line, words) => {
    expect(await judgeLine(line)).toMatchObject(ending('RTE', words));
  });

  test('wrong output and then a crash is an RTE, 200 times', async () => {
    const { tests } = await judgeLine('wrong-then-crash', { count: 200, jobs: 4 });
    expect(tests.map(({ verdict }) => verdict)).toEqual(Array(200).fill('RTE'));
  });

  test.each([
    [1, 'AC'],
    [2, 'JE'],
  ])('killed from outside %i times is %s', async (kills, verdict) => {
    const name = uniqueName();
    const judging = judgeLine(`${kills === 1 ? 'nap' : 'sleep'} ${name}`, { timeLimitMs: 10_000 });
    for (let killed = 0, pid = 0; killed < kills; killed++) {
      ({ pid } = await processNamed(name, pid));
      process.kill(pid, 'SIGKILL');
    }
    expect((await judging).verdict).toBe(verdict);
  });
});

describe('the stack', () => {
  test.each(['recurse 1000000', 'locals'])('may use the memory limit: %s', async (line) => {
    const { verdict, tests } = await judgeLine(line, { memoryLimitBytes: 256 * MIB, timeLimitMs: 5000 });
    expect(verdict).toBe('AC');
    expect(tests[0].memoryKiB).toBeGreaterThan(8 * 1024);
  });

  test('is clamped to a low hard limit, with a warning', async () => {
    const command = [process.execPath, cliPath(), 'judge', problemOf('nothing'), PROBE, '--json'];
    const { stdout } = await execa('sh', ['-c', 'ulimit -s 4096 && exec "$@"', 'sh', ...command]);
    expect(JSON.parse(stdout)).toMatchObject({ verdict: 'AC', warnings: [expect.stringMatching(/clamped to 4/)] });
  });
});

describe('time', () => {
  test('a loop is stopped at the limit', async () => {
    const result = await judgeLine('burn 20000', { timeLimitMs: 100 });
    expect(result).toMatchObject(ending('TLE', 'CPU time'));
    expect(result.tests[0].cpuMs).toBeLessThan(1000);
  });

  test('a sleep is stopped by the wall limit', async () => {
    expect(await judgeLine('sleep', { timeLimitMs: 100 })).toMatchObject(ending('TLE', 'wall limit'));
  });

  test("threads' time adds up", async () => {
    expect((await judgeLine('burn 200', { timeLimitMs: 300 })).verdict).toBe('AC');
    expect(await judgeLine('burn-twice 200', { timeLimitMs: 300 })).toMatchObject(ending('TLE', 'CPU time'));
  });

  test('60% of the limit passes with four jobs per core', async () => {
    const jobs = Math.min(32, 4 * availableParallelism());
    expect((await judgeLine('burn 180', { timeLimitMs: 300, jobs, count: jobs })).verdict).toBe('AC');
  });

  test('a doubtful TLE runs again, alone', async () => {
    const run = vi.spyOn(Sandbox.prototype, 'run');
    onTestFinished(() => run.mockRestore());
    expect((await judgeLine('burn 410', { timeLimitMs: 400, jobs: 2 })).verdict).toBe('TLE');
    const runs = run.mock.calls.filter(([request]) => !request.mayFork);
    expect(runs.map(([, options]) => options.alone === true)).toEqual([false, true]);
  });
});

describe('streams', () => {
  test.each([
    ['flood 1', 'of output'],
    ['flood 2', 'standard error'],
  ])('%s is an OLE, and the judge does not hold it', async (line, words) => {
    const before = process.resourceUsage().maxRSS;
    expect(await judgeLine(line, { timeLimitMs: 5000 })).toMatchObject(ending('OLE', words));
    expect(process.resourceUsage().maxRSS - before).toBeLessThan(32 * 1024);
  });

  test.each(['nothing', 'drain'])('10 MB of input and a program that does: %s', async (mode) => {
    expect((await judgeLine(`${mode}\n${'1234\n'.repeat(2_000_000)}`, { timeLimitMs: 5000 })).verdict).toBe('AC');
  });
});
