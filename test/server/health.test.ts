import { expect, test } from 'vitest';
import { HealthService } from '../../src/server/services/queue/health.js';

test('a page shows what the quick checks find, and does not wait for a slow one', async () => {
  let failCatalog: (error) => void;
  const catalogCheck = new Promise((_, reject) => {
    failCatalog = reject;
  });
  const health = new HealthService({
    db: { checkHealth: () => Promise.reject(new Error('The disk is full.')) },
    judging: { session: { executor: { checkHealth: () => undefined } } },
    catalog: { checkHealth: () => catalogCheck },
    dispatcher: { checkHealth: () => undefined },
  });
  expect(await health.recentProblems()).toEqual(['The disk is full.']);
  failCatalog(new Error('A test is lost.'));
  expect(await health.problems()).toEqual(['The disk is full.', 'A test is lost.']);
});
