import { expect, test } from 'vitest';
import { inOrder } from '../../src/support/in-order.js';

/** For each result, how many later tasks had been started when it came. */
const leadsOf = async (options) => {
  const items = Array.from({ length: 1000 }, (_, index) => index);
  const leads = [];
  let started = 0;
  for await (const result of inOrder(items, async () => started++, { width: 3, ...options })) {
    expect(result).toBe(leads.length);
    leads.push(started - result - 1);
  }
  return leads;
};

test('a long loop runs further ahead, up to its extra width, and a short one does not', async () => {
  expect(Math.max(...(await leadsOf({})))).toBe(2);
  const leads = await leadsOf({ extraWidth: 10 });
  expect([leads[20], leads[500], Math.max(...leads)]).toEqual([2, 12, 12]);
});

test('leaving the loop aborts the tasks that started ahead', async () => {
  const aborted = [];
  const task = (item, signal) =>
    item === 0
      ? Promise.resolve(item)
      : new Promise((resolve) => signal.addEventListener('abort', () => resolve(aborted.push(item))));
  for await (const result of inOrder([0, 1, 2, 3], task, { width: 3 })) {
    expect(result).toBe(0);
    break;
  }
  expect(aborted).toEqual([1, 2]);
});
