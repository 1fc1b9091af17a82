import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Slots } from '../../src/sandbox/slots.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout'] }));
afterEach(() => void vi.useRealTimers());

/** Lets the slots look at their lines once. */
const look = async () => {
  vi.advanceTimersByTime(25);
  await setImmediate();
  await setImmediate();
};

/** Slots whose tasks end when told to. `held` maps each admitted task's name to its slot. */
const openSlots = (size) => {
  const [slots, held, endings] = [new Slots(size), new Map(), new Map()];
  slots.record('brief', 1);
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

test('brief runs fill the slots evenly, up to 16 each', async () => {
  const { held, ask } = openSlots(2);
  for (let name = 0; name < 40; name++) {
    await ask(name, 'brief');
  }
  expect([...held.values()].join('')).toBe('01'.repeat(16));
});

test('nothing gets in line behind a slow program, and it gets in no line', async () => {
  const { held, ask, end } = openSlots(2);
  for (const [name, program] of Object.entries({ a: 'slow', b: 'brief', c: 'brief', d: 'slow', e: 'brief' })) {
    await ask(name, program);
  }
  expect(Object.fromEntries(held)).toEqual({ a: 0, b: 1, c: 1 });
  await end('a');
  expect(Object.fromEntries(held)).toEqual({ b: 1, c: 1, d: 0, e: 1 });
});

test('one slow run ends the lines for its program', async () => {
  const { slots, held, ask } = openSlots(1);
  slots.record('brief', 500);
  await ask('a', 'brief');
  await ask('b', 'brief');
  expect([...held.keys()]).toEqual(['a']);
});

test('a run that cannot be repeated gets in no line', async () => {
  const { held, ask } = openSlots(1);
  await ask('a', 'brief');
  await ask('b', 'brief', false, false);
  expect([...held.keys()]).toEqual(['a']);
});

test('those behind a stuck run move to a free slot, in their order, and nothing takes their place', async () => {
  const { held, ask, end } = openSlots(2);
  for (const name of 'abcde') {
    await ask(name, 'brief');
  }
  await end('b');
  await end('d');
  await look();
  expect([...held].join(' ')).toBe('a,0 c,0 e,0');
  await look();
  await ask('f', 'brief');
  expect([...held].join(' ')).toBe('a,0 c,1 e,1 f,1');
});

test('a line that keeps moving is left alone', async () => {
  const { held, ask, end } = openSlots(1);
  for (const name of 'abcdef') {
    await ask(name, 'brief');
  }
  for (const name of 'abc') {
    await look();
    await end(name);
  }
  await look();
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

test('an aborted run stops waiting at once, and holds up nobody', async () => {
  const { slots, held, ask } = openSlots(2);
  const [stop, task] = [new AbortController(), vi.fn()];
  const claim = { program: 'slow', alone: true, isRepeatable: true, signal: stop.signal };
  await ask('a', 'slow');
  const waiting = slots.take(claim, task);
  await ask('b', 'slow');
  expect([...held.keys()]).toEqual(['a']);
  stop.abort(new Error('enough'));
  await expect(waiting).rejects.toThrow('enough');
  await expect(slots.take(claim, task)).rejects.toThrow('enough');
  expect([[...held.keys()], task.mock.calls]).toEqual([['a', 'b'], []]);
});

test('in any order of events, a run alone has no company and every run gets its turn', async () => {
  const step = fc.oneof(
    fc.nat(),
    fc.constant('look'),
    fc.record({ program: fc.constantFrom('brief', 'slow'), alone: fc.boolean() }),
  );
  const holds = async (size, steps) => {
    const { held, ask, end } = openSlots(size);
    const unfinished = new Set();
    const endOne = async (choice) => {
      const name = [...held.keys()][choice % held.size];
      unfinished.delete(name);
      await end(name);
    };
    for (const [name, claim] of [...steps, ...steps.map(() => 0)].entries()) {
      if (typeof claim === 'object') {
        unfinished.add(name);
        await ask(name, claim.program, claim.alone);
      } else if (claim === 'look') {
        await look();
      } else if (held.size > 0) {
        await endOne(claim);
      }
      expect(held.size > 1 && [...held.keys()].some((other) => steps[other].alone)).toBe(false);
    }
    expect([...unfinished]).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(fc.integer({ min: 2, max: 4 }), fc.array(step, { maxLength: 30 }), holds), {
    seed: 1,
  });
});
