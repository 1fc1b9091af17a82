// Owners are simulated on a clock of the test's own, so the times are exact.
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { currentWork, runAs } from '../../src/sandbox/owner.js';
import { Slots } from '../../src/sandbox/slots.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const openMachine = (size) => {
  const slots = new Slots(size);
  const runs = [];
  /** Runs one program after another, with a pause to check each one's output. Resolves to the time at the end. */
  const judge = async (owner, { at = 0, tests = 1, runMs, pauseMs = 1, alone = () => false, isSlow = false }) => {
    await sleep(at);
    await runAs(owner, async () => {
      for (let index = 0; index < tests; index++) {
        const request = { program: owner, alone: alone(index), isRepeatable: false, work: currentWork() };
        await slots.take(request, async () => {
          const start = performance.now();
          runs.push({ owner, alone: request.alone, start, end: start + runMs });
          await sleep(runMs);
          if (isSlow) {
            slots.recordSlowRun(request.work);
          }
        });
        await sleep(pauseMs);
      }
    });
    return performance.now();
  };
  return { runs, judge };
};

const finish = async (work) => {
  await vi.runAllTimersAsync();
  return Promise.all(work);
};

test.for([
  [1, 'never', () => false],
  [2, 'every other time', (index) => index % 2 === 1],
  [4, 'always', () => true],
  [4, 'never', () => false],
])('with %i slots, 40 quick tests wait for one run of a slow program that is %s run alone', async ([size, , alone]) => {
  const { judge } = openMachine(size);
  const slow = Array.from({ length: size + 1 }, () => judge('slow', { tests: 6, runMs: 2000, alone }));
  const [end] = await finish([judge('quick', { at: 2100, tests: 40, runMs: 20 }), ...slow]);
  expect(end - 2100 - 40 * 21).toBeLessThanOrEqual(2000);
});

test.for([1, 2])(
  'with %i slots, 150 quick tests wait for one slow run, even if their owner has used more',
  async (size) => {
    const { judge } = openMachine(size);
    const quick = { tests: 150, runMs: 19 };
    const slow = { at: 6000, tests: 10, runMs: 1000, alone: (index) => index % 2 === 1, isSlow: true };
    const [end] = await finish([
      judge('quick', { ...quick, at: 6100 }),
      ...[0, 3000].map((at) => judge('quick', { ...quick, at })),
      ...Array.from({ length: size + 1 }, () => judge('slow', slow)),
    ]);
    expect(end - 6100 - 3000).toBeLessThanOrEqual(1000);
  },
);

test('an endless supply of quick runs leaves slow runs a share', async () => {
  const { judge } = openMachine(1);
  const [end] = await finish([
    judge('slow', { at: 30_000, tests: 10, runMs: 1000, isSlow: true }),
    judge('quick', { tests: 500, runMs: 200 }),
  ]);
  expect(end - 30_000).toBeLessThan(50_000);
});

test('an owner who is alone gets every slot', async () => {
  const { judge } = openMachine(3);
  const ends = await finish([0, 1, 2].map(() => judge('ana', { tests: 10, runMs: 100 })));
  expect(ends).toEqual([1010, 1010, 1010]);
});

test('two busy owners get the same time, however long their runs are', async () => {
  const { runs, judge } = openMachine(1);
  await finish([judge('long', { tests: 100, runMs: 1000 }), judge('short', { tests: 2000, runMs: 50 })]);
  const longRuns = runs.filter(({ owner, start }) => owner === 'long' && start < 100_000);
  expect(longRuns.length).toBeGreaterThanOrEqual(48);
  expect(longRuns.length).toBeLessThanOrEqual(52);
});

test('a slot is kept until the work ends, and for one second at most', async () => {
  const startAfter = async (pauseMs) => {
    const { runs, judge } = openMachine(1);
    await finish([judge('heavy', { tests: 2, runMs: 5000 }), judge('light', { at: 10, runMs: 10, pauseMs })]);
    return runs[2].start - runs[1].end;
  };
  expect([await startAfter(5), await startAfter(60_000)]).toEqual([5, 1000]);
});

test('newcomers who keep every slot busy do not starve a heavy owner', async () => {
  const { judge } = openMachine(2);
  const newcomers = Array.from({ length: 400 }, (_, index) => judge(`new ${index}`, { at: 500 * index, runMs: 1100 }));
  const [end, ...others] = await finish([judge('heavy', { tests: 2, runMs: 10_000, alone: () => true }), ...newcomers]);
  expect(end).toBeLessThan(Math.max(...others) - 30_000);
});

test('whatever the owners do, all work ends, and nothing runs beside a run alone', async () => {
  const work = fc.record({
    owner: fc.constantFrom('a', 'b', 'c'),
    at: fc.nat(3000),
    tests: fc.integer({ min: 1, max: 4 }),
    runMs: fc.constantFrom(1, 300, 2000),
    pauseMs: fc.constantFrom(0, 50, 1500),
    isAlone: fc.boolean(),
  });
  const holds = async (size, works) => {
    const { runs, judge } = openMachine(size);
    await finish(works.map((each) => judge(each.owner, { ...each, alone: () => each.isAlone })));
    for (const run of runs) {
      const atOnce = runs.filter(({ start, end }) => start <= run.start && run.start < end);
      expect(atOnce.length).toBeLessThanOrEqual(atOnce.some(({ alone }) => alone) ? 1 : size);
    }
  };
  await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: 3 }), fc.array(work), holds), { seed: 1, numRuns: 50 });
});
