import { expect, test } from 'vitest';
import { TestSelector } from '../../src/author/verify/test-selector.js';

/** The verdicts that are recorded for a solution that would get `verdicts`, on tests named a/0, a/1 and so on. */
const select = (verdicts, { expectations = [], quick = false, cpuMs = 1 } = {}) => {
  const selector = new TestSelector(expectations, quick);
  const results = [];
  for (const [index, verdict] of verdicts.split(' ').entries()) {
    const name = `a/${index}`;
    // The test loop asks about a test more than once.
    selector.shouldRun({ name }, false, results);
    const isRun = selector.shouldRun({ name }, false, results);
    results.push(isRun ? { name, verdict, cpuMs } : { name, verdict: 'SKIPPED', cpuMs: 0 });
  }
  return results.map(({ verdict }) => (verdict === 'SKIPPED' ? '-' : verdict)).join(' ');
};

test.each([
  ['a cheap solution runs on every test', 'WA AC WA', {}, 'WA AC WA'],
  ['a quick run stops at the first failure', 'AC WA AC', { quick: true }, 'AC WA -'],
  ['the second exceeded limit stops it', 'TLE AC MLE AC', {}, 'TLE AC MLE -'],
  ['only time after the first failure counts', 'AC AC WA AC AC AC', { cpuMs: 1500 }, 'AC AC WA AC AC -'],
  ['a judge error stops it', 'WA JE AC', {}, 'WA JE -'],
  [
    'it goes on until a required verdict comes',
    'WA AC TLE AC',
    { quick: true, expectations: [{ required: ['TLE'] }] },
    'WA AC TLE -',
  ],
  [
    'a forbidden verdict ends the wait for a required one',
    'WA RTE TLE',
    { quick: true, expectations: [{ required: ['TLE'], permitted: ['AC', 'WA', 'TLE'] }] },
    'WA RTE -',
  ],
  [
    'tests that an expectation names are run',
    'WA AC AC',
    { quick: true, expectations: [{ tests: 'a/2', permitted: ['AC'] }] },
    'WA - AC',
  ],
])('%s', (_, verdicts, options, expected) => {
  expect(select(verdicts, options)).toBe(expected);
});
