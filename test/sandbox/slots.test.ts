import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Slots } from '../../src/sandbox/slots.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout'] }));
afterEach(() => void vi.useRealTimers());

/** Lets the slots check their progress once. */
const checkProgress = async () => {
  vi.advanceTimersByTime(25);
  await setImmediate();
  await setImmediate();
};

/** Slots whose tasks end when told to. `held` maps each started task's name to its slot. */
const openSlots = (size) => {
  const slots = new Slots(size);
  const held = new Map();
  const endings = new Map();
  slots.record('short', 1);
  const ask = async (name, program, alone = false, isRepeatable = true) => {
    slots.take({ program, alone, isRepeatable }, (slot, signal) => {
      held.set(name, slot);
      signal?.addEventListener('abort', () => held.delete(name));
      return new Promise((end) => endings.set(name, end));
    });
    await setImmediate();
  };
  const end = async (name) => {
    held.delete(name);
    endings.get(name)();
    await setImmediate();
  };
  return { slots, held, ask, end };
};

test('short runs fill the slots evenly, up to 16 each', async () => {
  const { held, ask } = openSlots(2);
  for (let name = 0; name < 40; name++) {
    await ask(name, 'short');
  }
  expect([...held.values()].join('')).toBe('01'.repeat(16));
});

test('nothing is queued behind a slow program, and it is queued behind nothing', async () => {
  const { held, ask, end } = openSlots(2);
  for (const [name, program] of Object.entries({ a: 'slow', b: 'short', c: 'short', d: 'slow', e: 'short' })) {
    await ask(name, program);
  }
  expect(Object.fromEntries(held)).toEqual({ a: 0, b: 1, c: 1 });
  await end('a');
  expect(Object.fromEntries(held)).toEqual({ b: 1, c: 1, d: 0, e: 1 });
});

test('after one slow run, a program is no longer queued in a slot', async () => {
  const { slots, held, ask } = openSlots(1);
  slots.record('short', 500);
  await ask('a', 'short');
  await ask('b', 'short');
  expect([...held.keys()]).toEqual(['a']);
});

test('a run that cannot be repeated is not queued in a slot', async () => {
  const { held, ask } = openSlots(1);
  await ask('a', 'short');
  await ask('b', 'short', false, false);
  expect([...held.keys()]).toEqual(['a']);
});

test('runs queued behind a stuck run move to a free slot, in their order, and nothing takes their place', async () => {
  const { held, ask, end } = openSlots(2);
  for (const name of 'abcde') {
    await ask(name, 'short');
  }
  await end('b');
  await end('d');
  await checkProgress();
  expect([...held].join(' ')).toBe('a,0 c,0 e,0');
  await checkProgress();
  await ask('f', 'short');
  expect([...held].join(' ')).toBe('a,0 c,1 e,1 f,1');
});

test('a slot that keeps finishing runs keeps its queue', async () => {
  const { held, ask, end } = openSlots(1);
  for (const name of 'abcdef') {
    await ask(name, 'short');
  }
  for (const name of 'abc') {
    await checkProgress();
    await end(name);
  }
  await checkProgress();
  expect([...held.keys()].join('')).toBe('def');
});

test('runs alone go before the others that wait, in their own order', async () => {
  const { held, ask, end } = openSlots(2);
  for (const name of ['a', 'b', 'c', 'alone-1', 'alone-2']) {
    await ask(name, 'slow', name.startsWith('alone'));
  }
  const seen = [];
  for (const name of ['a', 'b', 'alone-1', 'alone-2']) {
    await end(name);
    seen.push([...held.keys()]);
  }
  expect(seen).toEqual([['b'], ['alone-1'], ['alone-2'], ['c']]);
});

test('an aborted run stops waiting at once, and holds up no other run', async () => {
  const { slots, held, ask } = openSlots(2);
  const stop = new AbortController();
  const task = vi.fn();
  const request = { program: 'slow', alone: true, isRepeatable: true, signal: stop.signal };
  await ask('a', 'slow');
  const waiting = slots.take(request, task);
  await ask('b', 'slow');
  expect([...held.keys()]).toEqual(['a']);
  stop.abort(new Error('enough'));
  await expect(waiting).rejects.toThrow('enough');
  await expect(slots.take(request, task)).rejects.toThrow('enough');
  expect([[...held.keys()], task.mock.calls]).toEqual([['a', 'b'], []]);
});

test('in any order of events, nothing runs beside a run alone and every run gets its turn', async () => {
  const step = fc.oneof(
    fc.nat(),
    fc.constant('check'),
    fc.record({ program: fc.constantFrom('short', 'slow'), alone: fc.boolean() }),
  );
  const holds = async (size, steps) => {
    const { held, ask, end } = openSlots(size);
    const unfinished = new Set();
    const endOne = async (choice) => {
      const name = [...held.keys()][choice % held.size];
      unfinished.delete(name);
      await end(name);
    };
    for (const [name, request] of [...steps, ...steps.map(() => 0)].entries()) {
      if (typeof request === 'object') {
        unfinished.add(name);
        await ask(name, request.program, request.alone);
      } else if (request === 'check') {
        await checkProgress();
      } else if (held.size > 0) {
        await endOne(request);
      }
      expect(held.size > 1 && [...held.keys()].some((other) => steps[other].alone)).toBe(false);
    }
    expect([...unfinished]).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(fc.integer({ min: 2, max: 4 }), fc.array(step, { maxLength: 30 }), holds), {
    seed: 1,
  });
});
