import { verify } from 'assize';
import { describe, expect, test } from 'vitest';
import { findProgram } from '../../src/support/find-program.js';
import { examplesOf, PROBLEMS } from '../helpers/examples.js';
import { needs } from '../helpers/needs.js';

describe.each(PROBLEMS)('%s', (problem) => {
  const examples = examplesOf(problem);

  test('has at least 12 wrong solutions', () => {
    expect(examples.filter(({ verdict }) => verdict !== 'AC').length).toBeGreaterThanOrEqual(12);
  });

  test('is sound, and each example passes the samples and gets its verdict', { timeout: 600_000 }, async (context) => {
    const { checks, tests, solutions, isolation } = await verify(problem, { quick: true });
    expect(checks.filter(({ status }) => status === 'failed' || status === 'skipped')).toEqual([]);
    expect(isolation).toBe('full');

    expect(tests.length).toBeGreaterThan(100);
    expect(tests.length).toBeLessThanOrEqual(150);
    expect(new Set(tests.map(({ hash }) => hash)).size).toBe(tests.length);

    for (const { name, verdict } of examples.filter(({ tool }) => findProgram(tool) !== undefined)) {
      const solution = solutions.find((one) => one.name === name);
      const onSamples = new Set(solution.verdicts.filter((_, index) => tests[index].sample));
      expect({ verdict: solution.verdict, onSamples }, name).toEqual({ verdict, onSamples: new Set(['AC']) });
    }
    // This comes last, so that the other examples are still checked when one compiler is missing.
    needs(context, ...new Set(examples.map(({ tool }) => tool)));
  });
});
