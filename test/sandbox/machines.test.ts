// Machines unlike the one that runs the tests: with little memory, many cores, or a kernel that lacks parts of Linux.
import { totalmem } from 'node:os';
import { describe, expect, test, vi } from 'vitest';
import { withRuntime } from '../../src/languages/runtime.js';
import { MIB } from '../../src/support/units.js';
import { needs } from '../helpers/needs.js';
import { assizeWithoutLandlock } from '../helpers/without-landlock.js';
import { builtInLanguage, judgeText, outcomeOf } from '../languages/judging.js';
import { judgeLine, PROBE, problemOf } from './probe.js';

vi.mock('node:os', async (original) => ({ ...(await original()), availableParallelism: () => 384 }));

test('a machine with over 256 cores uses 256 of them', async () => {
  expect(await withRuntime({}, async ({ sandbox }) => sandbox.jobs)).toBe(256);
});

// The kernel refuses the same mappings as under the compiler's limit of 2 GB on a machine that has less.
describe("under a memory limit above the machine's memory", () => {
  const memoryMB = 4 * Math.ceil(totalmem() / MIB);

  test('threads start, and the result has a warning', async () => {
    expect(await judgeLine('burn-twice 1', { memoryLimitBytes: memoryMB * MIB })).toMatchObject({
      verdict: 'AC',
      warnings: expect.arrayContaining([expect.stringMatching(/This machine has .* of memory, too little/)]),
    });
  });

  test.for(['javascript', 'java'])('%s starts', async (language, context) => {
    const { tool, selfTest } = builtInLanguage(language);
    needs(context, tool[0]);
    expect(outcomeOf(await judgeText('sum', selfTest, { language, memoryMB }))).toBe('AC');
  });
});

const judgeWithout = async (otherCalls, line) => {
  const args = ['judge', problemOf(line, 2), PROBE, '--memory-limit', '64MB', '--time-limit', '5s', '--json'];
  return JSON.parse((await assizeWithoutLandlock(args, { otherCalls })).stdout);
};

test('without Landlock, a fork is still refused', async () => {
  const { isolation, tests } = await judgeWithout([], 'hold-in-children 24');
  expect([isolation, tests[0].message]).toEqual(['none', expect.stringContaining('refused')]);
});

describe('on a kernel that only imitates Linux', () => {
  const missingCalls = ['seccomp', 'prctl', 'capset', 'memfd_create', 'ptrace'];

  test('programs run with no isolation, and the result says why', async () => {
    expect(await judgeWithout(missingCalls, 'nothing')).toMatchObject({
      verdict: 'AC',
      isolation: 'none',
      warnings: expect.arrayContaining([expect.stringMatching(/no isolation.*not implemented/)]),
    });
  });

  test("children's memory adds up", async () => {
    expect((await judgeWithout(missingCalls, 'hold-in-children 24')).verdict).toBe('MLE');
  });
});
