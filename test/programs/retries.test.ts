import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { replaceInput, takingTurns } from '../../src/programs/retries.js';

const [BAD, GOOD] = [Buffer.from('bad'), Buffer.from('good')];

/** Gives `input` after `cost` checks, if that is valid. */
const method = (name, cost, input) => ({
  name,
  async find(isValid) {
    for (let checks = 1; checks < cost; checks++) {
      await isValid(BAD);
    }
    return (await isValid(input)) ? input : undefined;
  },
});

const replaceAll = async (methods, delayOf = () => 0) => {
  const withTurn = takingTurns();
  const checksByTest = new Array(100).fill(0);
  const replace = async (index, turn) => {
    for (let delay = delayOf(index); delay > 0; delay--) {
      await setImmediate();
    }
    return replaceInput(BAD, methods, async (input) => ++checksByTest[index] > 0 && input === GOOD, await turn);
  };
  const found = await Promise.all(checksByTest.map((_, index) => withTurn((turn) => replace(index, turn))));
  return { found: found.filter(Boolean).length, checksByTest };
};

test('a method that never works leaves enough checks for one that does', async () => {
  const { found, checksByTest } = await replaceAll([method('never', 60, BAD), method('always', 1, GOOD)]);
  expect(found).toBe(100);
  expect(checksByTest.reduce((sum, checks) => sum + checks)).toBeLessThanOrEqual(400);
});

test('the order in which tests get ready changes nothing', async () => {
  const methods = [method('costly', 20, GOOD), method('never', 5, BAD)];
  expect(await replaceAll(methods, (index) => (100 - index) % 7)).toEqual(await replaceAll(methods));
});
