import { expect, test } from 'vitest';
import { inOrder } from '../../src/support/in-order.js';

/** For each result, how many later tasks had been started when it came. */
const leadsOf = async (bursts) => {
  const [items, leads] = [Array.from({ length: 1000 }, (_, index) => index), []];
  let started = 0;
  for await (const result of inOrder(items, 3, async () => started++, bursts)) {
    expect(result).toBe(leads.length);
    leads.push(started - result - 1);
  }
  return leads;
};

test('a long loop runs further ahead, up to its lead, and a short one does not', async () => {
  const bursts = { most: 1, around: (start) => start() };
  expect(Math.max(...(await leadsOf(bursts)))).toBe(2);
  const leads = await leadsOf({ ...bursts, lead: 10 });
  expect([leads[20], leads[500], Math.max(...leads)]).toEqual([2, 12, 12]);
});
